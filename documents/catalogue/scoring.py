"""Computing and storing the readability of documents and versions."""

import time
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from math import ceil
from statistics import fmean
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from corpus_text.lines import PROSE_KINDS, Kind, TextLine
from corpus_text.rewrites import graded_lines
from db.bulk import update_rows
from documents.models import Document, Line, Measure, Score, Version
from documents.models.graded import HEADLINE_SCORES
from jobs.models import due_in
from readability.measures import MEASURES
from readability.scoring import Scores, assess, score_lines, signature

STRETCHES = 36  # The cells of a heat map.
RESCORE_BATCH = 200
BATCH_LINES = 10_000
# Writers that wait for SQLite poll for its lock, so it must stay free for a moment.
PAUSE_SECONDS = 0.01
_KINDS = {kind.value: kind for kind in Kind}  # Much faster than calling Kind for each line.


def score_document(document: Document) -> None:
    """Store the lines' levels in short transactions, and then the scores that say it is done."""
    ids, lines = array("q"), []
    rows = document.lines.order_by("number").values_list("pk", "text", "kind")
    for pk, text, kind in rows.iterator():
        ids.append(pk)
        lines.append(TextLine(text, _KINDS[kind]))
    scores, levels = assess(lines)
    unedited = Document.objects.filter(pk=document.pk, revision=document.revision)
    for start in range(0, len(levels), BATCH_LINES):
        if start:
            time.sleep(PAUSE_SECONDS)
        batch = slice(start, start + BATCH_LINES)
        with transaction.atomic():
            if not unedited.select_for_update(no_key=True).exists():
                return
            update_rows(Line, ["level"], zip(levels[batch], ids[batch], strict=True))
    with transaction.atomic():
        if unedited.update(stretches=_stretches(levels), **_headline(scores)):
            _store(scores, document_id=document.pk, version=None)


def score_version(version: Version) -> None:
    """Score the version, and the same lines of the original, so that the two can be compared."""
    rewrites = version.rewrites.order_by("line__number")
    rows = list(rewrites.values_list("line__text", "line__kind", "text", "operation"))
    before = [TextLine(original, Kind(kind)) for original, kind, _, _ in rows]
    # One that came unaligned may have sentences that rewrite no line.
    own = version.own_sentences.order_by("number").values_list("text", "kind")
    after = [TextLine(text, Kind(kind)) for text, kind in own] or [
        TextLine(sentence, Kind(kind))
        for _, kind, text, _ in rows
        for sentence in graded_lines(text, is_prose=kind in PROSE_KINDS)
    ]
    scores, original_scores = score_lines(after), asdict(score_lines(before))
    with transaction.atomic():
        if Version.objects.filter(pk=version.pk).update(
            covered=len(before),
            before={name: original_scores[name] for name in MEASURES},
            operations=Counter(operation for *_, operation in rows),
            **_headline(scores),
        ):
            _store(scores, document_id=version.document_id, version=version)


def rescore_outdated(rows: QuerySet[Document] | QuerySet[Version]) -> None:
    """Make some of the rows due whose scores came from other rules or fitted numbers."""
    outdated = rows.filter(due_at=None).exclude(signature__in=["", signature()])
    if ids := list(outdated.values_list("pk", flat=True)[:RESCORE_BATCH]):
        outdated.filter(pk__in=ids).update(**due_in())


def _stretches(levels: Sequence[float | None]) -> list[tuple[int, float]]:
    """A stretch with no English in it is part of the one before."""
    size = ceil(len(levels) / STRETCHES) or 1
    known = {n + 1: list(filter(None, levels[n : n + size])) for n in range(0, len(levels), size)}
    return [(first, round(fmean(own), 2)) for first, own in known.items() if own]


def _headline(scores: Scores) -> dict[str, Any]:
    return {name: getattr(scores, name) for name in HEADLINE_SCORES} | {"signature": signature()}


def _store(scores: Scores, **subject: Any) -> None:
    Score.objects.filter(measure__is_computed=True, **subject).delete()
    Score.objects.bulk_create(
        Score(measure=measure, value=value, signature=signature(), **subject)
        for measure in computed_measures()
        if (value := getattr(scores, measure.name)) is not None
    )


def computed_measures() -> list[Measure]:
    """Return our own measures, registering any that are new."""
    ours = Measure.objects.filter(is_computed=True, name__in=MEASURES)
    if len(known := list(ours)) == len(MEASURES):
        return known
    Measure.objects.bulk_create(
        [
            Measure(
                name=name,
                title=info.title,
                description=info.description,
                references=info.reference,
                is_computed=True,
                state=Measure.State.PUBLISHED,
            )
            for name, info in MEASURES.items()
        ],
        ignore_conflicts=True,
    )
    return list(ours.all())
