"""A large campaign's pages show kept counts, which must agree with counting afresh."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Role
from documents.intake.drafts import start_correction
from documents.publishing.originals import publish_document
from hits.campaigns.lifecycle import close, extend
from hits.campaigns.outcome import outcome
from hits.campaigns.progress import count_lines, progress
from hits.campaigns.watching import watch
from hits.models import Campaign
from hits.training.statistics import campaign_report, training_tables
from operations.models import Withdrawal
from operations.personal_data.workers import erase_answers
from operations.withdrawal import service
from quality import census
from quality.models import Answer, Verdict
from quality.review.appraisals import appraise
from quality.review.reports import pool_report
from quality.review.reviews import review
from quality.tasks import judge_answers
from tests.factories import api_of, client_of, make_user, run_jobs
from tests.hits.crowd import Person, make_campaign

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign(monkeypatch):
    monkeypatch.setattr(census, "LARGE", 2)
    monkeypatch.setattr(census.transaction, "on_commit", lambda call, robust=False: call())
    campaign = make_campaign()
    Person.invited(campaign).do_hit()
    run_jobs()
    assert_true_now(campaign)
    return campaign


def assert_true_now(campaign):
    campaign = Campaign.objects.get(pk=campaign.pk)
    afresh = [*training_tables(campaign), *pool_report(campaign.pool)]
    shown, report = watch(campaign), campaign_report(campaign, may_lag=True)

    assert shown == (progress(campaign), outcome(campaign, count_lines(campaign)), None)
    assert [table[:4] for table in report.tables] == [table[:4] for table in afresh]
    assert report.as_of is None
    return shown.progress


def test_the_pages_do_not_read_the_verdicts(campaign):
    browser = client_of(campaign.pool.owner)
    with CaptureQueriesContext(connection) as queries:
        for page in ("", "report/"):
            assert "counted again" not in browser.get(f"/campaigns/{campaign.pk}/{page}").text

    assert not [q for q in queries if "quality_verdict" in q["sql"] and "LIMIT 1" not in q["sql"]]


def test_a_page_says_when_it_lags_and_a_program_never_does(campaign):
    owner, path = campaign.pool.owner, f"/campaigns/{campaign.pk}/"
    Person.invited(campaign).do_hit()
    judge_answers.step()
    accepted = Verdict.objects.filter(state="accepted").count()

    for page in (path, f"{path}report/", f"/review/{campaign.pool_id}/report/"):
        assert "counted again" in client_of(owner).get(page).text
    assert api_of(owner).get(f"/api/v1{path}progress/").json()["accepted"] == accepted > 4
    assert (
        f"Accepted,{accepted},".encode()
        in client_of(owner).get(f"{path}report/?format=csv").getvalue()
    )
    run_jobs()
    assert assert_true_now(campaign).accepted == accepted


def withdraw(campaign):
    service.remove(campaign.documents.get(), is_confirmed=False)


def erase(campaign):
    erase_answers(campaign.enrolments.get().worker)


def correct(campaign):
    moderator = make_user(Role.MODERATOR)
    correction = start_correction(campaign.documents.get(), moderator)
    correction.lines.filter(number=1).update(text="The rent is due on the first day.")
    publish_document(correction)


def exclude(campaign):
    review(campaign.pool.owner, campaign.pool, [Answer.objects.earliest("pk").pk], "excluded")


def judge_by_hand(campaign):
    appraise(campaign.pool.owner, Verdict.objects.earliest("pk"), "invalid")


def want_fewer(campaign):
    extend(campaign, budget_cents=campaign.budget_cents, wanted=1, cap=1)


@pytest.mark.parametrize(
    ("change", "accepted"),
    [(withdraw, 0), (erase, 0), (correct, 4), (exclude, 3), (judge_by_hand, 4), (close, 4)],
)
def test_what_a_person_does_shows_at_once(campaign, change, accepted):
    change(campaign)
    assert assert_true_now(campaign).accepted == accepted
    run_jobs()
    assert assert_true_now(campaign).accepted == accepted


def test_asking_for_fewer_answers_shows_at_once(campaign):
    want_fewer(campaign)
    assert watch(campaign).progress.items_done == 4


def test_putting_a_document_back_shows_at_once(campaign):
    withdraw(campaign)
    run_jobs()
    assert assert_true_now(campaign).accepted == 0
    service.decide(Withdrawal.objects.get(), make_user(Role.MODERATOR), "undo")
    assert watch(campaign).progress.accepted == 4


def test_a_change_that_nobody_announced_is_found_once_someone_looks(campaign, clock):
    Verdict.objects.update(state="held")
    clock.advance(minutes=2)
    watch(campaign), campaign_report(campaign, may_lag=True)
    run_jobs()
    assert assert_true_now(campaign).held == 4
