"""The answers that wait for people, by whom they wait for."""

from django.db.models import Exists, OuterRef, Q

from quality.models import Ballot, Item

Kind, Finding = Ballot.Kind, Ballot.Finding


def _has_ballot(**fields: object) -> Q:
    return Q(Exists(Ballot.objects.filter(answer=OuterRef("pk"), **fields)))


# Filters on verdicts.
_UNDECIDED = ~Q(checked_by="reviewer")
WAITING = {
    "checkers": _has_ballot(is_open=True, kind__in=[Kind.CHECK, Kind.MEND]),
    "disputed": _has_ballot(finding=Finding.DISPUTED) & _UNDECIDED,
    # Its line has no confirmed answer, and none that checkers could confirm.
    "reviewer": ~Q(answer__item__stage=Item.Stage.ASKING)
    & Q(pool__checking=True, answer__item__is_confirmed=False),
    "audit": _has_ballot(kind=Kind.AUDIT, finding=Finding.FAULTY) & _UNDECIDED,
}
WAITING_LABELS = {
    "checkers": "Waiting for checkers",
    "disputed": "Checkers disagree",
    "reviewer": "Lines with nothing left to check",
    "audit": "Faulted in the audit",
}
