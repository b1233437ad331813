"""A worker may meet the same line in two campaigns, and must not copy from one into the other."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Q

from hits.models import Assignment, Enrolment, HitItem
from quality.models import Pool, Vote


def _shares_a_line(inner: str, outer: str) -> Q:
    """Both are paths to items. One campaign's passage may hold another's single line."""
    first, other_first = F(f"{inner}line__number"), OuterRef(f"{outer}line__number")
    overlaps = Q(
        (f"{inner}line__document", OuterRef(f"{outer}line__document")),
        (f"{inner}line__number__lt", other_first + OuterRef(f"{outer}span")),
        (f"{inner}span__gt", other_first - first),
    )
    return Q((f"{inner}text", OuterRef(f"{outer}text"))) | overlaps


def saw_answers(worker: Any, author: Any, item: str = "item__") -> Q:
    """Of rows with an item to be written: the worker has seen an answer to it, in any campaign."""
    here = Vote.objects.filter(seen=OuterRef(f"{item}pk"), voter=author)
    others = Enrolment.objects.filter(worker=worker).exclude(author=author).values("author")
    elsewhere = Vote.objects.filter(_shares_a_line("seen__", item), voter__in=others)
    return Q(Exists(here)) | Q(Exists(elsewhere), (f"{item}pool__kind", Pool.Kind.SIMPLIFY))


def is_being_written(worker_id: int) -> Q:
    """Of ballots: the worker has the line open in another campaign's HIT."""
    seats = Assignment.objects.filter(
        enrolment__worker=worker_id,
        state=Assignment.State.IN_PROGRESS,
        visit__campaign__pool__kind=Pool.Kind.SIMPLIFY,
    )
    entries = HitItem.objects.filter(hit__in=seats.values("hit"))
    return Q(Exists(entries.filter(_shares_a_line("item__", "item__"))))
