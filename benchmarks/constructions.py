"""Precision and recall of the sentence rules, on samples of 200 model-labelled sentences.

    python -m benchmarks.constructions DATA_FOLDER [--show]

The sets' text may not ship, so cases/constructions.csv names each sentence by its file and a hash.
docs/sentence-suggestions.md says how the labels were made.
"""

import argparse
import csv
import hashlib
from collections import Counter
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from corpus_text.reading import read_document
from simplify.sentences.suggestions import Construction, suggest

CASES = Path(__file__).parent / "cases" / "constructions.csv"
MAX_TOKENS = 80


def fingerprint(sentence: str) -> str:
    letters = "".join(filter(str.isalnum, sentence))
    return hashlib.sha256(letters.encode()).hexdigest()[:16]


@cache
def sentences_in(path: Path) -> dict[str, str]:
    """Index every run from a capital to a full stop, whatever the splitter chooses."""
    reading = read_document(path.read_bytes(), path.name, one_per_line=path.parent.name == "simpa")
    tokens = " ".join(line.text for line in reading.lines).split()
    runs = (
        " ".join(tokens[start : end + 1])
        for end, last in enumerate(tokens)
        if last.endswith(".")
        for start in range(max(0, end - MAX_TOKENS), end)
        if tokens[start][0].isupper()
    )
    return {fingerprint(run): run for run in runs}


def measure(cases: list[dict[str, str]], data: Path, show: bool) -> None:
    right, found, labelled = Counter[str](), Counter[str](), Counter[str]()
    lost = 0
    for case in cases:
        expected = set(filter(None, case["constructions"].split(";")))
        labelled.update(expected)
        sentence = sentences_in(data / case["file"]).get(case["hash"])
        if sentence is None:
            lost += 1
            continue
        suggestions = suggest(sentence)
        offered = {suggestion.construction.value for suggestion in suggestions} - {"list"}
        found.update(offered)
        right.update(offered & expected)
        if show and (suggestions or expected):
            print(sorted(expected), sentence)
            for construction, sentences, safe in suggestions:
                print(f"    {construction}{' (safe)' if safe else ''}: {' | '.join(sentences)}")

    print(f"{len(cases)} sentences; {lost} not found in their files (their labels count as missed)")
    print(f"{'':20}{'labelled':>9}{'offered':>9}{'right':>9}")
    for name in sorted({*Construction} - {Construction.LIST, Construction.READER}):
        print(f"{name:20}{labelled[name]:9}{found[name]:9}{right[name]:9}")
    for name, total in ("precision", found.total()), ("recall", labelled.total()):
        share = right.total() / total
        print(f"{name}: {share:.1%} ({right.total()} of {total})")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("--show", action="store_true", help="print the rewrites, to read them")
    options = arguments.parse_args()
    cases = list(csv.DictReader(CASES.read_text(encoding="utf-8").splitlines()))
    for sample, group in groupby(cases, key=itemgetter("sample")):
        print(f"\nSample {sample}")
        measure(list(group), options.data, options.show)


if __name__ == "__main__":
    main()
