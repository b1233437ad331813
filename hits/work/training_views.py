"""Consent, the lessons and the tests."""

from django.http import HttpRequest, HttpResponse

from accounts.licence import DATA_LICENCE
from corpus_text.normalise import clean
from hits.kinds.simplify import MAX_ANSWER_CHARACTERS
from hits.marketplaces import marketplace_of
from hits.models import Campaign, Visit
from hits.training import progress
from hits.training.graders import grade
from hits.training.material import CONSENT, TEST_INSTRUCTIONS, asks_to_share, training_of
from hits.work.pages import go, show, visit_page
from hits.work.stages import SHUT_OUT, TURNED_AWAY, Stage
from hits.work.visit_views import stage_on_return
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
    """The visit's worker, while there is work for them to agree to."""
    if stage_on_return(visit) in TURNED_AWAY:
        return go("home", visit)
    if request.POST.get("agree"):
        named = {"to_counts": "counts" in request.POST, "to_sharing": "sharing" in request.POST}
        progress.consent(visit.campaign, visit.enrolment, **named)
        return go("home", visit)
    return consent_page(visit.campaign, visit=visit, declined=request.method == "POST")


@visit_page("GET")
def lessons(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The visit's worker, who may come back to them while they work."""
    if stage_on_return(visit) in (SHUT_OUT if visit.enrolment.trained_at else TURNED_AWAY):
        return go("home", visit)
    return show("lessons", visit.campaign, visit=visit, training=training_of(visit.campaign))


@visit_page("GET", "POST")
def test(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The visit's worker, after consent and until they have passed."""
    campaign, enrolment = visit.campaign, visit.enrolment
    if stage_on_return(visit) is not Stage.TRAINING:
        return go("home", visit)
    number, last = enrolment.tests_passed + 1, enrolment.attempts.order_by("pk").last()
    # Training time is paid time, so someone who has tried and cannot pass may leave with the code.
    may_stop = not marketplace_of(campaign).pays_per_hit and last is not None
    asked = training_of(campaign).tests[number - 1]
    if request.method == "GET":
        # The stored attempt says how it went, so a reload or Back cannot say anything else.
        failed = last if last and last.test == number else None
        told = {"text": failed.text, "problems": grade(*asked, failed.text)} if failed else {}
        passed = last is not None and last.passed
        return test_page(campaign, number, visit=visit, passed=passed, may_stop=may_stop, **told)
    if may_stop and "stop" in request.POST:
        end_visit(visit)
    elif request.POST.get("number") == str(number):  # Or it is a repeat of one that passed.
        keep_open(visit)
        text = clean(request.POST.get("text", ""))[:MAX_ANSWER_CHARACTERS]
        answer = asked.sentence if "simple" in request.POST else text
        progress.attempt_test(campaign, enrolment, number, answer)
    return go("test", visit)
