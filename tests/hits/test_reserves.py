"""Money is set aside for the work that can still be paid for, and no more."""

import pytest

from hits.campaigns.withdrawals import withdraw_items
from hits.money.budget import visit_cost_cents
from operations.withdrawal.service import remove
from tests.hits.markets import REASON


def reserved_visits(market):
    for _ in range(3):
        market.wait()
    return market.campaign.reserved_cents / visit_cost_cents(market.campaign)


def ask_for(market, answers):
    reply = market.post("extend", {"budget_cents": 100_000, "wanted": answers, "cap": answers})
    assert reply.status_code == 200


@pytest.fixture(params=["local", "link", "mturk"])
def flexible(request, db):
    """A marketplace where what is on offer can fall. A Prolific study's places cannot."""
    return request.getfixturevalue(request.param)


def test_asking_for_fewer_answers_takes_the_spare_seats_off_sale(flexible):
    campaign = flexible.launch(wanted=5, cap=5)
    flexible.confirmed()
    ask_for(flexible, 2)
    flexible.wait(judge=True)
    assert reserved_visits(flexible) == 2

    flexible.confirmed()
    flexible.wait(judge=True)
    assert sum(hit.seats - hit.taken for hit in campaign.hits.all()) == 0
    assert set(campaign.pool.items.values_list("quota", "judged", "shortfall")) == {(2, 2, 0)}


def test_a_seat_that_is_given_up_after_the_number_fell_is_not_sold_again(local):
    local.launch(wanted=2, cap=2)
    leaver, stayer = local.start().take(), local.start().take()
    ask_for(local, 1)
    leaver.post({"skip": ""})

    assert not local.start().take().questions
    assert "We have saved your answers" in stayer.send().text
    assert reserved_visits(local) == 1


def test_the_budget_can_fall_along_with_the_answers(local):
    local.launch(wanted=3)
    assert local.post("extend", {"budget_cents": 60, "wanted": 1}).status_code == 200


def test_a_refusal_frees_its_money(flexible):
    flexible.launch(wanted=2, cap=2)
    flexible.post(f"visits/{flexible.confirmed().pk}/refuse", {"reason": REASON})
    assert reserved_visits(flexible) == 1


def test_a_refusal_after_the_close_frees_its_money(market):
    market.launch(wanted=3, cap=3)
    visit, _ = market.several_confirmed(2)
    market.post("close")
    assert reserved_visits(market) == 2
    market.post(f"visits/{visit.pk}/refuse", {"reason": REASON})
    assert reserved_visits(market) == 1


def test_a_takedown_frees_the_money_of_untaken_seats_and_keeps_what_is_owed(flexible):
    campaign = flexible.launch(wanted=3)
    flexible.confirmed()
    remove(campaign.documents.get(), "Copyright")
    flexible.wait(judge=True)
    assert reserved_visits(flexible) == 1


def test_lines_that_are_put_back_after_their_seats_were_closed_are_asked_again(local):
    campaign = local.launch(wanted=2)
    withdraw_items(campaign.pool.items.all())
    assert reserved_visits(local) == 2
    assert local.start().take().questions
