"""Computing and storing the readability of documents and versions."""

from dataclasses import asdict
from typing import Any

from django.db import transaction

from corpus_text.lines import PROSE_KINDS, Kind, TextLine
from corpus_text.sentences import split_sentences
from documents.models import Document, Line, Measure, Score, Version
from documents.models.graded import HEADLINE_SCORES
from jobs.bulk import update_rows
from readability.measures import MEASURES
from readability.scoring import Scores, assess, score_lines, signature


def score_document(document: Document) -> None:
    rows = list(document.lines.order_by("number").values_list("pk", "text", "kind"))
    scores, levels = assess([TextLine(text, Kind(kind)) for _, text, kind in rows])
    with transaction.atomic():
        update_rows(Line, ["level"], zip(levels, (row[0] for row in rows), strict=True))
        Document.objects.filter(pk=document.pk).update(**_headline(scores))
        _store(scores, document_id=document.pk, version=None)


def score_version(version: Version) -> None:
    """Score the version, and the same lines of the original, so that the two can be compared."""
    rewrites = version.rewrites.order_by("line__number")
    before, after = [], []
    for original, kind, text in rewrites.values_list("line__text", "line__kind", "text"):
        before.append(TextLine(original, Kind(kind)))
        sentences = split_sentences(text) if kind in PROSE_KINDS else [text]
        after += [TextLine(sentence, Kind(kind)) for sentence in sentences if sentence]
    scores, original_scores = score_lines(after), asdict(score_lines(before))
    with transaction.atomic():
        Version.objects.filter(pk=version.pk).update(
            covered=len(before),
            before={name: original_scores[name] for name in MEASURES},
            **_headline(scores),
        )
        _store(scores, document_id=version.document_id, version=version)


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
