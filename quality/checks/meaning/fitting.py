"""Fits the shipped weights of the judgement and of the ranking."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from corpus_text.words import words
from quality.checks.evidence import examine
from quality.checks.meaning import Weights
from quality.checks.meaning.features import Features
from quality.checks.meaning.learning import fit_logistic, totals
from quality.checks.meaning.ratings import Preference, Rating
from quality.ranking import simplicity_features

# What each set counts for, shared equally between its harmful and its faithful rewrites.
# People's labels come first. The cases add the small edits and free rewrites that they lack.
SHARES = {"SimPA": 1400, "Wikipedia": 300, "plain": 1400, "facts": 500, "spoilt": 450}
OTHER_SHARE = 50
CAUTION, RANK_CAUTION = 10.0, 100.0
RANK_SHARE = 450
CALIBRATED_ON = ("SimPA", "Wikipedia")
MODEL_FEATURES = ("follows", "contradicts")
RANKED_ON = ("ASSET choices", "SimpEval, people", "Wikipedia")


def spoilt(cases: Sequence[Rating]) -> list[Rating]:
    """Make what the rated sets lack: stubs, answers to another line, and additions.

    The cases come in pairs, faithful and then harmful. An omission, read backwards, is an addition.
    """
    faithful = [case for case in cases if not case.harmful][::12]
    made = [
        Rating("spoilt", cut.rewrite, whole.rewrite, True)
        for whole, cut in zip(cases[::2], cases[1::2], strict=True)
        if set(words(cut.rewrite)) < set(words(whole.rewrite))
    ]
    for case, other in zip(faithful, reversed(faithful), strict=True):
        pieces = case.rewrite.split()
        stub = " ".join(pieces[: max(2 * len(pieces) // 5, 1)]).rstrip(",.") + "."
        made += [Rating("spoilt", case.original, text, True) for text in (stub, other.rewrite)]
    return made


def fit_harm(
    ratings: Sequence[Rating], rows: Sequence[Features], *, with_model: bool
) -> dict[str, float]:
    """Fit on every set, then scale and shift the odds to be right on people's labels."""
    names = sorted(
        {n for row in rows for n in row if with_model or not n.startswith(MODEL_FEATURES)}
    )
    sizes = Counter((rating.source, rating.harmful) for rating in ratings)
    shares = [SHARES.get(r.source, OTHER_SHARE) / sizes[r.source, r.harmful] / 2 for r in ratings]
    labels = np.array([rating.harmful for rating in ratings], dtype=float)
    weights = fit_logistic(rows, labels, dict.fromkeys(names, 0.0), CAUTION, np.array(shares))
    odds = [{"constant": 1.0, "slope": total} for total in totals(rows, weights)]
    counted = np.array([rating.source in CALIBRATED_ON for rating in ratings], dtype=float)
    line = fit_logistic(odds, labels, {"constant": 0.0, "slope": 1.0}, 1.0, counted)
    weights = {name: weight * line["slope"] for name, weight in weights.items()}
    weights["constant"] += line["constant"]
    return {name: round(weight, 4) for name, weight in weights.items()}


def fit_simplicity(preferences: Sequence[Preference], harm: Weights) -> dict[str, float]:
    """Fit the odds that people prefer one rewrite to another. Each set counts for as much."""
    chosen = [choice for choice in preferences if choice.source in RANKED_ON]
    pairs = list({(c.original, text): 0 for c in chosen for text in (c.better, c.worse)})
    found = {
        pair: simplicity_features(evidence, evidence.meaning.refitted(harm))
        for pair, evidence in zip(pairs, examine(pairs), strict=True)
    }
    sides = [(found[c.original, c.better], found[c.original, c.worse]) for c in chosen]
    rows = [{n: one[n] - other[n] for n in one} for one, other in sides]
    sizes = Counter(choice.source for choice in chosen)
    shares = np.array([RANK_SHARE / sizes[choice.source] for choice in chosen])
    return fit_logistic(rows, np.ones(len(rows)), dict.fromkeys(rows[0], 0.0), RANK_CAUTION, shares)
