"""What an audit found."""

from typing import NamedTuple

from django.db.models import QuerySet

from documents.models import Document
from quality.audits.estimating import Share, agreement, faulty_share
from quality.checking.voting import as_judged, counted_votes
from quality.models import Audit, Ballot, Pool, Vote
from quality.models.pools import item_within


class Findings(NamedTuple):
    """Shares are of answers that are harmful or ungrammatical.

    Agreement is between each answer's first two judges, since more are asked only if those differ.
    """

    audit: Audit
    drawn: int
    judged: int
    share: Share
    best_judged: int
    best_share: Share | None
    agreement: float | None
    alpha: float | None


def audit_findings(pool: Pool, documents: QuerySet[Document] | None = None) -> Findings | None:
    """Return those of the latest audit that has any, on the lines of these documents.

    A draw replaces the one before it only once it has been judged as far.
    """
    within = item_within("item", Document.objects.present() if documents is None else documents)
    chosen = None
    for audit in pool.audits.order_by("-pk"):
        found = _findings(audit, list(audit.ballots.filter(within).order_by("pk")))
        if found and (chosen is None or found.judged > chosen.judged):
            chosen = found
        if found and found.judged == found.drawn:
            break
    return chosen


def _findings(audit: Audit, ballots: list[Ballot]) -> Findings | None:
    votes = counted_votes(ballots)
    judged = [ballot for ballot in ballots if votes[ballot.pk]]
    if not judged:
        return None
    best = [as_judged(votes[ballot.pk]) for ballot in judged if ballot.was_best]
    passes = ([vote.choice == Vote.Choice.SAME for vote in votes[b.pk]] for b in judged)
    pairs = [(given[0], given[1]) for given in passes if len(given) > 1]
    return Findings(
        audit,
        len(ballots),
        len(judged),
        faulty_share([as_judged(votes[ballot.pk]) for ballot in judged]),
        len(best),
        faulty_share(best) if best else None,
        *(agreement(pairs) or (None, None)),
    )
