"""Fits the chance that a listed word is usable in its sentence, and writes the shipped weights.

    python -m benchmarks.likely_fit DATA_FOLDER

The cases in cases/offers.csv are model-labelled. They hold no text of the data sets: each names a
file, the CRC-32 of one of its lines, a span of that line, and a word to put there.
"""

import csv
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit
from tqdm import tqdm

from benchmarks.data import argument_parser, lines_of
from corpus_text.models.store import fetch_default_models
from corpus_text.reading import read_document
from quality.checks.meaning.learning import fit_logistic, totals
from simplify.words.candidates import Target
from simplify.words.features import Features
from simplify.words.likely import LEAST_CHANCE, WEIGHTS, evidence, worth_trying

CASES = Path(__file__).with_name("cases") / "offers.csv"
FOLDS = 5
CAUTION = 3.0


class Case(NamedTuple):
    target: Target
    features: Features
    is_usable: bool


@cache
def lines_by_checksum(path: Path) -> dict[int, str]:
    if path.parent.name == "simpa":
        texts = lines_of(path)
    else:
        texts = [line.text for line in read_document(path.read_bytes(), path.name).lines]
    return {zlib.crc32(text.encode()): text for text in texts}


def read_cases(data: Path) -> Iterator[Case]:
    """A case is left out if its line now reads otherwise, or if the list no longer has its word."""
    labels: dict[Target, dict[str, bool]] = defaultdict(dict)
    with CASES.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if line := lines_by_checksum(data / row["file"]).get(int(row["line"])):
                target = Target(line, int(row["start"]), int(row["end"]))
                labels[target][row["word"]] = row["usable"] == "1"
    for target, usable in tqdm(labels.items(), unit="word", disable=None):
        if listed := [word for word in worth_trying(target, None) if word.text in usable]:
            for word, features in zip(listed, evidence(target, listed), strict=True):
                yield Case(target, features, usable[word.text])


def fit(cases: list[Case]) -> dict[str, float]:
    rows, labels = [case.features for case in cases], np.array([case.is_usable for case in cases])
    return fit_logistic(rows, labels, dict.fromkeys(rows[0], 0.0), CAUTION)


def cross_validate(cases: list[Case]) -> list[tuple[float, bool]]:
    """Return the chance and the label of each word's best offer. No word is in two folds."""
    offers = defaultdict(list)
    folds = [zlib.crc32(case.target.text[:5].encode()) % FOLDS for case in cases]
    for fold in range(FOLDS):
        weights = fit([case for case, own in zip(cases, folds, strict=True) if own != fold])
        held = [case for case, own in zip(cases, folds, strict=True) if own == fold]
        chances = expit(totals([case.features for case in held], weights))
        for case, chance in zip(held, chances, strict=True):
            offers[case.target].append((chance, case.is_usable))
    return [max(found) for found in offers.values()]


def main(data: Path) -> None:
    fetch_default_models()
    cases = list(read_cases(data))
    best = cross_validate(cases)
    print(f"{len(cases)} labelled offers for {len(best)} words")
    for least in sorted({0, 0.7, 0.75, 0.8, 0.85, 0.9, LEAST_CHANCE}):
        kept = [is_usable for chance, is_usable in best if chance >= least]
        print(f"From {least:.2f}: {len(kept) / len(best):.0%} offered, {np.mean(kept):.1%} usable")
    WEIGHTS.write_text(json.dumps(fit(cases), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(argument_parser(__doc__).parse_args().data)
