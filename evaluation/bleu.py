"""sacreBLEU's default BLEU, as counts per line that add up to the score of a corpus."""

from collections.abc import Sequence

from sacrebleu.metrics import BLEU

from evaluation.sari import ORDERS

COLUMNS = (
    *(f"bleu_{order}_right" for order in ORDERS),
    *(f"bleu_{order}_output" for order in ORDERS),
    "bleu_output_length",
    "bleu_reference_length",
)

# The effective order changes no count. Without it, sacreBLEU warns about every line.
_COUNTER = BLEU(effective_order=True)


def bleu_counts(output: str, references: Sequence[str]) -> list[float]:
    """Return one line's COLUMNS. It needs at least one reference."""
    score = _COUNTER.sentence_score(output, references)
    return [*score.counts, *score.totals, score.sys_len, score.ref_len]


def bleu(counts: Sequence[float]) -> float:
    """Score the sums of COLUMNS over many lines."""
    *ngrams, output_length, reference_length = map(round, counts)
    right, totals = ngrams[: len(ORDERS)], ngrams[len(ORDERS) :]
    return BLEU.compute_bleu(right, totals, output_length, reference_length, "exp").score
