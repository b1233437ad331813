"""Labelled rewrites: the public sets in which people rated them, and model-written cases."""

import json
from collections.abc import Iterator
from itertools import combinations, groupby
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from corpus_text.files import read_file
from corpus_text.normalise import clean
from corpus_text.tables import read_table
from quality.checks.meaning.learning import line_number

FAULTS = ("Deletion", "Insertion", "Substitution")
CLEAR_GAP = 10  # Points out of 100 by which people must prefer a rewrite.


class Rating(NamedTuple):
    source: str
    original: str
    rewrite: str
    harmful: bool


class Preference(NamedTuple):
    source: str
    original: str
    better: str
    worse: str


def is_held_out(original: str) -> bool:
    """Nothing is fitted on this third of the public sets' originals."""
    return line_number(original) % 3 == 0


def read_ratings(folder: Path) -> list[Rating]:
    """Rewrites that people put between faithful and harmful are left out."""
    ratings = []
    for name, original, rewrite, votes in rated_rewrites(folder, "meaning"):
        if not 2 < votes < 3:
            ratings.append(Rating(name, original, rewrite, votes <= 2))
    errors = folder / "model-rewrite-ratings/errors.csv"
    for original, rewrite, marked in columns(errors, "original", "answer", "errors"):
        if not marked or "Altered Meaning-L" in marked:
            ratings.append(Rating("Wrong words", original, rewrite, bool(marked)))
    for _, original, rewrite, score in _direct_assessments(folder, "meaning"):
        if not 50 <= score < 80:
            ratings.append(Rating("Simplicity-DA", original, rewrite, score < 50))
    qats = folder / "qats2016/train.shared-task.tsv"
    for original, rewrite, label in columns(qats, "original", "simplified", "m"):
        if label != "ok":
            ratings.append(Rating("QATS", original, rewrite, label == "bad"))
    faulty: dict[tuple[str, str], bool] = {}
    for fault in FAULTS:
        path = folder / f"factuality/datasets/wikilarge/wikilarge_{fault.lower()}.json"
        for row in json.loads(read_file(path)):
            pair = clean(row["Complex"]), clean(row["Simplified"])
            faulty[pair] = faulty.get(pair, False) or row[fault] != 0
    return ratings + [Rating("Factuality", *pair, bad) for pair, bad in faulty.items()]


def read_cases(path: Path) -> list[Rating]:
    """Each row has an original with a faithful and a harmful rewrite."""
    return [
        Rating(path.stem, original, rewrite, is_harmful)
        for original, *rewrites in columns(path, "original", "faithful", "harmful")
        for rewrite, is_harmful in zip(rewrites, (False, True), strict=True)
    ]


def read_preferences(folder: Path) -> list[Preference]:
    """Return each pair of rewrites of one original between which people clearly chose."""
    path = folder / "asset-ratings/asset_pairwise_comparisons_with_turkcorpus_and_hsplit.csv"
    names = ("aspect", "source", "asset_simplification", "other_simplification", "winner")
    chosen = [
        Preference("ASSET choices", original, *(texts if winner == "asset" else texts[::-1]))
        for aspect, original, *texts, winner in columns(path, *names)
        if aspect == "simplicity" and winner != "similar"
    ]
    simpeval = columns(folder / "simpeval/ratings.csv", "original", "answer", "system", "ratings")
    scored = list(_direct_assessments(folder, "simplicity"))
    for original, rewrite, system, votes in simpeval:
        writers = "people" if "new_" in system or "asset" in system else "systems"
        scored.append((f"SimpEval, {writers}", original, rewrite, _mean(votes)))
    for source, original, rewrite, mean in rated_rewrites(folder, "simplicity"):
        scored.append((source, original, rewrite, 15 * mean))  # Two votes make a clear gap.
    for (source, original), rows in groupby(sorted(set(scored)), lambda row: row[:2]):
        best_first = sorted(rows, key=lambda row: -row[3])
        chosen += [
            Preference(source, original, better, worse)
            for (*_, better, high), (*_, worse, low) in combinations(best_first, 2)
            if round(high - low, 6) >= CLEAR_GAP and better != worse
        ]
    return chosen


def columns(path: Path, *names: str) -> list[list[str]]:
    table = read_table(read_file(path), str(path), names)
    return [[row.cells[name] for name in names] for row in table.rows]


def rated_rewrites(folder: Path, aspect: str) -> Iterator[tuple[str, str, str, float]]:
    """Three people gave each rewrite from 1 to 3."""
    path = folder / "model-rewrite-ratings/ratings.csv"
    for name, original, rewrite, votes in columns(path, "set", "original", "answer", aspect):
        yield "SimPA" if name == "simpa" else "Wikipedia", original, rewrite, _mean(votes)


def _direct_assessments(folder: Path, aspect: str) -> Iterator[tuple[str, str, str, float]]:
    path = folder / "simplicity-da/simplicity_DA.csv"
    for original, rewrite, score in columns(path, "orig_sent", "simp_sent", aspect):
        yield "Simplicity-DA", original, rewrite, float(score)


def _mean(votes: str) -> float:
    return fmean(map(float, votes.split()))
