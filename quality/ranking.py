"""Which of a line's answers is best. Meaning is a pass mark, and then simplicity decides."""

from math import tanh

from quality.checks.evidence import Evidence
from quality.checks.meaning import shipped_weights
from quality.checks.meaning.features import SURE_CHANGE, Features

SIMPLICITY = "simplicity"
# Gains flatten beyond these, so that cutting a line to a stub earns little.
USEFUL_GRADES, USEFUL_TERMS, USEFUL_CUT = 4.0, 12.0, 0.4
# The rest are in the units of the score: log odds that people prefer an answer.
PER_GRADE_ABOVE_TARGET = 0.15
# People who only choose the simpler text forgive a cut that a reader would miss, so these are set.
RISK, MOST_RISK = 3.0, 0.2  # For the probability of harm, up to the second number.
FAILING = 9.0  # At no meaning at all. It sets in slowly below the pass mark.
CHANGED_FACT = 2.0
COPY = 1.5
PER_CONFIDENCE = 0.02  # It only breaks ties.
SPREAD = 8.0


def simplicity_features(evidence: Evidence, harm: float, target_level: float = 0) -> Features:
    """Grades below the target earn nothing."""
    gained = evidence.original_level - max(
        evidence.level, min(target_level, evidence.original_level)
    )
    return {
        "grades_gained": tanh(gained / USEFUL_GRADES),
        "words_eased": tanh(evidence.simplicity.eased),
        "sentences_shortened": tanh(-evidence.simplicity.lengthened / USEFUL_TERMS),
        "cut": tanh(evidence.simplicity.cut / USEFUL_CUT),
        "harm": harm,
    }


def simplicity_score(evidence: Evidence, harm: float, target_level: float = 0) -> float:
    """Return the log odds that people prefer this answer to the original left as it is."""
    weights = shipped_weights()[SIMPLICITY]
    features = simplicity_features(evidence, harm, target_level)
    above = max(evidence.level - target_level, 0) if target_level else 0
    return sum(weights[n] * value for n, value in features.items()) - PER_GRADE_ABOVE_TARGET * above


def rank(
    evidence: Evidence,
    meaning: float,
    pass_mark: float,
    target_level: float,
    confidence: int | None,
) -> float:
    """Return a score from 0 to 1, higher for a better answer. `confidence` runs from 1 to 5."""
    score = (
        simplicity_score(evidence, 1 - meaning, target_level)
        - (FAILING * (1 - meaning / pass_mark) ** 6 if meaning < pass_mark else 0)
        - RISK * min(1 - meaning, MOST_RISK)
        - CHANGED_FACT * (SURE_CHANGE in evidence.meaning.features)
        - COPY * (evidence.similarity == 1)
        + PER_CONFIDENCE * ((confidence or 3) - 3)
    )
    return round((1 + score / (SPREAD + abs(score))) / 2, 6)
