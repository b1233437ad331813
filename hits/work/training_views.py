"""Consent, the lessons and the tests."""

from django.http import HttpRequest, HttpResponse

from accounts.licence import DATA_LICENCE
from corpus_text.normalise import clean
from hits.kinds.simplify import MAX_ANSWER_CHARACTERS
from hits.marketplaces import marketplace_of
from hits.models import Campaign, Visit
from hits.training import progress
from hits.training.material import CONSENT, TEST_INSTRUCTIONS, asks_to_share, training_of
from hits.work.pages import go, show, visit_page
from hits.work.visits import end_visit, keep_open


def consent_page(campaign: Campaign, **context: object) -> HttpResponse:
    text = campaign.consent or CONSENT
    context["asks_to_share"] = asks_to_share(campaign)
    return show("consent", campaign, 200, text=text, licence=DATA_LICENCE, **context)


def test_page(campaign: Campaign, number: int, **context: object) -> HttpResponse:
    tests = training_of(campaign).tests
    test = tests[number - 1]
    context |= {"test": test, "instruction": TEST_INSTRUCTIONS[test.kind], "count": len(tests)}
    return show("test", campaign, 200, number=number, **context)


@visit_page("GET", "POST")
def consent(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The visit's worker."""
    if request.POST.get("agree"):
        named = {"to_counts": "counts" in request.POST, "to_sharing": "sharing" in request.POST}
        progress.consent(visit.campaign, visit.enrolment, **named)
        return go("home", visit)
    return consent_page(visit.campaign, visit=visit, declined=request.method == "POST")


@visit_page("GET")
def lessons(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The visit's worker, who may come back to them at any time."""
    return show("lessons", visit.campaign, visit=visit, training=training_of(visit.campaign))


@visit_page("GET", "POST")
def test(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The visit's worker, after consent and until they have passed."""
    campaign, enrolment = visit.campaign, visit.enrolment
    if enrolment.blocked_at:
        return show("closed", campaign, 403)
    if enrolment.trained_at or not enrolment.consented_at:
        return go("home", visit)
    number = enrolment.tests_passed + 1
    # Training time is paid time, so someone who has tried and cannot pass may leave with the code.
    may_stop = not marketplace_of(campaign).pays_per_hit and enrolment.attempts.exists()
    if request.method == "GET":
        passed = "passed" in request.GET
        return test_page(campaign, number, visit=visit, passed=passed, may_stop=may_stop)
    if may_stop and "stop" in request.POST:
        end_visit(visit)
        return go("home", visit)
    if request.POST.get("number") != str(number):  # A repeat of an attempt that passed.
        return go("test", visit)
    keep_open(visit)
    text = clean(request.POST.get("text", ""))[:MAX_ANSWER_CHARACTERS]
    simple = "simple" in request.POST
    answer = training_of(campaign).tests[number - 1].sentence if simple else text
    if problems := progress.attempt_test(campaign, enrolment, number, answer):
        entered = {"problems": problems, "text": text, "simple": simple}
        may_stop = not marketplace_of(campaign).pays_per_hit
        return test_page(campaign, number, visit=visit, may_stop=may_stop, **entered)
    return go("test", visit, query="?passed")
