"""SARI (Xu and others, 2016): how well an output adds, keeps and deletes the original's n-grams."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from evaluation.ngrams import ORDERS, ngrams_of_text, ngrams_of_tokens

PARTS = ("add", "keep", "delete")
# For each part and order: what the output got right, what it did, and what the references did.
COLUMNS = tuple(
    f"{part}_{order}_{count}"
    for part in PARTS
    for order in ORDERS
    for count in ("right", "output", "references")
)


class Sari(NamedTuple):
    sari: float
    sari_add: float
    sari_keep: float
    sari_delete: float


def sari_counts(
    original: str, output: str, references: Sequence[str], *, legacy: bool = False
) -> list[float]:
    """Return one line's COLUMNS. It needs at least one reference.

    The legacy variant is that of papers from before 2019, for text that is already tokenised and
    in lower case: it changes no case, and splits the original at spaces only.
    """
    if legacy:
        source = ngrams_of_tokens(original.split())
    else:
        source = ngrams_of_text(original.lower())
        output, references = output.lower(), [reference.lower() for reference in references]
    written, wanted = ngrams_of_text(output), [ngrams_of_text(text) for text in references]
    add: list[float] = []
    keep: list[float] = []
    delete: list[float] = []
    for order in ORDERS:
        before, ours = Counter(source[order]), Counter(written[order])
        theirs = Counter(chain.from_iterable(reference[order] for reference in wanted))
        added, welcome = ours.keys() - before.keys(), theirs.keys() - before.keys()
        add += [len(added & welcome), len(added), len(welcome)]

        # Each reference has an equal share of one vote, so a line with more weighs no more.
        both = by_output = by_references = 0.0
        for ngram, times in before.items():
            kept = min(times, ours.get(ngram, 0))
            worth_keeping = min(times, theirs.get(ngram, 0) / len(wanted))
            both += min(kept, worth_keeping)
            by_output += kept
            by_references += worth_keeping
        keep += [both, by_output, by_references]
        # Whatever is not kept is deleted.
        total = before.total()
        by_neither = max(0.0, total - by_output - by_references + both)
        delete += [by_neither, total - by_output, total - by_references]
    return add + keep + delete


def sari(counts: Sequence[float]) -> Sari:
    """Score the COLUMNS of one line, or their sums over many. A part is its orders' mean F1."""
    f1 = [
        200 * right / (output + references) if right else 0.0
        for right, output, references in zip(counts[::3], counts[1::3], counts[2::3], strict=True)
    ]
    size = len(ORDERS)
    parts = [sum(f1[start : start + size]) / size for start in range(0, len(f1), size)]
    return Sari(sum(parts) / len(parts), *parts)
