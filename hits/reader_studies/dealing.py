"""Who may read a passage, and which of its texts they get."""

from collections import Counter
from collections.abc import Iterable
from random import Random, SystemRandom

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Length
from django.utils.timezone import now

from documents.models import Document
from documents.publishing.lineage import lineage_ids
from hits.models import (
    Arm,
    Assignment,
    Hit,
    Passage,
    PassageQuestion,
    PassageText,
    Reading,
    ShownLine,
    Visit,
    Worker,
)
from hits.reader_studies.balance import next_version
from hits.reader_studies.questions import NOT_SAID
from quality.models import Item, Repeat

State = Assignment.State
TELLING_CHARACTERS = 30  # A shorter line, such as a label, may be in any number of passages.


def sharing_a_line(
    passages: QuerySet[Passage], texts: Iterable[str] | QuerySet
) -> QuerySet[Passage]:
    lines = ShownLine.objects.filter(of__passage__in=passages, of__arm=None, text__in=texts)
    telling = lines.alias(length=Length("text")).filter(length__gte=TELLING_CHARACTERS)
    return passages.filter(pk__in=telling.values("of__passage"))


def open_hits(visit: Visit, hits: QuerySet[Hit]) -> QuerySet[Hit]:
    """Keep those whose passage is new to the worker. The least read comes first."""
    passages = Passage.objects.filter(study=visit.campaign_id)
    seats = visit.enrolment.assignments.all()
    # Someone whose time ran out may take the same seat again, and gets the same text.
    lapsed = seats.filter(state=State.EXPIRED, reading__text__in=PassageText.objects.showable())
    met = passages.filter(item__entries__hit__in=seats.values("hit"))
    fresh = passages.comparable().exclude(pk__in=_known(passages, visit.enrolment.worker))
    allowed = Q(pk__in=fresh.exclude(pk__in=met).values("item__entries__hit"))
    allowed |= Q(pk__in=lapsed.values("hit")) & Q(pk__in=fresh.values("item__entries__hit"))
    return hits.filter(allowed).order_by("taken", "pk")


def _known(passages: QuerySet[Passage], worker: Worker) -> set[int]:
    """Those that the worker may have seen outside this study, in any version.

    They get no version of these. Keeping them from their own alone would not be random.
    """
    elsewhere = worker.enrolments.exclude(campaign__in=passages.values("study"))
    by = ("entries__hit__assignments__enrolment", "answers__author__enrolment")
    items = Item.objects.filter(
        Q.create(
            [
                ("pk__in", Item.objects.filter(**{f"{path}__in": elsewhere}).values("pk"))
                for path in (*by, "ballots__votes__voter__enrolment")
            ],
            Q.OR,
        )
    )
    # Writers and checkers are shown a line's surroundings, so they know more than the line.
    documents = {*items.values_list("line__document", flat=True).distinct()}
    documents |= {*Repeat.objects.filter(item__in=items).values_list("line__document", flat=True)}
    documents |= _contributed_to(passages, worker)
    read = Passage.objects.filter(item__in=items)
    ranges = list(read.values_list("document", "first", "last"))
    if not (documents or ranges):
        return set()
    lines = ShownLine.objects.filter(of__passage__in=read, of__arm=None)
    known = {
        pk
        for texts in (items.values("text"), lines.values("text"))
        for pk in sharing_a_line(passages, texts).values_list("pk", flat=True)
    }
    own = Document.objects.filter(pk__in=passages.values("document")).only("pk")
    copies = {document.pk: set(lineage_ids(document)) for document in own}
    for pk, document, first, last in passages.values_list("pk", "document", "first", "last"):
        # A correction numbers its lines anew, so any passage of another copy may be this one.
        if copies[document] & documents or any(
            other in copies[document] and (other != document or (start <= last and first <= end))
            for other, start, end in ranges
        ):
            known.add(pk)
    return known


def _contributed_to(passages: QuerySet[Passage], worker: Worker) -> set[int]:
    """Someone who is invited by email address may have an account, and have written with it."""
    if "@" not in (email := worker.external_id):
        return set()
    arms = Arm.objects.filter(study__in=passages.values("study"))
    own = arms.filter(version__contributor__email__iexact=email)
    fixed = passages.filter(texts__lines__answer__author__user__email__iexact=email)
    return {
        *own.values_list("version__document", flat=True),
        *fixed.values_list("document", flat=True),
    }


def reading_of(seat: Assignment) -> Reading | None:
    """Return what the seat was dealt, dealing it if need be. None: there is nothing to show."""
    reading = Reading.objects.filter(seat=seat).first() or _deal(seat)
    is_showable = reading and PassageText.objects.showable().filter(pk=reading.text_id).exists()
    return reading if is_showable else None


@transaction.atomic
def _deal(seat: Assignment) -> Reading | None:
    # Readers of a passage are dealt to in turn, so that each sees what the last one got.
    locked = Passage.objects.select_for_update(no_key=True, of=["self"])
    passage = locked.filter(item__entries__hit=seat.hit_id).first()
    if dealt := Reading.objects.filter(seat=seat).first():  # In another tab, just now.
        return dealt
    showable = PassageText.objects.showable().filter(passage=passage).select_related("arm")
    texts = {text.name: text for text in showable}
    if len(texts) < 2 or seat.state != State.IN_PROGRESS:
        return None
    # One that was skipped or left does not count, so its version is dealt again.
    standing = Q(answer__isnull=False) | Q(seat__state=State.IN_PROGRESS)
    of_passage = Reading.objects.filter(standing, text__passage=passage)
    of_reader = Reading.objects.filter(seat__enrolment=seat.enrolment_id)
    counts = (
        Counter(one.text.name for one in readings.select_related("text__arm"))
        for readings in (of_passage, of_reader)
    )
    name = next_version(list(texts), next(counts), next(counts), SystemRandom())
    return Reading.objects.create(seat=seat, text=texts[name], shown_at=now())


def options_of(question: PassageQuestion, token: str) -> list[str]:
    """In an order that stays the same for one reading, and that the reader cannot work out."""
    options = [one for one in (question.right, *question.wrong) if one != NOT_SAID]
    return [*Random(f"{token}:{question.pk}").sample(options, len(options)), NOT_SAID]
