"""sacreBLEU's default BLEU, as counts per line that add up to the score of a corpus."""

from collections.abc import Sequence
from functools import cache
from typing import Any

_NAMES = ("bleu", "bleu_lowercase")
_ORDERS = range(1, 5)
_COUNTS = (
    *(f"{order}_right" for order in _ORDERS),
    *(f"{order}_output" for order in _ORDERS),
    "output_length",
    "reference_length",
)
COLUMNS = tuple(f"{name}_{count}" for name in _NAMES for count in _COUNTS)


@cache
def scorer(name: str = "bleu") -> Any:
    from sacrebleu.metrics import BLEU  # Large, and most web and job processes never score.

    # The effective order changes no count. Without it, sacreBLEU warns about every line.
    return BLEU(effective_order=True, lowercase=name == "bleu_lowercase")


def bleu_counts(output: str, references: Sequence[str]) -> list[float]:
    """Return one line's COLUMNS. It needs at least one reference."""
    counts: list[float] = []
    for name in _NAMES:
        score = scorer(name).sentence_score(output, references)
        counts += [*score.counts, *score.totals, score.sys_len, score.ref_len]
    return counts


def bleu(counts: Sequence[float]) -> dict[str, float]:
    """Score the sums of COLUMNS over many lines."""
    scores = {}
    for name, start in zip(_NAMES, range(0, len(COLUMNS), len(_COUNTS)), strict=True):
        *ngrams, output_length, reference_length = map(round, counts[start : start + len(_COUNTS)])
        right, totals = ngrams[: len(_ORDERS)], ngrams[len(_ORDERS) :]
        scores[name] = (
            scorer(name).compute_bleu(right, totals, output_length, reference_length, "exp").score
        )
    return scores
