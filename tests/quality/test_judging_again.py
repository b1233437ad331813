"""When the checks change, and when the meaning model cannot be had."""

import os
import sys

import pytest
from django.db import connection

from hits.models import Campaign
from operations.queues import failures
from quality.judging import ModelUnavailable, signature
from quality.models import Answer, Item, Pass, Pool, Verdict, VersionCheck
from quality.pools.items import NewItem, add_items, count_shortfalls
from quality.review.reviews import review
from quality.tasks import find_outdated, judge_answers
from quality.verdicts import model_work
from tests.factories import LEASE, SIMPLE_LEASE, api_of, client_of, make_answer, run_jobs
from tests.hits.crowd import Person, make_campaign
from tests.quality.test_version_checks import checked

pytestmark = pytest.mark.django_db
REASON = "The model is not installed."


def age(**columns):
    """Make the verdicts those of older checks, whose evidence has another shape."""
    Verdict.objects.update(signature="older", evidence={"old": 1}, **columns)


@pytest.fixture
def no_model(monkeypatch, clock):
    """Call the result to bring the model back."""

    def examine(pairs):
        raise ModelUnavailable(REASON)

    def bring_back(real=model_work.examine):
        monkeypatch.setattr(model_work, "examine", real)
        clock.advance(minutes=1)

    monkeypatch.setattr(model_work, "examine", examine)
    return bring_back


def test_new_checks_reach_old_answers_and_overrule_nobody(pool, held, reviewer):
    other = make_answer(held.item, held.text.replace("50", "15"))
    run_jobs()
    age(checked="accepted", findings=[], meaning=7)
    review(reviewer, pool, [held.pk], "accepted")
    assert Verdict.objects.get(pk=other.pk).state == "accepted"  # As the old checks said.

    find_outdated.step()
    assert "0 of 4 lines done" in client_of(reviewer).get(pool.get_absolute_url()).text
    run_jobs()

    verdicts = Verdict.objects.order_by("pk")
    assert [(v.checked, v.state) for v in verdicts[1:]] == [("held", "accepted"), ("held", "held")]
    assert {(v.signature, v.meaning <= 1) for v in verdicts} == {(signature(), True)}
    assert not Pass.objects.exists()


def test_a_new_answer_is_never_ranked_against_old_scores(held):
    age(rank=1000)
    make_answer(held.item, LEASE[0].replace("shall remit", "must pay"))

    judge_answers.step()

    assert {(v.signature, v.rank < 1000) for v in Verdict.objects.all()} == {(signature(), True)}


def test_new_checks_buy_nothing_until_the_organiser_asks():
    campaign = make_campaign(wanted=1, lines_per_hit=4)
    run_jobs()
    Person.invited(campaign).do_hit()
    run_jobs()
    assert list(Item.objects.values_list("accepted", flat=True)) == [1] * 4
    Answer.objects.update(text="Pay $9 in 99 days.")  # The old checks let these through.
    age()

    def bought():
        run_jobs()
        return campaign.hits.count(), Campaign.objects.get().reserved_cents

    before = campaign.hits.count(), Campaign.objects.get().reserved_cents
    assert bought() == before
    assert not Verdict.objects.filter(state="accepted").exists()
    owner, pool = campaign.pool.owner, campaign.pool
    review(owner, pool, [Answer.objects.first().pk], "excluded")
    count_shortfalls(pool, pool.items.all())
    assert bought() == before
    assert "4 lines now have" in client_of(owner).get(pool.get_absolute_url()).text

    api_of(owner).post(f"/api/v1/pools/{pool.pk}/ask-again/")
    assert bought()[0] == before[0] + 1


@pytest.mark.parametrize("is_signed", [True, False])
def test_a_contributed_version_is_checked_again(reviewer, is_signed):
    [rewrite] = checked(("Remit $60 to us.", "Pay $6 to us."))
    rewrite.version.rewrites.update(findings=[])
    VersionCheck.objects.update(signature="older")
    if not is_signed:
        VersionCheck.objects.all().delete()
    assert "checked again: 1." in client_of(reviewer).get("/review/").text

    run_jobs()

    assert rewrite.version.rewrites.get().findings == rewrite.findings != []


def test_without_the_model_answers_wait_and_the_pages_say_why(no_model, clock):
    campaign = make_campaign()
    pool = campaign.pool
    make_answer(pool.items.get(text=LEASE[0]), SIMPLE_LEASE[0])
    ratings = Pool.objects.create(kind="rate")
    add_items(ratings, [NewItem("A line.")])
    rating = make_answer(ratings.items.get(), "", ratings={"meaning": 4})
    for _ in range(5):
        run_jobs()
        clock.advance(seconds=30)

    assert ([v.pk for v in Verdict.objects.all()], failures()) == ([rating.pk], [])
    pages = ["/review/", f"/review/{pool.pk}/", f"/review/{pool.pk}/queue/"]
    for page in [*pages, campaign.get_absolute_url()]:
        assert REASON in client_of(pool.owner).get(page).text
    assert api_of(pool.owner).get(f"/api/v1/pools/{pool.pk}/").json()["waiting"] == REASON

    no_model()
    run_jobs()
    assert pool.verdicts.get().state == "accepted"
    assert REASON not in client_of(pool.owner).get("/review/").text


def test_without_the_model_old_verdicts_stand_and_people_can_decide(pool, held, reviewer, no_model):
    age()
    run_jobs()

    review(reviewer, pool, [held.pk], "accepted")

    assert {(v.state, v.signature) for v in Verdict.objects.all()} == {("accepted", "older")}
    assert held.placements.exists() and not failures()


@pytest.mark.django_db(transaction=True)
def test_the_model_runs_outside_any_transaction_and_renews_its_lease(pool, monkeypatch, clock):
    database, real, leases = connection.cursor().db, model_work.examine, []

    def examine(pairs):
        assert not database.in_atomic_block
        leases.append(len(pairs))
        clock.advance(seconds=40)
        return real(pairs)

    def settle(*arguments):
        assert not judge_answers.step()  # Another worker finds nothing to claim.
        leases.append("held")

    monkeypatch.setattr(model_work, "examine", examine)
    monkeypatch.setattr(model_work, "PAIRS_PER_RENEWAL", 1)
    monkeypatch.setattr("quality.verdicts.examining.settle", settle)
    for item, text in zip(pool.items.order_by("pk"), SIMPLE_LEASE[:3], strict=False):
        make_answer(item, text)

    judge_answers.step()

    assert leases == [1, 1, 1, "held"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has priorities for threads")
def test_only_the_model_runs_at_low_priority(monkeypatch, settings):
    settings.JUDGING_NICENESS, usual = 1, os.nice(0)
    monkeypatch.setattr(model_work, "examine", lambda pairs: [os.nice(0)])

    assert model_work.examine_gently([("a", "b")], []) == [min(usual + 1, 19)]
    assert os.nice(0) == usual
