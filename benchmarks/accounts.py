"""Whether a PDF's words are all accounted for, and a sample of the lines of forms to judge.

Each word that Poppler's `pdftotext` finds must be in a line, or in the account of what was left
out. Spaces and punctuation are ignored, because the two programs cut words at different places.
"""

import random
import re
import shutil
import subprocess
import unicodedata
from collections import Counter
from pathlib import Path

from benchmarks.data import argument_parser
from corpus_text.errors import InputError
from corpus_text.kinds import TICKED_BOX
from corpus_text.reading import Reading, read_document

FORMS = [
    "cfpb-adjustable-rate-loan-estimate", "cfpb-checklist-mortgage-closing",
    "cfpb-monthly-payment-worksheet", "irs-1040-2024", "irs-1040v-2024", "irs-8880", "irs-w4",
    "petition-to-seal-eviction", "ssa-632-overpayment-waiver",
]  # fmt: skip
SEED, SAMPLE_LINES = 2025, 200
_WORD = re.compile(r"[^\W_]+")


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).lower())


def unaccounted(theirs: str, reading: Reading) -> Counter[str]:
    """Return the words that `theirs` has more often than the lines and the account together."""
    texts = [one.text for one in (*reading.lines, *reading.account.left_out)]
    texts = [text.replace(TICKED_BOX, " x ") for text in texts]  # A cross may be typed in a box.
    ours, wanted = Counter(words_of(" ".join(texts))), Counter(words_of(theirs))
    # What is left over on both sides may be the same letters, joined or parted differently.
    spare = " ".join((ours - wanted).elements())
    missing: Counter[str] = Counter()
    for word in sorted((wanted - ours).elements(), key=len, reverse=True):
        if word in spare:
            spare = spare.replace(word, " ", 1)
        elif parts := _parts(word, spare.split()):
            for part in parts:
                spare = re.sub(rf"\b{part}\b", " ", spare, count=1)
        else:
            missing[word] += 1
    return missing


def _parts(word: str, spare: list[str]) -> list[str]:
    for part in sorted({one for one in spare if word.startswith(one)}, key=len, reverse=True):
        rest = list(spare)
        rest.remove(part)
        if part == word or (others := _parts(word[len(part) :], rest)):
            return [part] if part == word else [part, *others]
    return []


def check(path: Path) -> None:
    try:
        reading = read_document(path.read_bytes(), path.name)
    except InputError as refusal:
        print(f"{path.name:44}refused: {str(refusal)[len(path.name) :][:50]}")
        return
    command = ["pdftotext", "-raw", str(path), "-"]
    theirs = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    missing = unaccounted(theirs, reading)
    print(
        f"{path.name:44}{len(words_of(theirs)):7,} words, {missing.total()} unaccounted", *missing
    )


def print_sample(folder: Path) -> None:
    """Print lines drawn from all the forms at once, each between its neighbours."""
    lines = []
    for name in FORMS:
        texts = [
            line.text for line in read_document((folder / f"{name}.pdf").read_bytes(), name).lines
        ]
        around = zip(["", *texts], texts, [*texts[1:], ""], strict=False)
        lines += [(name, number, *three) for number, three in enumerate(around, 1)]
    print(f"{SAMPLE_LINES} of {len(lines):,} lines")
    for name, number, before, text, after in sorted(
        random.Random(SEED).sample(lines, SAMPLE_LINES)
    ):
        print(f"{name} {number}: …{before[-30:]} ⟦{text}⟧ {after[:30]}…")


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--more", type=Path, nargs="*", default=[], help="other PDFs to check")
    parser.add_argument("--sample", action="store_true", help="print the sample instead")
    given = parser.parse_args()
    if given.sample:
        print_sample(given.data / "everyday-documents")
    elif not shutil.which("pdftotext"):
        print("Not run: it needs pdftotext, from Poppler.")
    else:
        for pdf in [*sorted((given.data / "everyday-documents").glob("*.pdf")), *given.more]:
            check(pdf)
