import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hits.campaigns.progress import progress
from hits.checking.practice import PRACTICE
from hits.checking.questions import CHOICES
from quality.audits.drawing import start_audit
from quality.audits.results import audit_findings
from quality.models import Answer
from tests.factories import LEASE, SIMPLE_LEASE, run_jobs
from tests.hits.checkers import Card, known_truth
from tests.hits.crowd import Person, make_campaign

pytestmark = pytest.mark.django_db(transaction=True)
PHONE = {"width": 360, "height": 640}
LINE, RIGHT = LEASE[3], SIMPLE_LEASE[3]
WRONG = RIGHT.replace("leak", "fire")


def look_at(page, name):
    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    if folder := os.environ.get("CORPUS_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)


def answer(card):
    """As a careful worker would, by keyboard."""
    key = card.get_attribute("data-item")
    if card.locator("textarea").count():
        card.locator("textarea").fill(RIGHT)
        return
    if key in PRACTICE:
        choice = PRACTICE[key].right
    elif (is_sound := known_truth(Card(key, "", "", []))) is not None:
        choice = "same" if is_sound else "different"
    else:
        choice = "different" if card.locator(".rewrite").inner_text() == WRONG else "same"
    expect(card.locator(".marks")).to_be_hidden()
    card.get_by_label(CHOICES[choice], exact=True).press("Space")
    if choice == "different":
        fire = card.get_by_label("fire")
        (fire if fire.count() else card.get_by_role("checkbox").first).press("Space")


def test_on_a_phone_a_line_is_written_checked_mended_and_audited(browser, page, live_server):
    campaign = make_campaign([LINE], checking=True, wanted=1)
    unscripted = browser.new_context(java_script_enabled=False, viewport=PHONE).new_page()
    page.set_viewport_size(PHONE)

    def start(tab):
        tab.goto(live_server.url + Person.invited(campaign).path)
        tab.get_by_role("button", name="Start a HIT").click()

    def send(tab):
        tab.get_by_role("button", name="Send and stop").press("Enter")
        expect(tab.get_by_text("We have saved your answers.")).to_be_visible()
        run_jobs()

    def check(tab, name=None):
        start(tab)
        expect(tab.get_by_role("heading", name="Check the new texts")).to_be_visible()
        for card in tab.locator(".question").all():
            answer(card)
        if name:
            look_at(tab, name)
        send(tab)

    start(page)
    page.get_by_label("Your simple version").fill(WRONG)
    page.get_by_label("Very sure").check()
    send(page)
    campaign.pool.ballots.update(meaning=0.01)  # One vote against it is then enough.
    check(page, "check")
    check(page, "mend")
    campaign.pool.ballots.filter(is_open=True).update(meaning=0.8)
    check(page)
    check(unscripted)
    assert progress(campaign).items_done == 1
    assert Answer.objects.get(verdict__is_best=True, verdict__checked_by="peers").text == RIGHT

    start_audit(campaign.pool.owner, campaign.pool, 100)
    check(page)
    check(unscripted)
    found = audit_findings(campaign.pool)
    assert (found.judged, found.agreement) == (1, 1)
