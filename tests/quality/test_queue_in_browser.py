import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from quality.models import Verdict
from tests.browser import sign_in
from tests.factories import LEASE, SIMPLE_LEASE, make_answer, make_pool, make_user, run_jobs


@pytest.mark.django_db(transaction=True)
def test_a_reviewer_works_through_the_queue_by_keyboard(page, live_server):
    pool = make_pool()
    for original, simple in zip(LEASE, SIMPLE_LEASE, strict=True):
        make_answer(pool.items.get(text=original), simple, confidence=1)
    run_jobs()
    sign_in(page, live_server.url, make_user("reviewer").email)
    page.goto(f"{live_server.url}/review/{pool.pk}/queue/")
    ids = list(pool.verdicts.order_by("pk").values_list("pk", flat=True))

    def states_after(keys, status):
        page.keyboard.type(keys)
        expect(page.locator("#status")).to_have_text(status)
        return list(Verdict.objects.order_by("pk").values_list("state", flat=True))

    assert Axe().run(page).violations_count == 0
    assert states_after("ae", f"Answer {ids[1]}: excluded.") == [
        "accepted",
        "excluded",
        "held",
        "held",
    ]
    assert states_after("u", f"Answer {ids[1]}: undone.") == ["accepted", "held", "held", "held"]
    page.keyboard.type("xjx")
    page.keyboard.press("Shift+E")
    assert states_after("", "2 answers: excluded.") == ["accepted", "excluded", "excluded", "held"]

    page.get_by_label("Keyboard shortcuts").uncheck()
    page.reload()
    page.locator(".answer").focus()
    page.keyboard.press("e")
    page.get_by_role("button", name="Accept", exact=True).click()
    expect(page.locator("#status")).to_have_text(f"Answer {ids[3]}: accepted.")
    assert Verdict.objects.get(pk=ids[3]).answer.reviews.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_reviewer_fixes_an_answer_and_chooses_the_best(page, live_server, pool, held):
    other = make_answer(held.item, LEASE[0].replace("shall remit", "must pay"), confidence=1)
    run_jobs()
    sign_in(page, live_server.url, make_user("reviewer").email)
    page.goto(f"{live_server.url}/review/{pool.pk}/queue/")
    status = page.locator("#status")

    page.keyboard.press("f")
    page.keyboard.press("Enter")
    expect(status).to_contain_text("Nothing was changed")
    page.locator("textarea:focus").fill(held.text.replace("50 days", "five days"))
    expect(page.locator(f"#answer-{held.pk} [name=accepted]")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(status).to_have_text(f"Answer {held.pk}: fixed.")
    made = held.fixes.get()
    expect(page.locator(f"#answer-{made.pk}")).to_contain_text("Fixed by")
    expect(page.locator(f"#answer-{other.pk}")).to_be_focused()

    page.keyboard.type("kb")
    expect(status).to_have_text(f"Answer {made.pk}: best.")
    assert Verdict.objects.get(is_best=True).pk == made.pk
    page.keyboard.press("p")
    assert Axe().run(page).violations_count == 0
    page.locator(f"#answer-{made.pk} .peers").get_by_role("button", name="Make best").click()
    expect(page.locator(f"#answer-{made.pk} header .badge")).to_have_text("Accepted")

    page.keyboard.type("uuu")
    expect(status).to_have_text(f"Answer {held.pk}: undone.")
    expect(page.locator(f"#answer-{held.pk} header .badge")).to_have_text("Held")
    expect(page.locator(f"#answer-{made.pk} header .badge")).to_have_text("Excluded")
