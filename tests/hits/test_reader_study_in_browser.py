import pytest
from playwright.sync_api import expect

from accounts.models import Role
from corpus_text.lines import Kind, TextLine
from hits.campaigns.lifecycle import close
from hits.models import Campaign
from tests.browser import sign_in
from tests.factories import LEASE, SIMPLE_LEASE, make_document, make_user, run_jobs
from tests.hits.readers import Reader
from tests.hits.test_checking_in_browser import PHONE, look_at
from tests.releases.corpus import add_version

pytestmark = pytest.mark.django_db(transaction=True)
TABLE = (
    b"first_line,last_line,question,right,wrong_1,wrong_2\n"
    b"4,5,When does the deposit come back?,In 21 days,In a week,In two months\n"
)
RIGHT = {"How late may the rent be?": "5 days", "When does the deposit come back?": "In 21 days"}


def test_a_reader_study_runs_from_questions_to_chart(browser, page, live_server, clock):
    lines = [TextLine(line, paragraph=1 + n // 2) for n, line in enumerate(LEASE)]
    document = make_document([TextLine("Rent", Kind.HEADING, 1), *lines])
    version = add_version(document, [None, *SIMPLE_LEASE], title="Plain words")
    run_jobs()
    page.set_viewport_size(PHONE)
    sign_in(page, live_server.url, make_user(Role.ORGANISER).email)

    def press(name, tab=page, role="button"):
        tab.get_by_role(role, name=name).click()
        tab.wait_for_load_state()

    page.goto(f"{live_server.url}/campaigns/")
    press("New reader study", role="link")
    page.get_by_label("Lease").check()
    press("Choose their versions")
    page.get_by_label("Name", exact=True).fill("Lease readers")
    page.get_by_label("Readers for each passage").fill("6")
    page.get_by_role("checkbox", name="Plain words").check()
    press("Create the draft")
    press("Choose from Lease", role="link")
    expect(page.get_by_text("Plain words covers 2 of 3")).to_be_visible()
    page.get_by_label("Lines 1 to 3").check()
    press("Add the ticked passages")
    draft = page.get_by_role("region", name="Question 1")
    expect(draft.get_by_label("Right answer")).to_have_value("5 days")
    draft.get_by_label("Ask this question").check()
    draft.get_by_role("textbox", name="Question").fill("How late may the rent be?")
    look_at(page, "study-questions")
    press("Save the questions")
    table = {"name": "questions.csv", "mimeType": "text/csv", "buffer": TABLE}
    page.get_by_label("Table of questions").set_input_files(table)
    press("Upload")
    press("See the cost and launch", role="link")
    expect(page.get_by_text("too small to be likely to detect")).to_be_visible()
    page.get_by_label("I have read the preview").check()
    press("Launch the campaign")
    expect(page.get_by_text("The campaign is running.")).to_be_visible()

    campaign = Campaign.objects.get()
    unscripted = browser.new_context(java_script_enabled=False, viewport=PHONE).new_page()
    for tab in (page, unscripted):
        tab.goto(live_server.url + Reader.invited(campaign, trained=False).path)
        tab.get_by_label("I have read this and I agree").check()
        press("Go on", tab)
        press("Start a HIT", tab)
        for right in RIGHT.values():
            expect(tab.get_by_role("heading", name="Read this text")).to_be_visible()
            if is_pictured := tab is page and right == "5 days":
                look_at(page, "study-passage")
            clock.advance(seconds=15)
            press("I have read it", tab)
            expect(tab.get_by_label("The text does not say")).to_be_visible()
            tab.get_by_text(next(iter(RIGHT) if right == "5 days" else reversed(RIGHT))).wait_for()
            tab.get_by_label(right, exact=True).press("Space")
            if is_pictured:
                look_at(page, "study-answers")
            press("Send and do another", tab)
        expect(tab.get_by_text("There is no work for you")).to_be_visible()

    def misled(question, passage):
        return "In a week" if "give back" in passage else RIGHT[question]

    for seconds in range(10, 14):
        reader = Reader.invited(campaign)
        while reader.take().passage:
            clock.advance(seconds=seconds + 8 * ("shall" in reader.passage))
            reader.answer(misled)

    page.goto(live_server.url + campaign.get_absolute_url())
    page.get_by_role("navigation", name="Campaign").get_by_text("Results").click()
    chart = page.get_by_role("table", name="Answers that were right")
    expect(chart.get_by_role("row", name="Original")).to_contain_text("100.0%")
    expect(chart.get_by_role("row", name="Plain words")).to_contain_text("66.7%")
    original, plain = (dot.bounding_box()["x"] for dot in chart.locator("circle").all())
    assert original > plain
    expect(page.get_by_role("row", name="When does the deposit")).to_contain_text("1 of 3")
    look_at(page, "study-results")
    close(campaign)
    page.goto(live_server.url + version.get_absolute_url())
    expect(page.get_by_role("table", name="Difference from the original")).to_be_visible()
    look_at(page, "study-public")
