"""Finding and erasing a crowd worker."""

from django.db.models import Min, Q
from django.utils.timezone import now

from corpus_text.errors import InputError
from hits.marketplaces.syncing import erased_id
from hits.models import Listing, Payment, Visit, Worker
from hits.models.campaigns import new_token
from hits.work.visits import abandon
from jobs.removals import note_erased_payments, note_removals
from operations.personal_data.holdings import ANSWERS, AUTHORS, PAYMENTS, VISITS, VOTES
from operations.purging import purge, purge_answers
from quality.census import discard_counts
from releases.models import Release
from releases.withdrawal import withdraw_release

ANSWERS_PER_BATCH = 200
REASON = "It held answers that their author has had erased."
SETTLED = [Payment.State.PAID, Payment.State.CANCELLED]


def find(external_id: str, marketplace: str = "") -> Worker:
    on = {"marketplace": marketplace} if marketplace else {}
    workers = list(Worker.objects.filter(external_id=external_id, **on))
    if not workers:
        raise InputError(f"No worker has the id {external_id}. For an invited one, give the name.")
    if len(workers) > 1:
        names = ", ".join(sorted(worker.marketplace for worker in workers))
        raise InputError(f"{external_id} is known on several marketplaces. Name one of: {names}.")
    return workers[0]


def check_may_go(worker: Worker) -> None:
    _block(worker)  # First, so that they start nothing new while we look.
    visits = list(VISITS.rows(worker).select_for_update(no_key=True, of=["self"]))
    owed = PAYMENTS.rows(worker).filter(cents__gt=0).exclude(state__in=SETTLED)
    if any(map(_awaits_pay, visits)) or owed.exists():
        raise InputError(
            "This worker has work or payments that are not settled, and could not be paid "
            "without their id. Approve and pay their work first."
        )
    if Listing.objects.filter(visits__enrolment__worker=worker, due_at__isnull=False).exists():
        # It would report their work again, as that of someone new who must be paid.
        raise InputError("A marketplace still lists this worker's work. Close its campaign first.")


def pull_releases(worker: Worker) -> list[str]:
    """Withdraw those that may hold the worker's answers, and return their names."""
    # An answer that people have decided on may have been in a version before that.
    used = ANSWERS.rows(worker).filter(
        Q(placements__isnull=False) | Q(reviews__isnull=False) | Q(verdict__checked_by="peers")
    )
    worker.enrolments.update(shares_answers=False)  # Which also stops one that is being built.
    holding = Release.objects.holding(enrolments__worker=worker)
    names = [release.name for release in holding if withdraw_release(release, REASON)]
    for pool, first in used.values_list("item__pool").annotate(Min("created_at")):
        holding = Release.objects.holding(versions__crowd__pool=pool).filter(created_at__gte=first)
        names += [release.name for release in holding if withdraw_release(release, REASON)]
    return names


def erase_answers(worker: Worker) -> None:
    while ids := list(ANSWERS.rows(worker).values_list("pk", flat=True)[:ANSWERS_PER_BATCH]):
        purge_answers(ids)
    note_removals("erased_vote", VOTES.rows(worker))
    purge(VOTES.rows(worker))  # What they decided stands, or a faulty answer would come back.
    discard_counts(set(AUTHORS.rows(worker).values_list("pool", flat=True)))


def cut_ties(worker: Worker) -> None:
    """A visit keeps its token, by which a restore knows its payments. Its link stops working."""
    note_removals("worker", AUTHORS.rows(worker))  # A worker's own row has only their id.
    note_erased_payments(PAYMENTS.rows(worker).values_list("token", flat=True))
    _block(worker)
    for visit in VISITS.rows(worker):
        if not _awaits_pay(visit):  # One from a backup may, until its campaign is reconciled.
            abandon(visit)
        Visit.objects.filter(pk=visit.pk).update(external_id=erased_id(visit))
    Worker.objects.filter(pk=worker.pk).update(external_id=f"erased-{new_token()}")


def _block(worker: Worker) -> None:
    worker.enrolments.filter(blocked_at=None).update(blocked_at=now())


def _awaits_pay(visit: Visit) -> bool:
    if visit.state == Visit.State.OPEN:
        return visit.hits_done > 0
    return visit.state in (Visit.State.FINISHED, Visit.State.SUBMITTED)
