"""What an organiser's pages say and offer, once a campaign is no longer simply running."""

import pytest
from django.db import transaction
from selectolax.lexbor import LexborHTMLParser

from hits.campaigns import lifecycle
from hits.models import Campaign, Invitation
from operations.withdrawal.service import remove
from quality.models import Answer
from quality.review.reviews import review
from tests.factories import LEASE, client_of, make_document, run_jobs
from tests.hits.checkers import written
from tests.hits.crowd import Person, make_campaign
from tests.hits.readers import Reader, make_study

pytestmark = pytest.mark.django_db


def read(campaign, tab=""):
    response = client_of(campaign.pool.owner).get(campaign.get_absolute_url() + tab)
    assert response.status_code == 200
    return " ".join(LexborHTMLParser(response.text).css_first("main").text().split())


def exclude_all(campaign):
    ids = list(Answer.objects.values_list("pk", flat=True))
    review(campaign.pool.owner, campaign.pool, ids, "excluded")


def withdraw(campaign):
    remove(campaign.documents.get(), "Copyright.")


def erase(campaign):
    withdraw(campaign)
    run_jobs()


def correct(campaign):
    make_document([*LEASE[:3], "Call us."], name="new", supersedes=campaign.documents.get())
    run_jobs()


def spend_all(campaign):
    lifecycle.extend(campaign, budget_cents=campaign.reserved_cents, wanted=2, cap=2)


def close_on_a_worker(campaign):
    lifecycle.extend(campaign, budget_cents=100_000, wanted=2, cap=2)
    lifecycle.supply(campaign)
    Person.invited(campaign).take()
    lifecycle.close(campaign)


ALL_IS_WELL = "Every line has"
CHANGES = [
    (lambda campaign: None, ALL_IS_WELL),
    (exclude_all, "4 lines have no accepted answer"),
    (exclude_all, "4 of 4 lines done, 4 with no accepted answer"),
    (lifecycle.pause, "Paused"),
    (close_on_a_worker, "Closing"),
    (lifecycle.close, "Closed"),
    (withdraw, "4 lines are no longer asked"),
    (erase, "Nothing is left to ask"),
    (correct, "1 line is no longer asked"),
    (spend_all, "more answers than the budget can buy"),
]


def test_progress_says_how_the_campaign_stands():
    campaign, _ = written(crowd=1, checking=False, cap=1)
    for change, says in CHANGES:
        with transaction.atomic():
            change(Campaign.objects.get())
            page, workers = read(campaign), read(campaign, "workers/")
            transaction.set_rollback(True)
        assert says in page
        assert (ALL_IS_WELL in page) == (says == ALL_IS_WELL), says
        assert ("Make links" in workers) == (says not in ("Closing", "Closed")), says


def test_a_closed_campaign_waits_for_no_worker_and_makes_no_link(local):
    campaign = local.launch(checking=True)
    assert "Who it waits for" in read(campaign)
    local.post("close")

    assert "Who it waits for" not in read(campaign)
    assert "a new link would give no work" in local.post("workers/invite", {"count": 1}).text
    reply = local.browser.post(campaign.get_absolute_url() + "workers/", {"count": 1})
    assert "a new link would give no work" in reply.text
    assert not Invitation.objects.exists()


def test_a_platforms_link_is_handed_out_only_while_it_lets_people_in(link):
    campaign = link.launch()
    for state in ("running", "paused", "closing", "closed"):
        Campaign.objects.update(state=state)
        is_open = link.arrive().response.status_code == 200
        assert ("Send people to this link" in read(campaign)) == is_open == (state == "running")


def test_a_study_says_when_a_passage_can_no_longer_be_read():
    study = make_study()
    Reader.invited(study.campaign).do_passage()
    remove(study.arms.get().version, "Wrong.")

    assert "2 passages are no longer asked" in read(study.campaign)


def test_the_training_cannot_be_edited_after_the_launch():
    assert "can no longer change" in read(make_campaign(), "material/")
