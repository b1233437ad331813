"""Score a system's outputs. This is the module to call.

`measure` reads the text, once. Everything else works on the statistics that it returns.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, NamedTuple

import numpy as np

from corpus_text.errors import InputError
from corpus_text.normalise import clean
from evaluation import bootstrap
from evaluation.d_sari import D_METRICS
from evaluation.metrics import COLUMNS, METRICS, SARI_COLUMNS, Case, count_lines, scores_from_sums
from evaluation.sari import sari
from quality.checks.meaning import meaning_signature
from readability.scoring import signature as readability_signature

RULES_VERSION = 2  # Raise it when a change to the metrics changes any score.
DIGITS = 6


@dataclass(frozen=True, eq=False)
class Statistics:
    """A row of counts per line. Scores with one signature, on the same lines, can be compared."""

    rows: np.ndarray
    signature: str

    def subset(self, indexes: Sequence[int]) -> "Statistics":
        """Keep some lines, such as those of one domain."""
        return Statistics(self.rows[list(indexes)], self.signature)

    def column(self, name: str) -> list[float]:
        """Return one count, such as "harmful_edits" or "meaning", for each line."""
        return self.rows[:, COLUMNS.index(name)].tolist()

    def to_json(self) -> dict[str, Any]:
        return {"signature": self.signature, "rows": self.rows.tolist()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Statistics":
        rows = np.array(stored["rows"] or np.empty((0, len(COLUMNS))), dtype=float)
        missing = len(COLUMNS) - rows.shape[1]  # Counts that are newer than these rows.
        rows = np.insert(rows, [SARI_COLUMNS.start - missing] * missing, 0, axis=1)
        return cls(rows, stored["signature"])


class Difference(NamedTuple):
    """The first system's score less the second's, its 95% interval and the paired test."""

    difference: float
    low: float
    high: float
    p_value: float


def measure(
    originals: Sequence[str],
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
    *,
    legacy: bool = False,
) -> Statistics:
    """Count each line. `references[i]` holds the references of line i, any number of them.

    A blank output deletes its line, and a blank reference is no reference. SARI and BLEU leave
    out lines that have none.
    """
    for name, given in (("outputs", outputs), ("sets of references", references)):
        if len(given) != len(originals):
            raise InputError(
                f"There are {len(originals):,} original lines and {len(given):,} {name}. "
                "Give one for each line, in the same order, and leave it empty to skip the line."
            )
    cases = [
        Case(clean(original), clean(output), _present(wanted))
        for original, output, wanted in zip(originals, outputs, references, strict=True)
    ]
    rows = np.empty((len(cases), len(COLUMNS)))
    for index, row in enumerate(count_lines(cases, legacy=legacy)):
        rows[index] = row
    sizes = {len(case.references) for case in cases if case.original}
    return Statistics(rows, _signature(sizes, legacy))


def hold_out_references(references: Sequence[Sequence[str]]) -> tuple[list[str], list[list[str]]]:
    """Return outputs and references for `measure` that score people against each other.

    Each line gives up one of its references, in rotation, and keeps the rest.
    """
    rest = [_present(wanted) for wanted in references]
    outputs = [wanted.pop(line % len(wanted)) if wanted else "" for line, wanted in enumerate(rest)]
    return outputs, rest


def scores(statistics: Statistics) -> dict[str, float | None]:
    """Return each of METRICS, or None where no line supports it."""
    exact = scores_from_sums(statistics.rows.sum(axis=0).tolist())
    return {name: None if value is None else _round(value) for name, value in exact.items()}


def intervals(statistics: Statistics) -> dict[str, tuple[float, float]]:
    """Return the 95% bootstrap interval of each score that is not None. One line has none."""
    if len(statistics.rows) < 2:
        return {}
    samples = _resampled_scores(statistics)
    found = {}
    for name in METRICS:
        if values := [value for sample in samples if (value := sample[name]) is not None]:
            low, high = bootstrap.interval(values)
            found[name] = (_round(low), _round(high))
    return found


def report(statistics: Statistics) -> dict[str, Any]:
    """Return the scores, line counts, intervals and signature, ready for JSON."""
    lines = round(sum(statistics.column("lines")))
    return scores(statistics) | {
        "lines": lines,
        "lines_without_references": lines - round(sum(statistics.column("referenced"))),
        "intervals": intervals(statistics),
        "signature": statistics.signature,
    }


def compare(first: Statistics, second: Statistics) -> dict[str, Difference]:
    """Test each score of two systems on the same lines, by the paired bootstrap."""
    if first.column("original_words") != second.column("original_words"):
        raise InputError("The two systems were scored on different lines. Score both on one set.")
    wholes = [scores_from_sums(each.rows.sum(axis=0).tolist()) for each in (first, second)]
    samples = list(zip(_resampled_scores(first), _resampled_scores(second), strict=True))
    found = {}
    for name in METRICS:
        observed, resampled = _gaps([wholes], name), _gaps(samples, name)
        if observed and resampled:
            found[name] = _tested(observed[0], resampled)
    return found


def document_scores(
    rows: Sequence[Sequence[float]],
) -> tuple[dict[str, float | None], dict[str, tuple[float, ...]]]:
    """Return the means of `d_sari.by_document`, and their intervals over resampled documents."""
    if not rows:
        return dict.fromkeys(D_METRICS), {}
    means = _means(np.array(rows))
    ends = {name: tuple(map(_round, bootstrap.interval(each))) for name, _, each in means}
    return {name: _round(mean) for name, mean, _ in means}, ends if len(rows) > 1 else {}


def compare_documents(
    first: Sequence[Sequence[float]], second: Sequence[Sequence[float]]
) -> dict[str, Difference]:
    """One document gives nothing to resample, and so no test."""
    gaps = _means(np.array(first) - np.array(second)) if len(first) > 1 else []
    return {name: _tested(observed, resampled) for name, observed, resampled in gaps}


def _means(rows: np.ndarray) -> list[tuple[str, float, list[float]]]:
    resampled = bootstrap.resampled_sums(rows).T / len(rows)
    return list(zip(D_METRICS, rows.mean(axis=0).tolist(), resampled.tolist(), strict=True))


def _tested(difference: float, resampled: Sequence[float]) -> Difference:
    p_value = bootstrap.p_value(difference, resampled)
    return Difference(*map(_round, (difference, *bootstrap.interval(resampled), p_value)))


def line_sari(statistics: Statistics) -> list[float | None]:
    """Return the SARI of each line alone, or None if it has no reference."""
    counts = statistics.rows[:, SARI_COLUMNS]
    return [
        _round(sari(row.tolist()).sari) if referenced else None
        for row, referenced in zip(counts, statistics.column("referenced"), strict=True)
    ]


def is_current(signature: str) -> bool:
    """Whether `measure` would score the same lines by the same rules today."""
    made, now = (set(one.split("|")) for one in (signature, _signature(set(), legacy=False)))
    return all(part.startswith("nrefs:") for part in made ^ now)


def _present(references: Sequence[str]) -> list[str]:
    return [text for text in map(clean, references) if text]


def _resampled_scores(statistics: Statistics) -> list[dict[str, float | None]]:
    rows = statistics.rows[statistics.rows.any(axis=1)]
    return [scores_from_sums(sums) for sums in bootstrap.resampled_sums(rows).tolist()]


def _gaps(samples: Sequence[Sequence[dict[str, float | None]]], name: str) -> list[float]:
    """Return one score's difference in each sample where both systems have it."""
    pairs = ((first[name], second[name]) for first, second in samples)
    return [first - second for first, second in pairs if first is not None and second is not None]


def _round(value: float) -> float:
    return round(value, DIGITS) + 0.0  # Adding zero turns -0.0 into 0.0.


def _signature(reference_counts: set[int], legacy: bool) -> str:
    references = "var" if len(reference_counts) > 1 else max(reference_counts, default=0)
    return "|".join(
        [
            f"metrics:{RULES_VERSION}",
            f"nrefs:{references}",
            f"sari:{'legacy' if legacy else 'default'}",
            f"bleu:sacrebleu-{version('sacrebleu')},mixed,13a,exp",
            f"readability:{readability_signature().replace('|', ',')}",
            meaning_signature(),
            f"bs:{bootstrap.RESAMPLES}",
            f"seed:{bootstrap.SEED}",
        ]
    )
