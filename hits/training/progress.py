"""A worker's way through consent and the tests."""

from django.db import transaction
from django.utils.timezone import now

from hits.models import Campaign, Enrolment
from hits.training.graders import grade
from hits.training.material import asks_to_share, training_of


def consent(
    campaign: Campaign, enrolment: Enrolment, *, to_counts: bool = False, to_sharing: bool = False
) -> None:
    """The options say what the page named, which may have been loaded before an upgrade."""
    enrolment.consented_to_counts |= to_counts
    enrolment.shares_answers |= to_sharing and asks_to_share(campaign)
    enrolment.consented_at = enrolment.consented_at or now()
    if not training_of(campaign).tests:
        enrolment.trained_at = enrolment.trained_at or now()
    enrolment.save(
        update_fields=["consented_at", "consented_to_counts", "shares_answers", "trained_at"]
    )


def attempt_test(campaign: Campaign, enrolment: Enrolment, number: int, answer: str) -> None:
    """Grade and count an attempt at the worker's next test. One sent twice in a row counts once."""
    tests = training_of(campaign).tests
    passed = not grade(*tests[number - 1], answer)
    with transaction.atomic():
        at_this_test = Enrolment.objects.filter(pk=enrolment.pk, tests_passed=number - 1)
        if not at_this_test.select_for_update(no_key=True).exists():
            return
        last = enrolment.attempts.order_by("pk").values_list("test", "text", "passed").last()
        if last != (number, answer, passed):
            enrolment.attempts.create(test=number, text=answer, passed=passed)
        if passed:
            trained_at = now() if number == len(tests) else None
            at_this_test.update(tests_passed=number, trained_at=trained_at)
