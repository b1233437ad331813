"""The loop of writing, checking and mending, through the workers' pages."""

import json
from functools import partial

import pytest

from accounts.models import Role
from documents.models import Document, Rewrite
from hits.campaigns import lifecycle
from hits.campaigns.progress import progress
from hits.checking.practice import PRACTICE
from hits.checking.practice import SECONDS as PRACTICE_SECONDS
from hits.models import Assignment, Visit
from hits.money.approval import approve_all_soon
from hits.money.estimates import estimate, hit_seconds
from hits.money.restoring import freeze_after_restore
from hits.tasks import supply_hits
from quality.judging import Rules
from quality.models import Answer, Ballot, Item, Pool, Verdict, Vote
from quality.pools.items import NewItem
from quality.review.reviews import review
from tests.factories import LEASE, SIMPLE_LEASE, client_of, make_document, make_user, run_jobs
from tests.forms import defaults_of
from tests.hits.checkers import (
    against,
    cards,
    check,
    faulting,
    filled,
    known_truth,
    passing,
    rows,
    until_done,
    written,
)
from tests.hits.crowd import GOOD, Person, make_campaign, make_draft
from tests.hits.together import together

pytestmark = pytest.mark.django_db
# A wrong ordinary word, which the machine lets through.
WRONG = "The tenant must tell the landlord right away if a fire is found."
WITH_WRONG = GOOD | {LEASE[3]: WRONG}


def test_peers_confirm_each_line_and_the_pairs_say_so():
    campaign, (writer, *others) = written()
    assert progress(campaign).items_done == 0
    assert check(writer) is None

    until_done(others)

    assert progress(campaign).items_done == 4
    assert [pair["simplified"] for pair in rows("pairs", checked_by=["peers"])] == SIMPLE_LEASE
    assert rows("pairs", checked_by=["machine"]) == []
    version = Rewrite.objects.filter(version__is_selection=False).first().version
    page = client_of(campaign.pool.owner).get(version.get_absolute_url(), {"operation": "peers"})
    assert page.text.count('small">Checked by peers') == 4


def test_known_questions_are_mixed_in_and_reach_no_export():
    _, (_, checker, _) = written(lines=LEASE)
    planted = [
        card.texts[0]
        for card in cards(checker.take())
        if card.id not in PRACTICE and known_truth(card) is False
    ]
    check(checker)

    assert planted
    everything = json.dumps([rows(table) for table in ("pairs", "answers", "votes")])
    assert not any(text in everything for text in planted)
    assert len(rows("votes")) == 4 < Vote.objects.count()


def test_the_first_hit_trains_and_a_no_needs_marked_words():
    _, (_, checker, _) = written()
    data = filled(checker.take(), lambda card: {"choice": "different"})

    checker.post(data | {"choice-p2": "same"})

    assert PRACTICE["p2"].why in checker.text
    assert "Mark at least one word" in checker.text
    assert not Vote.objects.filter(state="given").exists()


def test_a_marked_fault_is_mended_by_another_and_checked_again():
    campaign, people = written(WITH_WRONG.get, crowd=6)
    Ballot.objects.update(meaning=0.9)

    def reply(card):
        return {"text": SIMPLE_LEASE[3]} if card.form == "mend" else against(WRONG, 10)(card)

    asked = until_done(people, reply)

    mended = Answer.objects.get(mends__text=WRONG)
    assert [card.texts for card in asked if card.form == "mend"] == [[WRONG]]
    assert (mended.mends.verdict.state, mended.mends.verdict.checked_by) == ("excluded", "peers")
    assert (mended.verdict.is_best, mended.verdict.checked_by) == (True, "peers")
    voters = set(
        Vote.objects.filter(ballot__answer=mended, ballot__kind="check").values_list(
            "voter", flat=True
        )
    )
    assert voters.isdisjoint({mended.author_id, mended.mends.author_id})
    assert ["fire"] in [vote["added"] for vote in rows("votes")]
    assert campaign.hits.filter(is_checking=False).count() == 1  # No new answer was bought.


def test_whoever_saw_an_answer_is_not_asked_to_write_that_line():
    campaign, people = written(WITH_WRONG.get, crowd=4)
    Ballot.objects.update(meaning=0.9)
    until_done(people, against(WRONG, 1, 10))
    run_jobs()

    saw = [p for p in people[1:] if p.enrolment.author.votes.filter(seen__text=LEASE[3]).exists()]
    assert len(saw) > 1
    assert not any(person.take().questions for person in saw)
    assert progress(campaign).checking["for_newcomers"] == 1
    assert list(Person.invited(campaign).take().questions.values()) == [LEASE[3]]


def test_nobody_is_shown_an_answer_to_a_line_that_they_may_still_write():
    _, (_, skipper, _) = written(wanted=2)
    skipper.take().post({"skip": ""})
    assert not skipper.questions


def test_a_bold_answer_that_the_machine_holds_is_rescued_and_is_best():
    bold = "Found a leak? Tell the owner right away."
    campaign, people = written(
        lines=LEASE[3:], crowd=5, wanted=2, rules=Rules(min_meaning=0.999, check_time=False)
    )
    people[1].do_hit(lambda line: bold)
    run_jobs()
    assert Verdict.objects.get(answer__text=bold).state == "held"

    until_done(people)

    assert rows("pairs", checked_by=["peers"])[0]["simplified"] == bold
    assert progress(campaign).items_done == 1


def test_a_crowd_of_two_goes_on_and_a_reviewer_stands_in():
    campaign, (first, second) = written(crowd=2, wanted=3)
    second.do_hit(WITH_WRONG.get)
    run_jobs()
    Ballot.objects.update(meaning=0.5)
    until_done([first, second])

    waits, organiser = progress(campaign).checking, client_of(campaign.pool.owner)
    assert waits["for_newcomers"] == waits["for_checkers"] == 4
    assert "None of your workers may take 4" in organiser.get(campaign.get_absolute_url()).text
    queue = organiser.get(f"/review/{campaign.pool_id}/queue/?verdict=any&waiting=checkers")
    ids = [card.verdict.pk for card in queue.context["cards"]]
    review(campaign.pool.owner, campaign.pool, ids, "accepted")
    assert progress(campaign).items_done == 4
    assert len(rows("pairs", checked_by=["reviewer"])) == 4


def test_a_reviewers_decision_outlasts_votes_that_were_on_their_way():
    campaign, (_, checker, _) = written()
    checker.take()
    ids = list(Answer.objects.values_list("pk", flat=True))
    review(campaign.pool.owner, campaign.pool, ids[:2], "excluded")
    review(campaign.pool.owner, campaign.pool, ids[2:], "accepted")
    Ballot.objects.update(meaning=0.01)

    check(checker, lambda card: passing(card) if card.original in LEASE[:2] else faulting())

    states = Verdict.objects.order_by("pk").values_list("state", "checked_by")
    assert list(states) == [("excluded", "reviewer")] * 2 + [("accepted", "reviewer")] * 2


def test_someone_who_always_agrees_confirms_nothing_is_paid_and_checks_no_more():
    campaign, (_, lazy, _) = written()
    check(lazy, careful=False)

    assert progress(campaign).items_done == 0
    assert check(lazy) is None
    assert lazy.enrolment.visits.filter(state=Visit.State.SUBMITTED).count() == 1


def test_a_double_click_votes_and_is_paid_once():
    _, (_, checker, _) = written()
    path, data = checker.take().path, filled(checker)
    checker.post(data, path)
    before = list(Vote.objects.values())

    checker.post(
        {name: "ungrammatical" if value == "same" else value for name, value in data.items()}, path
    )

    assert list(Vote.objects.values()) == before
    assert checker.enrolment.visits.filter(state=Visit.State.SUBMITTED).count() == 1


def test_a_lapsed_seat_frees_its_questions_and_cannot_be_paid_beside_a_new_one(clock):
    _, (_, slow, _) = written()
    path, data = slow.take().path, filled(slow)
    clock.advance(minutes=31)
    run_jobs()
    assert Ballot.objects.waiting().count() == 4

    assert len(check(slow.open(slow.home))) == 4
    slow.post(data, path)

    assert slow.enrolment.assignments.filter(state=Assignment.State.SUBMITTED).count() == 1


@pytest.mark.parametrize(
    "stop", [lifecycle.pause, lifecycle.close, lambda _: freeze_after_restore()]
)
def test_a_stopped_campaign_promises_no_more_checking(stop):
    campaign = make_campaign(checking=True, wanted=1)
    checker = Person.invited(campaign)
    Person.invited(campaign).do_hit()
    stop(campaign)
    run_jobs()

    assert check(checker) is None
    assert not campaign.hits.filter(is_checking=True).exists()


def test_checking_waits_for_money_and_says_so():
    campaign, (_, checker, _) = written(budget_cents=120)
    check(checker, lambda card: faulting())
    run_jobs()
    campaign.refresh_from_db()

    assert campaign.reserved_cents == 120
    assert "budget" in " ".join(progress(campaign).stuck)
    assert check(Person.invited(campaign)) is None


def test_judging_again_buys_no_votes():
    campaign, people = written()
    until_done(people)
    Verdict.objects.update(signature="old", meaning=0)
    run_jobs()

    assert progress(campaign).items_done == 4
    assert not Ballot.objects.filter(is_open=True).exists()


def test_every_marketplace_pays_for_checking_from_the_budget(market):
    campaign = market.launch(checking=True, wanted=1)
    market.work()
    market.confirm()
    for _ in range(6):
        market.wait(judge=True)
        market.wait()
        if progress(campaign).items_done == 4:
            break
        person = market.start()
        assert check(person)
        market.submit(person)
        market.confirm()
    approve_all_soon(campaign)
    market.wait()
    market.wait()

    assert progress(campaign).items_done == 4
    done = Assignment.objects.filter(state=Assignment.State.SUBMITTED)
    assert len(market.paid()) == done.count() > 1
    market.check_books()
    assert campaign.spent_cents <= estimate(campaign).suggested_budget_cents


@pytest.mark.parametrize("name", ["link", "prolific"])
def test_one_visit_holds_both_kinds_of_work(name, request):
    market = request.getfixturevalue(name)
    market.launch(checking=True, wanted=2, hits_per_visit=2)
    market.start().do_hit()
    person = market.start().do_hit(lambda line: line)
    market.wait(judge=True, seconds=5)

    assert check(person)
    kinds = market.visit_of(person).assignments.order_by("pk").values_list("hit__is_checking")
    assert list(kinds) == [(False,), (True,)]


@pytest.mark.django_db(transaction=True)
def test_checkers_who_come_at_once_share_no_question_and_stay_in_the_budget():
    lines = [LEASE[0].replace("5", str(days)) for days in range(10, 50)]
    campaign = make_campaign(lines, checking=True, wanted=1, lines_per_hit=4, budget_cents=60 * 18)
    writer = Person.invited(campaign)
    for _ in range(10):
        writer.do_hit(lambda line: line.replace("shall remit", "must pay"))
    run_jobs()
    people = [Person.invited(campaign) for _ in range(6)]

    for _ in range(3):
        together([*(partial(check, person) for person in people), supply_hits.step])

    campaign.refresh_from_db()
    submitted = Assignment.objects.filter(state=Assignment.State.SUBMITTED)
    assert 60 * 13 < 60 * submitted.count() <= campaign.reserved_cents <= 60 * 18
    assert not Vote.objects.exclude(state="given").exists()
    assert progress(campaign).items_done > 10


def test_whoever_saw_an_answer_does_not_write_that_line_in_another_campaign():
    first, _ = written(crowd=1)
    # One passage holds the lines that the first campaign asks one by one.
    passage = NewItem(" ".join(LEASE[:2]), Document.objects.get().lines.get(number=1).pk, span=2)
    others = [make_campaign(items=[one], checking=True) for one in (passage, NewItem(LEASE[0]))]
    unrelated = make_campaign(items=[NewItem("Remit the fee.")])

    busy = Person.invited(others[0], "Bo").take()
    assert {card.original for card in check(Person.invited(first, "Bo"))} == set(LEASE[2:])
    assert busy.questions
    assert check(Person.invited(first, "Ann"))

    assert not any(Person.invited(other, "Ann").take().questions for other in others)
    assert progress(others[1]).checking["for_newcomers"] == 1
    assert Person.invited(unrelated, "Ann").take().questions


def test_a_hit_of_long_passages_holds_no_more_than_is_paid_for():
    campaign, (_, checker, _) = written()
    for item in campaign.pool.items.all():
        Item.objects.filter(pk=item.pk).update(text=f"{item.text} " * (600 // len(item.text)))
    campaign.pool.ballots.update(seconds=45)

    checker.take()

    dealt = Ballot.objects.filter(votes__state="asked")
    assert sum(ballot.seconds for ballot in dealt) + PRACTICE_SECONDS <= hit_seconds(campaign)
    assert {ballot.kind for ballot in dealt} == {"check", "known"}


def test_a_lapsed_seat_can_be_taken_again_when_the_budget_has_room_for_no_other(clock):
    _, (_, slow) = written(crowd=2, budget_cents=120)
    slow.take()
    clock.advance(minutes=31)
    run_jobs()

    assert len(check(slow.open(slow.home))) == 4


def test_the_estimate_includes_checking():
    document = make_document()
    off, on = (
        estimate(make_draft(documents=[document], wanted=1, cap=1, checking=c))
        for c in (False, True)
    )
    assert off.checking_cents == 0 < on.checking_cents == on.expected_cents - off.expected_cents
    assert on.least_cents > off.least_cents


def test_the_papers_preset_turns_checking_off():
    organiser = client_of(make_user(Role.ORGANISER))
    form = defaults_of(organiser.get("/campaigns/new/")) | {"name": "A", "sample_size": 5}
    for preset in ("accepted", "paper"):
        organiser.post("/campaigns/new/", form | {"preset": preset})
    assert list(Pool.objects.order_by("pk").values_list("checking", flat=True)) == [True, False]
