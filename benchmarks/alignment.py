"""Alignment accuracy and speed."""

import csv
import random
import resource
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from benchmarks.alignment_cases import (
    SIMPA_FITTING_LINES,
    Case,
    Rates,
    Rewritten,
    build_case,
    build_cases,
    load,
    load_onestop,
)
from benchmarks.data import argument_parser
from corpus_text.words import words
from documents.alignment import Link, align, links_from_corrections

Aligner = Callable[[Sequence[str], Sequence[str]], list[Link]]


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
    """As in DEplain's evaluate.py: both sides must match in full, and identical pairs count."""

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
    case = build_case(rows[:5000], rows[5000:], Rates(), random.Random(0))
    start = time.process_time()
    links = align(case.original, case.simplified)
    seconds = time.process_time() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{len(case.original):,} by {len(case.simplified):,} lines (target: seconds)")
    print(f"  {seconds:.1f} CPU s, {megabytes:.0f} MB for the whole process")
    print(f"  whole links  {f1([(whole_links(links), whole_links(case.gold))])}")


def main(data: Path) -> None:
    simpa = load(data / "simpa/ss.original", data / "simpa/ss.simplified")
    asset = load(data / "asset/asset.valid.orig", data / "asset/asset.valid.simp.0")
    asset_test = load(data / "asset/asset.test.orig", data / "asset/asset.test.simp.0")
    news = data / "onestopenglish/Sentence-Aligned"
    onestop = dict(load_onestop(news / "ADV-INT.txt") + load_onestop(news / "ADV-ELE.txt"))
    held_out = build_cases(simpa[SIMPA_FITTING_LINES:], 100)
    report_speed(simpa + asset + asset_test + list(onestop.items()))
    report("SimPA, lines used in fitting", build_cases(simpa[:SIMPA_FITTING_LINES], 100))
    report("SimPA, held-out lines (target: 0.98)", held_out)
    report("SimPA, held-out lines, plain word overlap", held_out, word_overlap)
    report("ASSET test, held out", build_cases(asset_test, 50))
    report_deplain(data / "deplain-web-alignment")


if __name__ == "__main__":
    main(argument_parser(__doc__).parse_args().data)
