"""The personal data of a crowd worker."""

from typing import Any

from django.db import transaction
from django.utils.timezone import now

from corpus_text.errors import InputError
from hits.marketplaces.syncing import erased_id
from hits.models import Assignment, Invitation, Listing, Payment, TrainingAttempt, Visit, Worker
from hits.models.campaigns import new_token
from hits.work.visits import abandon
from operations.personal_data.records import records
from operations.purging import purge_answers
from quality.models import Answer, Author, Verdict

ANSWERS_PER_BATCH = 200
SETTLED = [Payment.State.PAID, Payment.State.CANCELLED]


def find_worker(external_id: str, marketplace: str = "") -> Worker:
    on = {"marketplace": marketplace} if marketplace else {}
    workers = list(Worker.objects.filter(external_id=external_id, **on))
    if not workers:
        raise InputError(f"No worker has the id {external_id}. For an invited one, give the name.")
    if len(workers) > 1:
        names = ", ".join(sorted(worker.marketplace for worker in workers))
        raise InputError(f"{external_id} is known on several marketplaces. Name one of: {names}.")
    return workers[0]


def worker_data(worker: Worker) -> dict[str, Any]:
    own = {"enrolment__worker": worker}
    answers = Answer.objects.filter(author__enrolment__worker=worker)
    verdicts = Verdict.objects.filter(answer__in=answers)
    return {
        "worker": records(Worker.objects.filter(pk=worker.pk))[0],
        "enrolments": records(worker.enrolments.all()),
        "pseudonyms": records(Author.objects.filter(**own)),
        "training_attempts": records(TrainingAttempt.objects.filter(**own)),
        "visits": records(Visit.objects.filter(**own)),
        "assignments": records(Assignment.objects.filter(**own)),
        "answers": records(answers),
        "verdicts": list(verdicts.order_by("pk").values("answer_id", "state", "findings")),
        "payments": records(Payment.objects.filter(visit__enrolment__worker=worker)),
    }


@transaction.atomic
def erase_worker(worker: Worker, with_answers: bool) -> None:
    """Cut every tie to the person. Payments keep their amounts, and answers their pseudonym."""
    own = {"enrolment__worker": worker}
    worker.enrolments.filter(blocked_at=None).update(blocked_at=now())
    visits = list(Visit.objects.select_for_update(no_key=True, of=["self"]).filter(**own))
    payments = Payment.objects.filter(visit__enrolment__worker=worker)
    owed = payments.filter(cents__gt=0).exclude(state__in=SETTLED)
    if any(map(_awaits_pay, visits)) or owed.exists():
        raise InputError(
            "This worker has work or payments that are not settled, and could not be paid "
            "without their id. Approve and pay their work first."
        )
    if Listing.objects.filter(visits__enrolment__worker=worker, due_at__isnull=False).exists():
        # It would report their work again, as that of someone new who must be paid.
        raise InputError("A marketplace still lists this worker's work. Close its campaign first.")
    # The marketplace would not know the new id, and its error messages may quote the old one.
    worker.enrolments.update(due_at=None, error="")
    for visit in visits:
        abandon(visit)
        Visit.objects.filter(pk=visit.pk).update(
            external_id=erased_id(visit), token=new_token(), details={}, error=""
        )
    Invitation.objects.filter(**own).delete()
    TrainingAttempt.objects.filter(**own).update(text="")
    Assignment.objects.filter(**own).update(comment="")
    payments.update(reason="", error="")
    answers = Answer.objects.filter(author__enrolment__worker=worker).values_list("pk", flat=True)
    while with_answers and (ids := list(answers[:ANSWERS_PER_BATCH])):
        purge_answers(ids)
    Worker.objects.filter(pk=worker.pk).update(external_id=f"erased-{new_token()}")


def _awaits_pay(visit: Visit) -> bool:
    if visit.state == Visit.State.OPEN:
        return visit.hits_done > 0
    return visit.state in (Visit.State.FINISHED, Visit.State.SUBMITTED)
