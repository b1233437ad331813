"""How much of the original's meaning a rewrite keeps, from 0 to 1."""

from collections.abc import Sequence

from corpus_text.words import STOP_WORDS, words

ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"


def meaning_scores(pairs: Sequence[tuple[str, str]]) -> list[float]:
    """Return a score for each (original, rewrite). Higher is more faithful."""
    scores = []
    for pair in pairs:
        before, after = ({w[:5] for w in words(text) if w not in STOP_WORDS} for text in pair)
        total = len(before) + len(after)
        scores.append(2 * len(before & after) / total if total else 1.0)
    return scores


def meaning_signature() -> str:
    """Say how `meaning_scores` works in this install."""
    return "meaning:words"
