"""A reader study's results: for its organiser, and the figures that anyone may see."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Max, QuerySet, Sum

from hits.models import Assignment, Passage, PassageQuestion, PassageText, ReaderStudy, Reading
from hits.models.reader_studies import ORIGINAL
from hits.reader_studies.findings import (
    Finding,
    Harder,
    Interval,
    Marked,
    findings,
    harder_questions,
)
from quality.models import Verdict

SUMMARY_COLUMNS = [
    *("version", "readers", "passages", "readings"),
    *(f"{name}{end}" for name in Finding._fields[4:] for end in ("", "_low", "_high")),
    "is_different",
]
ANSWER_COLUMNS = [
    *("reader", "document", "first_line", "last_line", "version"),
    *("question", "right", "given", "is_right", "reading_seconds", "total_seconds"),
]


class HarderQuestion(NamedTuple):
    """`mistake` is the wrong option that the version's readers picked most."""

    counts: Harder
    question: PassageQuestion
    mistake: str


def _dealt(study: ReaderStudy) -> QuerySet[Reading]:
    return Reading.objects.filter(
        text__in=PassageText.objects.present().filter(passage__study=study)
    )


def _counted(study: ReaderStudy) -> QuerySet[Reading]:
    answered = _dealt(study).filter(answer__isnull=False)
    return answered.exclude(answer__verdict__state=Verdict.State.EXCLUDED)


def _readings(study: ReaderStudy) -> Iterator[tuple[Marked, dict[PassageQuestion, str], float]]:
    """Yield each with the options picked, and with the time from first sight to sending."""
    passages = study.passages.select_related("document").prefetch_related("questions")
    questions = {passage.pk: list(passage.questions.all()) for passage in passages}
    longest = timedelta(minutes=study.campaign.seat_minutes)  # Past this, they were away.
    rows = _counted(study).values_list(
        *("answer__author__pseudonym", "text__passage", "text__arm__name", "choices"),
        *("shown_at", "read_at", "answer__created_at"),
    )
    for reader, passage, name, choices, shown_at, read_at, sent_at in rows.order_by("pk"):
        if passage in questions:
            given = dict(zip(questions[passage], choices, strict=True))
            right = {question: choice == question.right for question, choice in given.items()}
            seconds = (
                (read_at - shown_at).total_seconds() if read_at - shown_at <= longest else None
            )
            marked = Marked(reader, passage, name or ORIGINAL, right, seconds)
            yield marked, given, (sent_at - shown_at).total_seconds()


def study_findings(study: ReaderStudy) -> list[Finding]:
    """They quote no text. They are worked out again whenever other readings count."""
    counted = _counted(study).aggregate(Count("pk"), Sum("pk"), Max("read_at"))
    key = ":".join(map(str, ["reader-study", study.campaign.token, *counted.values()]))
    key = key.replace(" ", "T")
    if (found := cache.get(key)) is None:
        found = findings([marked for marked, *_ in _readings(study)], ORIGINAL)
        cache.set(key, found, 3600)
    return found


def summary_rows(study: ReaderStudy) -> list[list[Any]]:
    def cells(interval: Interval | None) -> list[float | None]:
        return [None if end is None else round(end, 4) for end in interval or [None] * 3]

    return [
        [
            *one[:4],
            *(cell for interval in one[4:] for cell in cells(interval)),
            bool(one.difference.sign) if one.difference else None,
        ]
        for one in study_findings(study)
    ]


def answer_rows(study: ReaderStudy) -> list[list[Any]]:
    quotable = set(Passage.objects.quotable(study).values_list("pk", flat=True))
    return [
        [
            *(one.reader, asked.passage.document.name, asked.passage.first, asked.passage.last),
            *(one.version, asked.text, asked.right, choice, int(choice == asked.right)),
            *(one.seconds and round(one.seconds, 2), round(total, 2)),
        ]
        for one, given, total in _readings(study)
        if one.passage in quotable
        for asked, choice in given.items()
    ]


def made_harder(study: ReaderStudy) -> list[HarderQuestion]:
    quotable = set(Passage.objects.quotable(study).values_list("pk", flat=True))
    readings = [one for one in _readings(study) if one[0].passage in quotable]
    mistakes: dict[tuple, Counter[str]] = {}
    for one, given, _ in readings:
        for question, choice in given.items():
            if choice != question.right:
                mistakes.setdefault((question, one.version), Counter())[choice] += 1
    return [
        HarderQuestion(one, one.question, mistakes[one[:2]].most_common(1)[0][0])
        for one in harder_questions([marked for marked, *_ in readings], ORIGINAL)
        if isinstance(one.question, PassageQuestion)
    ]


def given_up(study: ReaderStudy) -> dict[str, int]:
    """By version. If one drives more people away, those who stay may be its better readers."""
    left = [Assignment.State.SKIPPED, Assignment.State.EXPIRED]
    names = _dealt(study).filter(seat__state__in=left).values_list("text__arm__name", flat=True)
    return Counter(name or ORIGINAL for name in names)
