"""A pool's answers with their verdicts, as CSV. Authors appear only by pseudonym."""

from collections.abc import Iterator

from django.db.models import QuerySet

from corpus_text.spreadsheet import csv_lines
from quality.models import Pool, Verdict

FIELDS = {
    "id": "pk",
    "row": "answer__row",
    "original": "answer__item__text",
    "answer": "answer__text",
    "confidence": "answer__confidence",
    "seconds": "answer__seconds",
    "verdict": "state",
    "verdict_of_checks": "checked",
}
LAST_FIELDS = {
    "is_best": "is_best",
    "fixes": "answer__mends",
    "signature": "signature",
    "checked_by": "checked_by",
    **{name: f"answer__{name}" for name in ("first_key_seconds", "corrections", "away_seconds")},
}
RATING_FIELDS = {
    "rewrite": "answer__item__details__rewrite",
    **{
        f"rated_{name}": f"answer__ratings__{name}" for name in ("meaning", "grammar", "simplicity")
    },
}


def judged_table(verdicts: QuerySet[Verdict]) -> Iterator[str]:
    kinds = verdicts.values_list("pool__kind", flat=True)[:1]
    last = LAST_FIELDS | (RATING_FIELDS if Pool.Kind.RATE in kinds else {})
    rows = verdicts.order_by("answer__row", "pk").values_list(
        *FIELDS.values(),
        *("answer__author__pseudonym", "answer__author__is_unknown", "findings", "meaning"),
        *last.values(),
    )
    remaining = rows.iterator()
    cells = (
        [
            *plain,
            "" if is_unknown else pseudonym,
            " ".join(check for check, _, _ in findings),
            "" if meaning is None else f"{meaning:.4f}",
            " ".join(message for _, message, _ in findings),
            *row[-len(last) :],
        ]
        for row in remaining
        for *plain, pseudonym, is_unknown, findings, meaning in [row[: -len(last)]]
    )
    return csv_lines([*FIELDS, "worker", "findings", "meaning", "messages", *last], cells)
