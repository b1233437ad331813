from urllib.parse import urlencode

import pytest

from hits.campaigns.progress import progress
from hits.marketplaces import mturk_api
from hits.models import Visit, Worker
from hits.money.approval import approve, grant_bonus
from tests.factories import LEASE
from tests.hits.crowd import GOOD, Person
from tests.hits.markets import PUBLIC_URL


def test_the_sandbox_is_the_default_and_the_form_says_that_it_closed(mturk, monkeypatch):
    campaign = mturk.draft()
    assert "AWS closed on 30 September 2026" in mturk.browser.get("/campaigns/new/").text
    monkeypatch.delenv("CORPUS_MTURK_ENDPOINT")
    assert "requester-sandbox" in mturk_api.endpoint(campaign)  # Read, and never called.


def test_each_assignment_gets_the_hit_that_was_accepted(mturk):
    campaign = mturk.launch(lines_per_hit=1)
    worker = mturk.new_worker()
    for listing in campaign.listings.order_by("-pk"):
        _, link = mturk.there.accept(worker, listing.external_id)
        person = Person(link.removeprefix(PUBLIC_URL))
        person = person.train() if "consent" in person.path else person
        assert list(person.take().questions) == [str(listing.hit.entries.get().item_id)]


def test_a_worker_who_returns_a_hit_and_accepts_it_again_gets_it_back(mturk):
    mturk.launch(wanted=1)
    first = mturk.start().take()
    del mturk.there.assignments[first.id]
    assert mturk.arrive(first.worker).take().questions == first.questions


def test_a_preview_stores_nothing_and_cannot_be_sent(mturk):
    mturk.launch()
    preview = Person(mturk.there.link(*mturk.there.hits).removeprefix(PUBLIC_URL))

    assert len(preview.questions) == len(LEASE)
    assert preview.page.css_first("fieldset[disabled]")
    assert not Worker.objects.exists()


def test_forged_ids_are_never_paid_and_give_their_seat_back(mturk):
    campaign = mturk.launch(wanted=1, approve_after_hours=0)
    link = mturk.there.link(*mturk.there.hits, "MADEUP", workerId="AFORGER")
    Person(link.removeprefix(PUBLIC_URL)).train().do_hit()
    grant_bonus(Visit.objects.get(), cents=5, reason="Thanks", key="comment")
    mturk.wait(hours=2)

    honest = mturk.work()
    mturk.wait()
    assert mturk.paid() == [(honest.worker, "reward", 60)]
    assert campaign.spent_cents == 72


@pytest.mark.parametrize("wrong", ["workerId=", "hitId=OTHER", "listing=%00", "assignmentId=a b"])
def test_a_broken_link_opens_no_visit(mturk, wrong):
    mturk.launch()
    _, link = mturk.there.accept(mturk.new_worker())
    assert Person(f"{link.removeprefix(PUBLIC_URL)}&{wrong}").response.status_code == 403
    assert not Worker.objects.exists()


def test_a_place_used_up_with_no_work_is_bought_again(mturk):
    campaign = mturk.launch(wanted=1)
    mturk.there.submit(mturk.there.accept(mturk.new_worker())[0])
    mturk.wait()
    mturk.work()
    mturk.wait(judge=True)
    assert (mturk.there.places, progress(campaign).items_done) == (2, 4)


def test_ten_seats_double_the_fee_on_the_reward_and_not_on_a_bonus(mturk):
    campaign = mturk.launch(wanted=10)
    visit = mturk.confirmed()
    approve(visit)
    grant_bonus(visit, cents=1, reason="Thanks", key="comment")
    assert list(campaign.payments.order_by("pk").values_list("fee_cents", flat=True)) == [24, 1]


def test_a_block_and_its_lifting_reach_the_marketplace(mturk):
    mturk.launch()
    person = mturk.start()
    block = f"workers/{mturk.visit_of(person).enrolment_id}/block"
    mturk.there.fail("CreateWorkerBlock", "lost")
    mturk.post(block, {"blocked": True})
    mturk.wait(seconds=1)
    assert mturk.there.blocked == {person.worker}

    mturk.post(block, {"blocked": False})
    mturk.wait()
    assert (mturk.there.blocked, mturk.there.qualified) == (set(), {person.worker})


def test_a_hit_stays_on_offer_past_its_first_lifetime(mturk):
    mturk.launch()
    mturk.wait(days=25)
    mturk.wait(days=25)
    assert mturk.there.is_on_offer


def test_a_hit_is_done_and_submitted_in_a_cross_site_frame_with_no_cookies(
    transactional_db, mturk, live_server, stand_in_server, page
):
    mturk.launch(approve_after_hours=0)
    id_, link = mturk.there.accept(worker := mturk.new_worker())
    assert "//localhost:" in live_server.url  # Another site than the stand-in's 127.0.0.1.
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    controls = ["disableThirdPartyCookieMetadata", "disableThirdPartyCookieHeuristics"]
    devtools.send(
        "Network.setCookieControls",
        dict.fromkeys(["enableThirdPartyCookieRestriction", *controls], True),
    )
    framed = (
        f"{stand_in_server.url}/?{urlencode({'src': link.replace(PUBLIC_URL, live_server.url)})}"
    )
    page.goto(framed)
    frame = page.frame_locator("iframe")

    frame.get_by_label("I have read this").check()
    probe = "document.cookie = 'probe=1; SameSite=None; Secure', document.cookie"
    assert page.frames[1].evaluate(probe) == ""
    frame.get_by_role("button", name="Go on").click()
    frame.get_by_role("button", name="Start a HIT").click()
    for number in range(len(LEASE)):
        question = frame.locator("[data-item]").nth(number)
        question.locator("textarea").fill(GOOD[question.locator(".original").inner_text()])
        question.locator("input[name^=confidence][value='4']").check()
    frame.get_by_role("button", name="Send").click()
    frame.get_by_role("button", name="Submit the HIT").wait_for()
    page.goto(framed)
    frame.get_by_role("button", name="Submit the HIT").click()
    frame.get_by_role("heading", name="HIT submitted").wait_for()

    mturk.wait()
    assert page.context.cookies() == []
    assert Visit.objects.get().external_id == id_
    assert mturk.paid() == [(worker, "reward", 60)]
