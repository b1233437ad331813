"""Alignment accuracy and speed: `python -m benchmarks.alignment DATA_FOLDER`."""

import csv
import random
import resource
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from corpus_text.files import read_file, read_lines
from corpus_text.sentences import split_sentences
from corpus_text.words import words
from documents.alignment import Link, align, links_from_corrections

TUNING_LINES = 300  # The aligner's constants were chosen on these first lines of SimPA.
DELETED, MERGED, INSERTED, MOVED = 0.1, 0.1, 0.1, 0.08

Rewritten = tuple[str, list[str]]
Aligner = Callable[[Sequence[str], Sequence[str]], list[Link]]


class Case(NamedTuple):
    original: list[str]
    simplified: list[str]
    gold: list[Link]


def load(original: Path, simplified: Path) -> list[Rewritten]:
    lines, rewrites = (read_lines(read_file(path), path.name) for path in (original, simplified))
    return [(line, split_sentences(text)) for line, text in zip(lines, rewrites, strict=True)]


def build_case(rows: list[Rewritten], spare: list[Rewritten], chance: random.Random) -> Case:
    """Delete, merge, insert and move rewrites. Splits are the writers' own."""
    blocks: list[list[tuple[str, list[int]]]] = []
    line = 0
    while line < len(rows):
        block = [(sentence, [line]) for sentence in rows[line][1]]
        draw = chance.random()
        if draw < MERGED and line + 1 < len(rows):
            line += 1
            first, *rest = rows[line][1]
            joined = f"{block.pop()[0].rstrip('. ')}, and {first[0].lower()}{first[1:]}"
            block += [(joined, [line - 1, line]), *((sentence, [line]) for sentence in rest)]
        if draw < 1 - DELETED:
            blocks.append(block)
        if chance.random() < INSERTED:
            blocks.append([(chance.choice(spare)[1][0], [])])
        line += 1
    for _ in range(round(MOVED * len(blocks))):
        moved = blocks.pop(chance.randrange(len(blocks)))
        blocks.insert(chance.randrange(len(blocks) + 1), moved)
    sentences = [sentence for block in blocks for sentence in block]
    gold = links_from_corrections([lines for _, lines in sentences], len(rows))
    return Case([text for text, _ in rows], [text for text, _ in sentences], gold)


def build_cases(rows: list[Rewritten], count: int, size: int = 40) -> list[Case]:
    chance = random.Random(0)
    shuffles = (chance.sample(rows, len(rows)) for _ in range(count))
    return [build_case(mixed[:size], mixed[size:], chance) for mixed in shuffles]


def word_overlap(original: Sequence[str], simplified: Sequence[str]) -> list[Link]:
    """The baseline: each sentence takes the line with the best Jaccard overlap, if above 0.2."""
    lines = [set(words(line)) for line in original]
    sources = []
    for sentence in map(set, map(words, simplified)):
        scores = [len(sentence & line) / max(1, len(sentence | line)) for line in lines]
        sources.append([scores.index(max(scores))] if max(scores) > 0.2 else [])
    return links_from_corrections(sources, len(original))


def whole_links(links: Iterable[Link]) -> set[tuple]:
    return {(link.original, link.simplified) for link in links}


def pairs(links: Iterable[Link]) -> set[tuple]:
    return {(line, each) for link in links for line in link.original for each in link.simplified}


def f1(results: Iterable[tuple[set, set]]) -> str:
    right = found = wanted = 0
    for ours, gold in results:
        right, found, wanted = right + len(ours & gold), found + len(ours), wanted + len(gold)
    return f"F1 {2 * right / (found + wanted):.3f} (P {right / found:.3f}, R {right / wanted:.3f})"


def report(name: str, cases: list[Case], aligner: Aligner = align) -> None:
    results = [(aligner(case.original, case.simplified), case.gold) for case in cases]
    print(name)
    for unit, view in (("whole links", whole_links), ("line pairs", pairs)):
        print(f"  {unit:<12} {f1((view(ours), view(gold)) for ours, gold in results)}")
    if aligner is align:
        tally = Counter(
            (link.confidence >= 0.8, link[:2] in whole_links(gold))
            for ours, gold in results
            for link in ours
        )
        for sure, band in ((True, "0.8 or more"), (False, "under 0.8")):
            total = tally[sure, True] + tally[sure, False]
            print(f"  confidence {band}: {tally[sure, True]} of {total} links right")


def report_deplain(folder: Path) -> None:
    """A link is right when the text of both sides is exactly that of a gold link."""

    def rows(name: str) -> list[dict[str, str]]:
        with (folder / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def key(*sides: Iterable[str]) -> tuple[str, ...]:
        return tuple("".join("".join(side).split()) for side in sides)

    def changed(links: set[tuple[str, ...]]) -> set[tuple[str, ...]]:
        return {link for link in links if link[0] != link[1]}

    csv.field_size_limit(10**7)
    gold = defaultdict(set)
    for row in rows("DEplain_web_alignments_test.csv"):
        gold[row["pair_id"]].add(key(row["original"], row["simplification"]))
    results = []
    for row in rows("documents_sentence_split_test.csv"):
        original, simplified = row["original"].split("|||"), row["simplification"].split("|||")
        ours = {
            key((original[i] for i in link.original), (simplified[i] for i in link.simplified))
            for link in align(original, simplified)
        }
        results.append(({link for link in ours if all(link)}, gold[row["pair_id"]]))
    print("DEplain-web, German, n:m, untuned (best published: 0.628)")
    print(f"  with identical pairs    {f1(results)}")
    print(f"  without identical pairs {f1((changed(a), changed(b)) for a, b in results)}")


def report_speed(rows: list[Rewritten]) -> None:
    case = build_case(rows[:5000], rows[5000:], random.Random(0))
    start = time.process_time()
    links = align(case.original, case.simplified)
    seconds = time.process_time() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{len(case.original):,} by {len(case.simplified):,} lines (target: seconds)")
    print(f"  {seconds:.1f} CPU s, {megabytes:.0f} MB for the whole process")
    print(f"  whole links  {f1([(whole_links(links), whole_links(case.gold))])}")


def load_onestop(path: Path) -> list[Rewritten]:
    blocks = path.read_text(encoding="utf-8").split("*******")
    rows = {lines[0]: lines[1] for block in blocks if len(lines := block.strip().split("\n")) == 2}
    return [(line, split_sentences(text)) for line, text in rows.items()]


def main(data: Path) -> None:
    simpa = load(data / "simpa/ss.original", data / "simpa/ss.simplified")
    asset = load(data / "asset/asset.valid.orig", data / "asset/asset.valid.simp.0")
    asset_test = load(data / "asset/asset.test.orig", data / "asset/asset.test.simp.0")
    onestop = load_onestop(data / "onestopenglish/Sentence-Aligned/ADV-ELE.txt")
    held_out = build_cases(simpa[TUNING_LINES:], 100)
    report_speed(simpa + asset + onestop + asset_test)
    report("SimPA, tuning lines", build_cases(simpa[:TUNING_LINES], 100))
    report("SimPA, held-out lines (target: 0.98)", held_out)
    report("SimPA, held-out lines, plain word overlap", held_out, word_overlap)
    report("ASSET test, held out", build_cases(asset_test, 50))
    report_deplain(data / "deplain-web-alignment")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
