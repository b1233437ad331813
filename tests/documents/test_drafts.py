import pytest

from corpus_text.errors import InputError
from documents.catalogue.scoring import score_document
from documents.intake.drafts import edit_details
from documents.models import Document
from tests.browser import sign_in
from tests.documents.sending import API, LEASE_TEXT, prose, texts, uploaded
from tests.factories import LEASE, api_of, client_of, make_document, run_jobs
from tests.forms import defaults_of

A, B, C, D = LEASE


def edit(user, *edits, revision=0):
    sent = {"revision": revision, "edits": edits}
    return api_of(user).post(f"{API}/documents/lease/edits/", sent, format="json")


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([{"number": 2, "text": " Fixed\u200b. "}], [A, "Fixed.", C, D]),
        ([{"number": 1, "text": "One.\r\n\r\nTwo."}], ["One.", "Two.", B, C, D]),
        ([{"number": 1, "text": ""}, {"number": 4, "text": ""}], [B, C]),
        ([{"number": 3, "join": True}, {"number": 4, "join": True}], [A, f"{B} {C} {D}"]),
        ([{"number": 2, "text": ""}, {"number": 3, "join": True}], [f"{A} {C}", D]),
    ],
)
def test_lines_can_be_fixed_split_dropped_and_joined(contributor, edits, expected):
    document = make_document(contributor=contributor, publish=False)

    assert edit(contributor, *edits).json()["line_count"] == len(expected)
    run_jobs()

    document.refresh_from_db()
    assert texts(document) == expected
    numbers = document.lines.order_by("pk").values_list("number", flat=True)
    assert list(numbers) == list(range(1, len(expected) + 1))
    assert document.words == len(" ".join(expected).split())


@pytest.mark.parametrize(
    ("edits", "revision", "cause"),
    [
        ([{"number": 1, "text": "New."}], 7, "changed since"),
        ([{"number": 5, "text": "New."}], 0, "no line 5"),
        ([{"number": 1, "join": True}], 0, "no line before"),
        ([{"number": n, "text": ""} for n in (1, 2, 3, 4)], 0, "every line"),
    ],
)
def test_an_impossible_edit_changes_nothing(contributor, edits, revision, cause):
    document = make_document(contributor=contributor, publish=False)

    assert cause in edit(contributor, *edits, revision=revision).json()["error"]["message"]

    document.refresh_from_db()
    assert (texts(document), document.revision) == (LEASE, 0)


@pytest.mark.parametrize(
    ("typed", "told", "expected"),
    [
        ({}, "", [B, C, D]),
        ({"1-drop": "on"}, "", [B, C, D]),
        ({"2-text": "My fix."}, "filled in again", ["My fix.", C, D]),
        ({"4-text": "My fix."}, "filled in again", [B, C, "My fix."]),
        ({"3-join": "on"}, "filled in again", [f"{B} {C}", D]),
        ({"2-drop": "on"}, "filled in again", [C, D]),
        ({"1-text": "My fix."}, "My fix.", [B, C, D]),
    ],
)
def test_a_stale_preview_keeps_the_typing_shifts_no_line_and_then_saves(
    contributor, typed, told, expected
):
    document = make_document(contributor=contributor, publish=False)
    client, path = client_of(contributor), "/documents/lease/preview/"
    stale = defaults_of(client.get(path))
    edit(contributor, {"number": 1, "text": ""})

    page = client.post(path, stale | typed, follow=True)
    assert ("Not saved yet" in page.text) == bool(told) and told in page.text
    assert texts(document) == [B, C, D]

    assert client.post(path, defaults_of(page)).status_code == 302
    assert texts(document) == expected


def test_a_preview_sent_after_submission_says_whether_anything_was_lost(contributor):
    make_document(contributor=contributor, publish=False)
    client, path = client_of(contributor), "/documents/lease/preview/"
    tabs = [defaults_of(client.get(path)) | {"1-text": "Pay.", "submit": ""} for _ in range(3)]
    tabs[2]["2-text"] = "Typed too late."

    pages = [client.post(path, tab, follow=True).text for tab in tabs]

    assert ["nothing was saved" in page for page in pages] == [False, False, True]


def test_a_flag_leads_to_its_line_in_the_preview_and_turning_the_page_saves(contributor):
    lines = [*prose(1, 60), "My Social Security number is 536-90-4399."]
    document = uploaded(contributor, "\n".join(lines), one_per_line=True)
    browser, path = client_of(contributor), "/documents/lease/preview/"

    assert 'href="?line=61"' in browser.get(path).text
    assert browser.get(f"{path}?line=61").url == f"{path}?page=2#line-61"
    sent = {"revision": 0, "61-kind": "sentence", "61-drop": "on", "page": 1}
    assert browser.post(f"{path}?page=2", sent).url == f"{path}?page=1"
    assert texts(document) == lines[:60]


def test_details_are_not_said_to_be_saved_once_the_document_has_moved_on(contributor):
    as_loaded = uploaded(contributor)
    api_of(contributor).post(f"{API}/documents/lease/submit/")

    with pytest.raises(InputError, match="Nothing was saved"):
        edit_details(as_loaded, contributor, {"licence": "MIT"})


def test_scores_of_earlier_lines_are_not_kept_after_an_edit(contributor):
    before_edit = uploaded(contributor)
    edit(contributor, {"number": 1, "text": ""})

    score_document(before_edit)

    assert Document.objects.get().signature == ""


def test_published_lines_are_frozen(contributor, moderator):
    make_document(contributor=contributor)

    for user in (contributor, moderator):
        assert edit(user, {"number": 1, "text": "Pay when you like."}).status_code == 403


def test_a_correction_takes_the_place_and_the_part_of_the_old(contributor, moderator, client):
    old = make_document(prose(1), part="test", domain="Leasing")
    api = api_of(contributor)
    name = api.post(f"{API}/documents/lease/correct/").json()["name"]
    fix = {"revision": 0, "edits": [{"number": 1, "text": A}]}
    api.post(f"{API}/documents/{name}/edits/", fix, format="json")
    api.post(f"{API}/documents/{name}/submit/")

    assert api_of(moderator).post(f"{API}/documents/{name}/publish/").status_code == 204

    (new,) = client.get(f"{API}/documents/").json()["results"]
    assert (new["supersedes"], new["part"], new["domain"]) == ("lease", "test", "Leasing")
    assert texts(old) == prose(1)
    assert "A correction supersedes" in client.get("/documents/lease/").text


def test_details_change_with_whoever_holds_the_document(contributor, moderator, client):
    uploaded(contributor, source="A friend")
    path = f"{API}/documents/lease/"

    changed = (
        api_of(contributor).patch(path, {"licence": "cc0", "source": ""}, format="json").json()
    )
    assert (changed["redistributable"], changed["source"]) == (True, "")
    api_of(contributor).post(f"{path}submit/")
    api_of(moderator).post(f"{path}publish/")
    assert api_of(contributor).patch(path, {"title": "Mine"}).status_code == 403
    assert api_of(contributor).delete(path).status_code == 403

    client_of(moderator).post("/documents/lease/details/", {"title": "T", "licence": "restricted"})
    assert A not in client.get("/documents/lease/").text


def test_a_draft_can_be_discarded(contributor):
    uploaded(contributor)

    client_of(contributor).post("/documents/lease/discard/")

    assert not Document.objects.exists()


def test_a_contributor_mends_lines_in_the_browser(page, live_server, contributor):
    sign_in(page, live_server.url, contributor.email)
    page.get_by_role("link", name="Add a document").click()
    page.get_by_label("Or paste the text").fill(LEASE_TEXT)
    page.get_by_role("button", name="Upload and preview").click()
    page.get_by_text("Waiting").wait_for()
    run_jobs()

    page.get_by_label("Line 1", exact=True).fill("Pay the rent.\nPay on time.")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Your changes are saved").wait_for()
    page.go_back()
    page.get_by_label("Join line 4").check()
    page.get_by_label("Drop line 5").check()
    page.get_by_role("button", name="Submit for moderation").click()
    page.get_by_text("This waits for a moderator").wait_for()

    assert texts(Document.objects.get()) == ["Pay the rent.", "Pay on time.", f"{B} {C}"]


def test_a_withdrawn_text_does_not_live_on_in_a_correction(stranger, moderator):
    make_document()
    copy = api_of(stranger).post(f"{API}/documents/lease/correct/").json()["name"]
    lines = f"{API}/lines/?document={copy}"
    assert A in api_of(stranger).get(lines).text

    api_of(moderator).post(f"{API}/documents/lease/withdraw/", {"reason": "Private"})

    assert api_of(stranger).get(lines).status_code == 404


def test_a_documents_page_gives_its_dates_and_leads_to_the_editor(db, client):
    make_document(accessed_on="2027-01-02")
    page = client.get("/documents/lease/").text
    assert "<dd>2 Jan 2027</dd>" in page
    assert 'href="/editor/?document=lease"' in page
