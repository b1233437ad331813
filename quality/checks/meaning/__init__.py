"""How much of the original's meaning a rewrite keeps, from 0 to 1.

The score is a weighted sum of features, squeezed into 0 to 1. There is a set of weights for each
set of installed models; `corpus fit_meaning` fits them to human ratings.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from quality.checks.meaning.features import Features, Pair
from quality.checks.meaning.models import (
    ENTAILMENT_MODEL,
    SIMILARITY_MODEL,
    installed_method,
    model_features,
)

__all__ = [
    "ENTAILMENT_MODEL",
    "SIMILARITY_MODEL",
    "Meaning",
    "assess_meaning",
    "meaning_signature",
]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
# The ratings are of encyclopedia and news sentences, where a wrong detail is a small fault. In a
# rule it is the worst one, so it leaves only this share of the score.
BROKEN_RULE_SHARE = 0.4


class Meaning(NamedTuple):
    """The last two are the entailment model's probabilities. With no model, they raise no doubt."""

    score: float
    contradiction: float = 0.0
    entailment: float = 1.0


def assess_meaning(pairs: Sequence[Pair], from_words: Sequence[Features]) -> list[Meaning]:
    """Score pairs whose `word_features` are known, adding what the installed models say."""
    method = installed_method()
    weights = _weights()[method]
    changed = [pair for pair in dict.fromkeys(pairs) if pair[0] != pair[1] and all(pair)]
    from_models = dict(zip(changed, model_features(changed, method), strict=True))
    meanings = []
    for pair, features in zip(pairs, from_words, strict=True):
        if pair in from_models:
            meanings.append(_meaning(features | from_models[pair], weights))
        else:
            meanings.append(Meaning(float(pair[0] == pair[1])))
    return meanings


def _meaning(features: Features, weights: Mapping[str, float]) -> Meaning:
    score = combine(features, weights)
    if "contradiction" not in features:
        return Meaning(score)
    # Any rewrite must follow from its original. A rule must also follow from its rewrite.
    entailment = min(features["forward"], features["backward"] if features["is_rule"] else 1.0)
    return Meaning(score, features["contradiction"], entailment)


def combine(features: Features, weights: Mapping[str, float]) -> float:
    total = sum([weight * features[name] for name, weight in weights.items()])
    return (BROKEN_RULE_SHARE if features["broken_rule"] else 1) / (1 + exp(-total))


def meaning_signature() -> str:
    """Name the method and its weights. Scores with one signature can be compared."""
    digest = hashlib.sha256(WEIGHTS_FILE.read_bytes()).hexdigest()[:8]
    return f"meaning:{installed_method()}|weights:{digest}"


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
