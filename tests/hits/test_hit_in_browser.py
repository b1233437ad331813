import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hits.models import Enrolment
from quality.models import Answer
from tests.factories import LEASE, SIMPLE_LEASE, run_jobs
from tests.hits.crowd import Person, make_campaign
from tests.hits.test_passages import SIMPLE, list_campaign

pytestmark = pytest.mark.django_db(transaction=True)


def test_on_a_phone_a_refusal_is_in_view_and_the_keyboard_alone_can_mend_it(page, live_server):
    def send_with_enter():
        with page.expect_navigation():
            page.keyboard.press("Enter")

    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(live_server.url + Person.invited(make_campaign()).take().path)
    boxes = page.get_by_label("Your simple version")
    boxes.first.focus()
    for text in [SIMPLE_LEASE[0].replace("5 days", "50 days"), "asdf qwrtz", *SIMPLE_LEASE[2:]]:
        page.keyboard.insert_text(text)
        for key in ("Tab", "Tab", "ArrowRight", "Tab", "Tab"):
            page.keyboard.press(key)
    send_with_enter()

    expect(boxes.nth(1)).to_be_focused()
    expect(page.locator(".live .error")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Not sent yet")).to_be_in_viewport(ratio=1)
    assert Axe().run(page).violations_count == 0
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(SIMPLE_LEASE[1])
    page.keyboard.press("Tab")
    send_with_enter()
    assert Answer.objects.count() == 4


def test_a_draft_survives_a_reload_and_is_forgotten_after_a_week(page, live_server):
    page.goto(live_server.url + Person.invited(make_campaign()).take().path)
    box = page.get_by_label("Your simple version").first
    box.fill("Pay the rent.")
    page.reload()
    expect(box).to_have_value("Pay the rent.")

    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 8 * 86_400)
    page.reload()
    assert page.evaluate("localStorage.length") == 0


def test_typing_outlasts_its_seat_whether_or_not_someone_else_takes_it(page, live_server, clock):
    campaign = make_campaign(LEASE[:2], lines_per_hit=1, wanted=1)
    person, box = Person.invited(campaign).take(), page.get_by_label("Your simple version")
    page.goto(live_server.url + person.path)
    box.fill("Pay the rent.")
    clock.advance(minutes=31)
    run_jobs()

    page.goto(live_server.url + person.home)
    page.get_by_role("button", name="Go back to your HIT").dblclick()
    expect(box).to_have_value("Pay the rent.")

    clock.advance(minutes=31)
    run_jobs()
    Person.invited(campaign).take()
    box.fill("Pay the rent on time.")
    box.blur()
    expect(page.get_by_text("This HIT is no longer open")).to_be_in_viewport()
    page.reload()
    expect(page.get_by_text("This HIT cannot be sent")).to_be_in_viewport()
    expect(box).to_have_value("Pay the rent on time.")


def test_a_reload_of_the_next_hit_keeps_it_and_sends_nothing(page, live_server):
    page.goto(live_server.url + Person.invited(make_campaign(lines_per_hit=1)).take().path)
    box = page.get_by_label("Your simple version")
    box.fill(SIMPLE_LEASE[0])
    page.get_by_label("Very sure").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Send and do another").dblclick()
    expect(page.get_by_role("status").first).to_contain_text("Thank you")
    box.fill("Half of an answer")

    assert page.reload().request.method == "GET"
    expect(page.locator(".original")).to_have_text(LEASE[1])
    expect(box).to_have_value("Half of an answer")
    assert Answer.objects.count() == 1


def test_on_a_phone_the_section_unfolds_and_dictation_counts_as_typing(page, live_server):
    person = Person.invited(list_campaign())
    Enrolment.objects.update(consented_to_counts=True)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(live_server.url + person.take().path)
    page.get_by_role("button", name="Read the whole section").click()
    expect(page.locator(".section")).to_contain_text("furnish a receipt")
    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    box = page.get_by_label("Your simple version")
    paste = "box => box.dispatchEvent(new ClipboardEvent('paste', {cancelable: true}))"
    assert not box.evaluate(paste)
    page.get_by_role("button", name="Turn paste on").click()
    assert box.evaluate(paste)
    # As a dictation add-on does it.
    dictate = "(box, text) => { box.value = text; box.dispatchEvent(new Event('input')); }"
    box.evaluate(dictate, SIMPLE + "xx")
    for _ in range(2):
        page.keyboard.press("Backspace")
    page.evaluate(
        """async () => { for (const value of [true, false]) {
            Object.defineProperty(document, "hidden", {value, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
            await new Promise((done) => setTimeout(done, 200));
        } }"""
    )
    page.get_by_label("Very sure").check()
    while not Answer.objects.exists():  # A warning is overruled by sending again.
        with page.expect_navigation():
            page.get_by_role("button", name="Send and stop").click()
        expect(page.locator(".error")).to_have_count(0)

    answer = Answer.objects.get()
    assert (answer.text, answer.corrections) == (SIMPLE, 1)
    assert answer.typed >= len(SIMPLE) and answer.first_key_seconds and answer.away_seconds
