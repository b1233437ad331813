"""sacreBLEU's default BLEU, as counts per line that add up to the score of a corpus.

The tokens and the formula are sacreBLEU's. The matching is ours, because its own tallies every
n-gram of every reference, which takes several times as long.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from evaluation.ngrams import ORDERS, Ngrams, ngrams_of_text

_COUNTS = (
    *(f"{order}_right" for order in ORDERS),
    *(f"{order}_output" for order in ORDERS),
    "output_length",
    "reference_length",
)
COLUMNS = tuple(f"{name}_{count}" for name in ("bleu", "bleu_lowercase") for count in _COUNTS)


def bleu_counts(output: str, references: Sequence[str]) -> list[int]:
    """Return one line's COLUMNS. It needs at least one reference."""
    in_lower_case = _counts(output.lower(), [reference.lower() for reference in references])
    return _counts(output, references) + in_lower_case


def bleu(counts: Sequence[float]) -> dict[str, float]:
    """Score the sums of COLUMNS over many lines."""
    half = len(_COUNTS)
    return {"bleu": _score(counts[:half]), "bleu_lowercase": _score(counts[half:])}


def _counts(output: str, references: Sequence[str]) -> list[int]:
    written, wanted = ngrams_of_text(output), [ngrams_of_text(text) for text in references]
    right = [_matches(written[order], [each[order] for each in wanted]) for order in ORDERS]
    totals = [len(written[order]) for order in ORDERS]
    length = len(written[1])
    # Of two references that are equally close in length, the shorter counts.
    closest = min(sorted(len(each[1]) for each in wanted), key=lambda other: abs(other - length))
    return [*right, *totals, length, closest]


def _matches(output: Ngrams, references: Sequence[Ngrams]) -> int:
    """An n-gram matches at most as often as it occurs in any one reference."""
    written = Counter(output)
    matched = written.keys() & chain.from_iterable(references)
    repeated = [ngram for ngram in matched if written[ngram] > 1]
    tallies = [Counter(reference) for reference in references] if repeated else []
    clipped = (min(written[ngram], max(tally[ngram] for tally in tallies)) for ngram in repeated)
    return len(matched) - len(repeated) + sum(clipped)


def _score(counts: Sequence[float]) -> float:
    from sacrebleu.metrics import BLEU  # Slow to import, and most processes never score.

    *ngrams, output_length, reference_length = map(round, counts)
    right, totals = ngrams[: len(ORDERS)], ngrams[len(ORDERS) :]
    return BLEU.compute_bleu(right, totals, output_length, reference_length, "exp").score
