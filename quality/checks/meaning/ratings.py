"""Public sets in which people rated how well a rewrite keeps its original's meaning."""

import json
from pathlib import Path
from typing import NamedTuple

from corpus_text.files import read_file
from corpus_text.normalise import clean
from corpus_text.tables import read_table

QATS_SCORES = {"good": 1.0, "ok": 0.5, "bad": 0.0}
FAULTS = ("Deletion", "Insertion", "Substitution")
FAULTY_SCORE = 0.4  # Most of that set's faults are minor.


class Rating(NamedTuple):
    """`score` runs from 0 to 1. `bad` is the set's own line between good and bad."""

    source: str
    original: str
    rewrite: str
    score: float
    bad: bool


def read_ratings(folder: Path) -> list[Rating]:
    """Read Simplicity-DA, QATS and the factuality set's human references."""
    ratings = [
        Rating("Simplicity-DA", original, rewrite, float(score) / 100, float(score) < 50)
        for original, rewrite, score in _columns(
            folder / "simplicity-da/simplicity_DA.csv", "orig_sent", "simp_sent", "meaning"
        )
    ]
    ratings += [
        Rating("QATS", original, rewrite, QATS_SCORES[label], label == "bad")
        for original, rewrite, label in _columns(
            folder / "qats2016/train.shared-task.tsv", "original", "simplified", "m"
        )
    ]
    faulty: dict[tuple[str, str], bool] = {}
    for fault in FAULTS:
        path = folder / f"factuality/datasets/wikilarge/wikilarge_{fault.lower()}.json"
        for row in json.loads(read_file(path)):
            pair = clean(row["Complex"]), clean(row["Simplified"])
            faulty[pair] = faulty.get(pair, False) or row[fault] != 0
    return ratings + [
        Rating("Factuality", *pair, FAULTY_SCORE if bad else 1.0, bad)
        for pair, bad in faulty.items()
    ]


def _columns(path: Path, *names: str) -> list[list[str]]:
    table = read_table(read_file(path), str(path), names)
    return [[row.cells[name] for name in names] for row in table.rows]
