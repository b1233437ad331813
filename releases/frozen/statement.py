"""A release's data statement: who did the crowd's work, and on what terms."""

from collections import defaultdict
from statistics import median
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from documents.models import CheckedBy
from hits.backgrounds import reported_groups
from hits.models import Assignment, Enrolment, Payment, Visit, Worker
from quality.models import Answer, Pool, Verdict, Vote
from releases.exports.selection import Selection

UNPAID = (Visit.State.REFUSED, Visit.State.RETURNED, Visit.State.ABANDONED)


def workers_of(selection: Selection) -> QuerySet[Worker]:
    return Worker.objects.filter(pk__in=_enrolments(selection).values("worker"))


def _answers(selection: Selection) -> QuerySet[Answer]:
    return Answer.objects.filter(
        item__line__document__in=selection.documents(),
        item__pool__kind=Pool.Kind.SIMPLIFY,
        item__pool__is_sample=False,
        author__enrolment__isnull=False,
    )


def _enrolments(selection: Selection) -> QuerySet[Enrolment]:
    answers = _answers(selection)
    voters = Vote.objects.filter(state=Vote.State.GIVEN, ballot__answer__in=answers)
    return Enrolment.objects.filter(
        Q(author__in=answers.values("author")) | Q(author__in=voters.values("voter"))
    )


def data_statement(selection: Selection) -> dict[str, Any] | None:
    """Return None if no worker has worked on these documents."""
    answers, enrolments, workers = (
        _answers(selection),
        _enrolments(selection),
        workers_of(selection),
    )
    if not workers.exists():
        return None
    accepted = Q(verdict__state=Verdict.State.ACCEPTED)
    by_people = Q(verdict__checked_by__in=[CheckedBy.PEERS, CheckedBy.REVIEWER])
    tested = enrolments.filter(trained_at__isnull=False, worker__enrolments__tests_passed__gt=0)
    return {
        "workers": workers.count(),
        "marketplaces": sorted(set(workers.values_list("marketplace", flat=True))),
        "trained": tested.values("worker").distinct().count(),
        "pay": _hourly_pay(enrolments),
        "paid": _paid(enrolments),
        **answers.aggregate(
            answers=Count("pk"),
            accepted=Count("pk", filter=accepted),
            confirmed=Count("pk", filter=accepted & by_people),
        ),
        "backgrounds": reported_groups(workers),
    }


def _hourly_pay(enrolments: QuerySet[Enrolment]) -> list[dict[str, Any]]:
    """The median over HITs of the reward for the time taken. An unpaid visit's earned nothing."""
    seats = Assignment.objects.filter(
        enrolment__in=enrolments, state=Assignment.State.SUBMITTED, seconds__gt=0
    )
    rates = defaultdict(list)
    for currency, cents, state, seconds in seats.values_list(
        "visit__campaign__currency", "visit__campaign__reward_cents", "visit__state", "seconds"
    ).iterator():
        rates[currency].append(cents * 3600 / seconds if seconds and state not in UNPAID else 0)
    return [
        {
            "currency": currency,
            "hits": len(own),
            "unpaid_hits": own.count(0),
            "median_hourly_cents": round(median(own)),
        }
        for currency, own in sorted(rates.items())
    ]


def _paid(enrolments: QuerySet[Enrolment]) -> list[dict[str, Any]]:
    """From the ledger, so with what a visit's reward holds for training and top-ups."""
    paid = Payment.objects.filter(visit__enrolment__in=enrolments, state=Payment.State.PAID)
    bonuses = Sum("cents", filter=Q(kind=Payment.Kind.BONUS), default=0)
    sums = paid.values("currency").order_by("currency")
    return [dict(one) for one in sums.annotate(all_cents=Sum("cents"), bonus_cents=bonuses)]
