"""The answers that wait for people, by whom they wait for."""

from django.db.models import Exists, F, OuterRef, Q

from quality.models import Ballot, Item

Kind, Finding = Ballot.Kind, Ballot.Finding


def _has_ballot(**fields: object) -> Q:
    return Q(Exists(Ballot.objects.filter(answer=OuterRef("pk"), **fields)))


# Filters on verdicts.
_UNDECIDED = ~Q(checked_by="reviewer")
WAITING = {
    "checkers": _has_ballot(is_open=True, kind__in=[Kind.CHECK, Kind.MEND]),
    "disputed": _has_ballot(finding=Finding.DISPUTED) & _UNDECIDED,
    # Its line has no confirmed answer, and neither writers nor checkers will bring one.
    "reviewer": Q(
        ~Q(answer__item__stage=Item.Stage.ASKING),
        pool__checking=True,
        answer__item__is_confirmed=False,
        answer__item__shortfall=0,
        answer__item__judged__gte=F("answer__item__quota"),
    ),
    "audit": _has_ballot(kind=Kind.AUDIT, finding=Finding.FAULTY) & _UNDECIDED,
}
WAITING_LABELS = {
    "checkers": "Waiting for checkers",
    "disputed": "Checkers disagree",
    "reviewer": "Lines that need a reviewer",
    "audit": "Faulted in the audit",
}
