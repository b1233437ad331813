"""The editor in Chromium."""

from pathlib import Path

import docx
import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.files.base import ContentFile
from playwright.sync_api import expect

from documents.models import Version
from simplify.editor.drafts import open_document
from simplify.editor.word_lists import add_word_list, delete_word_list
from tests.corpus_text.test_tracking import p, texts, word_file
from tests.factories import LEASE, client_of, make_document, make_user
from tests.simplify.systems.conftest import model_server  # noqa: F401

expect.set_options(timeout=20_000)
RETRY_MS = 3000
JOINED = "You must remit the fee; the office is closed on Sundays."
MIDDLE_OF_MARK = """(word) => {
  const marks = [...document.querySelectorAll(".marks mark")];
  const mark = marks.find((mark) => mark.textContent.includes(word));
  mark?.scrollIntoView({ block: "center" });
  const box = mark?.getClientRects()[0];
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


@pytest.fixture
def edit(page, live_server):
    """Open a document's draft, signed in."""

    def open_lines(lines=LEASE):
        user = make_user()
        session = client_of(user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        draft = open_document(user, make_document(lines))
        page.goto(live_server.url + draft.get_absolute_url())
        expect(page.locator("#loading")).to_be_hidden()
        return draft

    return open_lines


def line(page, number, part=None):
    name = f"Rewrite of line {number}" + (f", part {part}" if part else "")
    return page.get_by_label(name, exact=True)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def click_mark(page, word):
    """Each reply from the server redraws the marks, so one is found and measured in one step."""
    middle = page.wait_for_function(MIDDLE_OF_MARK, arg=word).json_value()
    page.mouse.click(*middle)


def choose(page, word, choice):
    click_mark(page, word)
    page.locator("#menu").get_by_role("button", name=choice).first.click()


def saved(page):
    expect(page.locator("#saving")).to_contain_text("Draft saved")


def download(page, kind):
    press(page, "Download")
    with page.expect_download() as started:
        press(page, kind)
    return Path(started.value.path())


def test_a_teacher_edits_merges_saves_and_downloads(page, edit):
    edit([JOINED, LEASE[2], "🏠 We may make an alteration."])
    press(page, "Split sentence")
    press(page, "You must remit the fee.")
    choose(page, "remit", "pay")
    expect(line(page, 1, 1)).to_have_value("You must pay the fee.")
    line(page, 1, 2).fill("Our office is shut on Sundays.")
    press(page, "Merge")
    rewrite = "You must pay the fee; our office is shut on Sundays."
    expect(line(page, 1)).to_have_value(rewrite)

    line(page, 2).fill(LEASE[2].replace("21", "30"))
    expect(page.locator("#warnings-2")).to_contain_text("21 days")
    assert Axe().run(page).violations_count == 0
    press(page, "Undo")
    expect(page.locator("#warnings-2")).to_be_empty()

    assert download(page, "Plain text").read_text().startswith(f"{rewrite} {LEASE[2]}")
    assert docx.Document(download(page, "Word document")).paragraphs[0].text.startswith(rewrite)
    press(page, "Save as a version")
    press(page, "Save the version")
    page.get_by_role("link", name="See your version").click()
    expect(page.locator("main")).to_contain_text("remit → pay")
    assert [row.text for row in Version.objects.get().rewrites.all()] == [rewrite]


def test_splits_apply_in_turn_and_each_has_its_own_merge(page, edit):
    opening = "The office, which is located on Elm Street, is closed on Sundays"
    original = f"{opening}, but you can remit the fee online."
    edit([original, "The forms are checked by the clerk."])
    press(page, "Split sentence")
    press(page, "Gives each idea")
    press(page, "Split part 1")
    press(page, "The office is located on Elm Street.")
    choose(page, "remit", "pay")
    expect(page.get_by_role("button", name="Merge")).to_have_count(2)

    page.get_by_role("button", name="Merge").last.click()
    expect(line(page, 1)).to_have_value(original.replace("remit", "pay"))
    page.keyboard.press("Control+z")
    press(page, "Merge")
    expect(line(page, 1, 1)).to_have_value(f"{opening}.")
    press(page, "Make sentence active")
    press(page, "The clerk checks the forms.")

    assert "But you can pay the fee online." in download(page, "Plain text").read_text()
    press(page, "Save as a version")
    press(page, "Save the version")
    expect(page.locator(".method")).to_contain_text("Sentence splits: 1 (coordination).")
    expect(page.locator(".method")).to_contain_text("Passives made active: 1.")


def test_everything_can_be_done_by_keyboard_and_across_pages(page, edit):
    edit(["🏠 Ask the office for a lease or a medication.", *["Pay now."] * 25])
    line(page, 1).focus()
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Alt+ArrowDown")
    expect(page.locator("#menu button").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(line(page, 1)).to_have_value("🏠 Ask the office for a lease or a medicine.")
    choose(page, "medicine", "medication original")
    expect(line(page, 1)).to_have_value("🏠 Ask the office for a lease or a medication.")

    line(page, 25).press("Enter")
    expect(line(page, 26)).to_be_focused()
    page.keyboard.type(" Thanks.")
    page.keyboard.press("Control+Enter")
    expect(line(page, 25)).to_be_focused()
    page.keyboard.press("Control+z")
    expect(line(page, 26)).not_to_have_value("Pay now. Thanks.")
    page.keyboard.press("Control+y")
    expect(line(page, 26)).to_have_value("Pay now. Thanks.")


def test_related_words_wait_behind_a_button(page, edit):
    edit(["A herring swam past."])
    click_mark(page, "herring")
    expect(page.locator("#menu")).to_contain_text("only the surest words")
    expect(page.locator("#menu").get_by_role("button", name="fish", exact=True)).to_have_count(0)

    press(page, "Show related words")
    page.locator("#menu").get_by_role("button", name="fish", exact=True).click()
    expect(line(page, 1)).to_have_value("A fish swam past.")


def test_work_survives_a_lost_connection_and_a_reload(page, edit):
    page.clock.install()
    draft = edit()
    page.route("**/lines/", lambda route: route.abort())
    line(page, 1).fill("Typed with no connection.")
    expect(page.locator("#trouble")).to_contain_text("kept on this device")
    page.reload()
    expect(line(page, 1)).to_have_value("Typed with no connection.")

    page.unroute("**/lines/")
    page.clock.fast_forward(RETRY_MS)
    saved(page)
    assert draft.lines.get(number=1).text == "Typed with no connection."


def test_settings_warnings_and_saves_never_fail_in_silence(page, edit):
    page.clock.install()
    draft, level = edit(), page.get_by_label("Target reading level")
    page.route("**/drafts/*/", lambda route: route.abort())
    page.route("**/marks/", lambda route: route.abort())
    level.select_option("4")
    expect(page.locator("#saving")).to_have_text("Not saved yet")
    expect(page.locator("#unchecked")).to_contain_text("not been checked")
    words = add_word_list(draft.owner, "vocabulary", ContentFile(b"rent", "Year 6.txt"))
    page.reload()
    expect(level).to_have_value("4")
    page.get_by_label("Words they know").select_option("Year 6")
    page.unroute_all()
    page.clock.fast_forward(RETRY_MS)
    saved(page)
    expect(page.locator("#unchecked")).to_be_empty()
    draft.refresh_from_db()
    assert (draft.target_level, draft.vocabulary) == (4, words)

    delete_word_list(words)
    line(page, 3).fill(LEASE[2].replace("21", "30"))
    expect(page.locator("#toast")).to_contain_text("was deleted")
    page.clock.fast_forward(RETRY_MS)
    expect(page.locator("#warnings-3")).to_contain_text("21 days")

    for told in ("is waiting for a moderator", "are already published"):
        press(page, "Save as a version")
        press(page, "Save the version")
        expect(page.locator("#saved-version .notice:visible").first).to_contain_text(told)
        press(page, "Keep editing")
        Version.objects.update(state="published")


def test_a_lost_reply_is_not_taken_for_another_tab(page, edit):
    page.clock.install()
    draft = edit()
    page.route("**/lines/", lambda route: (route.fetch(), route.abort()), times=1)
    line(page, 1).fill("First.")
    expect(page.locator("#trouble")).to_contain_text("No connection")
    line(page, 1).fill("Second.")
    page.clock.fast_forward(RETRY_MS)
    saved(page)
    assert draft.lines.get(number=1).text == "Second."


def test_a_second_tab_never_overwrites_silently(page, edit):
    draft = edit()
    second = page.context.new_page()
    second.goto(page.url)
    line(second, 1).wait_for()
    second.route("**/lines/?*", lambda route: route.abort())  # It does not catch up by itself.
    for number in (1, 2):
        line(page, number).fill("From the first tab.")
    saved(page)

    for number in (1, 2):
        line(second, number).fill("From the second tab.")
    expect(second.locator(".conflict")).to_contain_text(["From the first tab."] * 2)
    assert draft.lines.get(number=1).text == "From the first tab."

    press(second, "Keep mine")
    press(second, "Use the other")
    saved(second)
    expect(line(second, 2)).to_have_value("From the first tab.")
    assert draft.lines.get(number=1).text == "From the second tab."


def test_on_a_phone_a_teacher_brings_a_list_and_moves_the_slider(page, edit, tmp_path):
    page.set_viewport_size({"width": 360, "height": 740})
    edit(["The tenant must remit the rent."])
    marks = page.locator(".marks mark")
    (words := tmp_path / "Year 6.csv").write_text("word\ntenant\nremit\n")
    page.get_by_text("Readers and help").click()
    press(page, "Add your own list")
    page.get_by_label("File", exact=True).set_input_files(words)
    press(page, "Add and use it")
    expect(marks).to_have_text(["rent"])
    expect(page.locator("#coverage b")).to_have_text("83%")

    page.get_by_role("slider").fill("2")
    expect(marks).to_have_text(["remit"])
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_line_can_be_given_another_kind_and_then_stops_counting(page, edit):
    draft = edit()
    before = draft.totals["original"]
    press(page, "Options for line 1")
    press(page, "Change its kind")
    press(page, "Label or address")
    expect(page.locator(".row.label")).to_have_count(1)
    draft.refresh_from_db()
    assert draft.lines.get(number=1).kind == "label"
    assert draft.totals["original"] != before


def test_an_office_drafts_its_word_file_and_gets_it_back(
    page,
    edit,
    model_server,  # noqa: F811
    settings,
    tmp_path,
):
    settings.MEDIA_ROOT = tmp_path
    given = [
        "You must remit the fee.",
        "We will furnish a key.",
        LEASE[2],
        "Bring a pen and a card.",
        "The fee is $25.",
    ]
    model_server.offers(
        "You must pay the fee.", "We will give a key.", LEASE[2].replace("21", "30"), *given[3:]
    )
    edit(given)
    press(page, "Draft with the language model")
    expect(page.locator("#drafting")).to_contain_text("accept or refuse: 2.")
    expect(page.locator(".row").nth(3)).to_contain_text("failed the checks")
    assert Axe().run(page).violations_count == 0
    page.get_by_role("button", name="Accept the draft of line 1").dblclick()
    expect(line(page, 1)).to_be_focused()  # The second click falls on whatever has moved up.
    press(page, "Refuse the draft of line 2")
    expect(page.locator(".proposal")).to_have_count(0)
    line(page, 4).fill("Bring:")
    for typed in ("- a pen", "a card"):
        page.keyboard.press("Shift+Enter")
        page.keyboard.type(typed)
    expect(line(page, 4)).to_have_value("Bring:\n- a pen\n- a card")
    line(page, 5).fill("")
    expect(page.locator("#warnings-5")).to_contain_text("$25")

    press(page, "Save as a version")
    expect(page.locator("#open-warnings")).to_contain_text("Line 5")
    page.keyboard.press("Escape")
    download(page, "Plain text")
    expect(page.locator("#toast")).to_contain_text("open warning")
    press(page, "Download")
    press(page, "Your own Word file")
    (path := tmp_path / "notice.docx").write_bytes(word_file(*map(p, given[:4])))
    page.get_by_label("The Word file that").set_input_files(path)
    press(page, "Add the changes")
    expect(page.locator("#unplaced")).to_contain_text("Line 5")
    expect(page.locator("#file-warnings")).to_contain_text("$25")
    with page.expect_download() as started:
        page.get_by_role("link", name="Download the file").click()
    wanted = ["You must pay the fee.", *given[1:3], "Bring:", "a pen", "a card"]
    assert texts(Path(started.value.path()).read_bytes()) == wanted

    page.goto(page.url.rsplit("/", 2)[0])
    page.get_by_label("Your Word file").set_input_files(path)
    press(page, "Open the file")
    expect(line(page, 1)).to_have_value(given[0])


def test_a_series_becomes_a_list_that_keeps_its_lines(page, edit):
    lead = "Before the end of your first month in the new flat on the estate, you must"
    draft = edit([f"{lead} sign the form, pay the fee, and return the keys."])
    press(page, "Make a list")
    expect(page.locator("#menu")).to_contain_text("meaning model is off")
    press(page, "Gives each item its own line")
    expect(line(page, 1, 3)).to_have_value("- pay the fee, and")
    saved(page)

    items = "- sign the form,\n- pay the fee, and\n- return the keys."
    assert draft.lines.get().text == f"{lead}:\n{items}"
