"""Fits the shipped weights of the judgement and of the ranking."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.decomposition import PCA

from corpus_text.models.store import rules_alone
from corpus_text.words import words
from quality.checks.evidence import examine
from quality.checks.meaning import (
    MODEL,
    PARTS,
    PROBE,
    RULES,
    Weights,
    add_probe,
    harm_probability,
    meaning_features,
)
from quality.checks.meaning.features import Features
from quality.checks.meaning.learning import FOLDS, fit_logistic, line_number, totals
from quality.checks.meaning.ratings import Preference, Rating
from quality.ranking import SIMPLICITY, simplicity_features

# What each set counts for, shared equally between its harmful and its faithful rewrites.
# People's labels come first. The cases add the small edits and free rewrites that they lack.
SHARES = {"SimPA": 2400, "Wikipedia": 300, "plain": 2200, "facts": 600, "spoilt": 450}
# Missing these costs more than a hold does. A swapped party or a changed duty is grave, and a small
# edit that is held for nothing was of little use. Without the model, small edits all look alike.
RULES_COSTS = {"blind_spot": 3.0}
MODEL_COSTS = RULES_COSTS | {"small_edit": 2.5}
# Set, not fitted: the worst of many parts looks bad by chance, so its odds are shared among them.
PER_PART = {PARTS: -0.75}
OTHER_SHARE = 50
AXES = 160
CAUTION, AXIS_CAUTION, RANK_CAUTION = 10.0, 700.0, 100.0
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
        pieces = case.rewrite.split()  # With their punctuation, as a worker would leave them.
        stub = " ".join(pieces[: max(2 * len(pieces) // 5, 1)]).rstrip(",.") + "."
        made += [Rating("spoilt", case.original, text, True) for text in (stub, other.rewrite)]
    return made


def fit_weights(
    ratings: Sequence[Rating], preferences: Sequence[Preference]
) -> tuple[dict[str, Weights], np.ndarray]:
    """Return what weights.json holds, and the probe."""
    rows, states = meaning_features([(rating.original, rating.rewrite) for rating in ratings])
    assert states is not None
    names = sorted({name for row in rows for name in row})
    of_rules = [name for name in names if not name.startswith(MODEL_FEATURES)]
    model, probe = fit_with_model(ratings, rows, states)
    rules = _fit_harm(ratings, rows, of_rules, RULES_COSTS)
    return {
        MODEL: {**model, **PER_PART},
        RULES: rules | PER_PART,
        SIMPLICITY: _fit_simplicity(preferences, model, probe),
    }, probe


def fit_with_model(
    ratings: Sequence[Rating], rows: Sequence[Features], states: np.ndarray
) -> tuple[Weights, np.ndarray]:
    """The states' main axes are fitted beside the features, and then folded into one probe."""
    pca = PCA(min(AXES, len(states)), whiten=True, random_state=0).fit(states)
    axes = [f"{PROBE}{number}" for number in range(pca.n_components_)]
    wide = [
        row | dict(zip(axes, place, strict=True))
        for row, place in zip(rows, pca.transform(states).tolist(), strict=True)
    ]
    names = sorted({name for row in wide for name in row})
    weights = _fit_harm(ratings, wide, names, MODEL_COSTS)
    along = np.array([weights.pop(axis) for axis in axes])
    probe = along / np.sqrt(pca.explained_variance_ + 1e-9) @ pca.components_
    return weights | {PROBE: 1.0}, np.append(-probe @ pca.mean_, probe).astype(np.float32)


def _fit_harm(
    ratings: Sequence[Rating], rows: Sequence[Features], names: list[str], of_misses: Weights
) -> dict[str, float]:
    """The odds are then scaled and shifted, to be right on people's labels of unseen lines."""
    labels = np.array([rating.harmful for rating in ratings], dtype=float)
    sizes = Counter((rating.source, rating.harmful) for rating in ratings)
    shares = [SHARES.get(r.source, OTHER_SHARE) / sizes[r.source, r.harmful] / 2 for r in ratings]
    costs = np.multiply(shares, 1 + labels * totals(rows, of_misses))
    caution = np.array([AXIS_CAUTION if name.startswith(PROBE) else CAUTION for name in names])

    def fit(counted: np.ndarray | bool) -> Weights:
        return fit_logistic(rows, labels, dict.fromkeys(names, 0.0), caution, costs * counted)

    folds = np.array([line_number(rating.original) % FOLDS for rating in ratings])
    unseen = np.choose(folds, [totals(rows, fit(folds != fold)) for fold in range(FOLDS)])
    odds = [{"constant": 1.0, "slope": total} for total in unseen]
    of_people = np.array([rating.source in CALIBRATED_ON for rating in ratings], dtype=float)
    line = fit_logistic(odds, labels, {"constant": 0.0, "slope": 1.0}, 1.0, of_people)
    scaled = {name: weight * line["slope"] for name, weight in fit(True).items()}
    scaled["constant"] += line["constant"]
    return {name: round(weight, 4) for name, weight in scaled.items()}


def _fit_simplicity(preferences: Sequence[Preference], harm: Weights, probe: np.ndarray) -> Weights:
    """Fit the odds that people prefer one rewrite to another. Each set counts for as much."""
    chosen = [choice for choice in preferences if choice.source in RANKED_ON]
    pairs = list({(c.original, text): 0 for c in chosen for text in (c.better, c.worse)})
    edits, states = meaning_features(pairs)
    assert states is not None
    add_probe(edits, states, probe)
    with rules_alone():  # The harm comes from the new weights, so the shipped ones are not asked.
        examined = examine(pairs)
    found = {
        pair: simplicity_features(evidence, harm_probability(edit, harm))
        for pair, evidence, edit in zip(pairs, examined, edits, strict=True)
    }
    sides = [(found[c.original, c.better], found[c.original, c.worse]) for c in chosen]
    rows = [{n: one[n] - other[n] for n in one} for one, other in sides]
    sizes = Counter(choice.source for choice in chosen)
    shares = np.array([RANK_SHARE / sizes[choice.source] for choice in chosen])
    return fit_logistic(rows, np.ones(len(rows)), dict.fromkeys(rows[0], 0.0), RANK_CAUTION, shares)
