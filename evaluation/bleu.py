"""sacreBLEU's default BLEU, as counts per line that add up to the score of a corpus."""

from collections.abc import Sequence

from sacrebleu.metrics import BLEU

# The effective order changes no count. Without it, sacreBLEU warns about every line.
_COUNTERS = {
    "bleu": BLEU(effective_order=True),
    "bleu_lowercase": BLEU(effective_order=True, lowercase=True),
}
_ORDERS = range(1, 5)
_COUNTS = (
    *(f"{order}_right" for order in _ORDERS),
    *(f"{order}_output" for order in _ORDERS),
    "output_length",
    "reference_length",
)
COLUMNS = tuple(f"{name}_{count}" for name in _COUNTERS for count in _COUNTS)


def bleu_counts(output: str, references: Sequence[str]) -> list[float]:
    """Return one line's COLUMNS. It needs at least one reference."""
    counts: list[float] = []
    for counter in _COUNTERS.values():
        score = counter.sentence_score(output, references)
        counts += [*score.counts, *score.totals, score.sys_len, score.ref_len]
    return counts


def bleu(counts: Sequence[float]) -> dict[str, float]:
    """Score the sums of COLUMNS over many lines."""
    scores = {}
    for name, start in zip(_COUNTERS, range(0, len(COLUMNS), len(_COUNTS)), strict=True):
        *ngrams, output_length, reference_length = map(round, counts[start : start + len(_COUNTS)])
        right, totals = ngrams[: len(_ORDERS)], ngrams[len(_ORDERS) :]
        scores[name] = BLEU.compute_bleu(
            right, totals, output_length, reference_length, "exp"
        ).score
    return scores
