"""Whether LibreOffice gives back the rewrite and the original of each everyday Word file.

Half of the lines get a seeded edit: words changed or moved, a split, a list, or a deletion.
"""

import random
import re
import time
from collections import Counter
from datetime import UTC, datetime
from difflib import unified_diff
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import argument_parser, everyday_documents
from corpus_text.kinds import without_marker
from corpus_text.lines import PROSE_KINDS, TextLine
from corpus_text.normalise import clean
from corpus_text.reading import read_document
from corpus_text.tracking.changes import track_changes
from corpus_text.tracking.package import Package
from corpus_text.tracking.printed import Printed
from tests.libreoffice import review


def edited(line: TextLine, chance: random.Random) -> str:
    body = without_marker(line.text)
    marker, words = line.text.removesuffix(body), body.split()
    if chance.random() < 0.5 or len(words) < 4:
        return line.text
    i, j = sorted(chance.sample(range(1, len(words)), 2))
    a, b, c = (" ".join(part) for part in (words[:i], words[i:j], words[j:]))
    edits = [f"{a} plain words {c}", f"Now {a} {b} {c} too"]
    if line.kind in PROSE_KINDS:
        edits += [f"{a}. Then {b} {c}", f"{b} {a} {c}", f"{a}:\n- {b}\n- {c}", f"{a}\n{b} {c}"]
        edits += [""] * (not marker)
    text = chance.choice(edits)
    return text and marker + text


def printed(data: bytes) -> list[str]:
    package = Package(data)
    text = Printed(package.body, package.notes, package.numbering, package.styles).text
    return list(map(clean, text.split("\n")))


def words_of(texts: list[str]) -> list[str]:
    return re.findall(r"[^\W_]+", " ".join(texts))


def differing(these: list[str], those: list[str]) -> list[str]:
    return [line for line in list(unified_diff(these, those))[2:] if line[0] in "+-"]


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    for path in (path for path in everyday_documents(data) if path.suffix == ".docx"):
        original, chance = path.read_bytes(), random.Random(0)
        lines = read_document(original, path.name).lines
        pairs = [(line.text, edited(line, chance)) for line in lines]
        started = time.process_time()
        tracked = track_changes(original, path.name, pairs, "Benchmark", datetime.now(UTC))
        seconds = time.process_time() - started
        refused = {remark.number: remark.message for remark in tracked.remarks}
        with TemporaryDirectory() as folder:
            found = review({"tracked": tracked.file, "plain": original}, Path(folder))
        wanted = [old if n in refused else new for n, (old, new) in enumerate(pairs, 1)]
        got = [line.text for line in read_document(found["tracked"][0], path.name).lines]
        accepting = differing(words_of(wanted), words_of(got))
        breaks = differing(printed(tracked.file), printed(found["tracked"][0]))
        resaving = differing(printed(original), printed(found["plain"][0]))
        refusing = differing(printed(found["plain"][1]), printed(found["tracked"][1]))
        print(
            f"{path.name}: {tracked.found} of {len(lines)} lines found, {tracked.placed} of "
            f"{sum(old != new for old, new in pairs)} edits placed, in {seconds:.1f} CPU seconds\n"
            f"  Remarks: {dict(Counter(refused.values()))}\n"
            f"  Accepting all: {len(accepting)} words differ from the rewrite {accepting[:60]}\n"
            f"    and {len(breaks)} paragraphs from what the marks say {breaks[:12]}\n"
            f"    where saving the untouched file changes {len(resaving)}\n"
            f"  Refusing all: {len(refusing)} paragraphs differ from the original {refusing[:12]}"
        )


if __name__ == "__main__":
    main()
