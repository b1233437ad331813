"""Storing the scores of a contributed measure."""

from collections.abc import Iterator, Sequence
from math import isfinite
from typing import NamedTuple

from django.db import connection, transaction
from django.utils.timezone import now

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from corpus_text.screening import personal_data
from db.bulk import insert_rows
from documents.measures.registry import check_may_change
from documents.models import Document, Measure, Score, Version

MAX_SCORES = 50_000  # In one upload, which is stored within the request.
MAX_SIGNATURE_CHARACTERS = 200
LOOKUP_BATCH = 500

Subject = tuple[int, int | None]  # The ids of a document and perhaps a version.


class NewScore(NamedTuple):
    place: str  # Where it was given, for messages.
    document: str
    value: float
    version: str = ""
    signature: str = ""


def add_scores(
    user: User, measure: Measure, scores: Sequence[NewScore], signature: str = ""
) -> int:
    """Store all the scores or none, replacing earlier ones. Return how many were stored.

    `signature` is for the scores that have none of their own.
    """
    check_may_change(user, measure)
    if not 1 <= len(scores) <= MAX_SCORES:
        raise InputError(f"Give at least one score, and at most {MAX_SCORES:,} at a time.")
    subjects = _subjects({score.document.lower() for score in scores})
    rows: dict[Subject, tuple[float, str]] = {}
    for score in scores:
        subject, row = _subject(score, subjects), _checked(score, signature)
        if rows.setdefault(subject, row) != row:
            raise InputError(
                f"{score.place}: “{score.document}” already has another score above. "
                "Keep one, or name the version that each is for."
            )
    moment = connection.ops.adapt_datetimefield_value(now())
    with transaction.atomic():
        list(Measure.objects.select_for_update().filter(pk=measure.pk))  # Uploads take turns.
        stored = measure.scores.values_list("pk", "document_id", "version_id")
        for replaced in _batches([pk for pk, *subject in stored if tuple(subject) in rows]):
            Score.objects.filter(pk__in=replaced).delete()
        insert_rows(
            Score,
            ["measure_id", "document_id", "version_id", "value", "signature", "added_at"],
            ((measure.pk, *subject, *row, moment) for subject, row in rows.items()),
        )
    return len(rows)


def _batches(values: list) -> Iterator[list]:
    return (values[start : start + LOOKUP_BATCH] for start in range(0, len(values), LOOKUP_BATCH))


def _subjects(names: set[str]) -> dict[tuple[str, str], Subject]:
    """Find those documents and their versions, by name and slug. An original's slug is empty."""
    subjects: dict[tuple[str, str], Subject] = {}
    for batch in _batches(list(names)):
        documents = Document.objects.published().filter(name__in=batch)
        subjects |= {(name, ""): (pk, None) for name, pk in documents.values_list("name", "pk")}
        versions = Version.objects.published().filter(document__name__in=batch)
        rows = versions.values_list("document__name", "slug", "document_id", "pk")
        subjects |= {(name, slug): (document_id, pk) for name, slug, document_id, pk in rows}
    return subjects


def _subject(score: NewScore, subjects: dict[tuple[str, str], Subject]) -> Subject:
    document, version = score.document.lower(), score.version.lower()
    if (document, "") not in subjects:
        raise InputError(
            f"{score.place}: no published document is named “{score.document[:100]}”. "
            "Use the name in the document's address."
        )
    if (document, version) not in subjects:
        raise InputError(
            f"{score.place}: “{document}” has no published version “{score.version[:100]}”. "
            "Use the last part of the version's address, or nothing for the original."
        )
    return subjects[document, version]


def _checked(score: NewScore, default_signature: str) -> tuple[float, str]:
    if not isfinite(score.value):
        raise InputError(f"{score.place}: the score must be a finite number.")
    signature = clean(score.signature or default_signature)
    if not 1 <= len(signature) <= MAX_SIGNATURE_CHARACTERS:
        raise InputError(
            f"{score.place}: the score needs a signature of up to {MAX_SIGNATURE_CHARACTERS} "
            "characters that says how it was made, such as “lix 1.2, default settings”."
        )
    if kinds := personal_data(signature):  # No moderator sees a score before it shows.
        raise InputError(
            f"{score.place}: the signature seems to hold a {kinds[0]}. Leave that out."
        )
    return score.value, signature
