"""The preview beside a file's pages, and what becomes of the text that was left out."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.management import call_command
from django.urls import reverse
from playwright.sync_api import expect

from corpus_text.errors import InputError
from documents.models import Document, FileAccount, PagePicture, Version
from documents.publishing import moderation
from operations.personal_data.holdings import OF_AN_ACCOUNT
from operations.withdrawal.service import withdraw
from tests.corpus_text.samples import column, pdf
from tests.documents.sending import file, texts, upload, uploaded
from tests.documents.test_versions import ABOUT
from tests.factories import api_of, client_of, run_jobs

NAME = "Alex Example"


def first_page(canvas):
    canvas.setFont("Helvetica", 12)
    canvas.drawString(72, 700, f"We told {NAME} to pay the rent.")
    canvas.rect(117, 696, 76, 15, stroke=0, fill=1)
    canvas.drawString(72, 650, "You must answer within 14 days.")
    canvas.drawString(300, 30, "Page 1")


REDACTED = pdf(first_page, column("Keep this notice with your other papers.", y=300))
READ = [
    "We told ███ to pay the rent.",
    "You must answer within 14 days.",
    "Keep this notice with your other papers.",
]
PREVIEW, PICTURE = "/documents/notice/preview/", "/documents/notice/preview/pages/2.webp"


@pytest.fixture
def draft(contributor):
    return uploaded(contributor, REDACTED, "notice.pdf")


def test_covered_text_waits_for_a_person_and_goes_at_publication(moderator, stranger):
    document = uploaded(moderator, REDACTED, "notice.pdf", publish=True, licence="CC0-1.0")
    assert (document.state, texts(document)) == ("submitted", READ)
    assert [flag["kind"] for flag in document.flags] == ["file"]
    assert NAME in client_of(moderator).get(PREVIEW).text
    assert client_of(moderator).get(PICTURE).content[8:12] == b"WEBP"
    assert {client_of(stranger).get(path).status_code for path in (PREVIEW, PICTURE)} == {404}
    assert "Left out of its file" in client_of(moderator).get(reverse("documents:moderation")).text
    with pytest.raises(InputError, match="under a box"):
        moderation.publish(document, moderator)

    moderation.publish(document, moderator, accept_flags=True)
    assert not (FileAccount.objects.exists() or PagePicture.objects.exists())
    assert NAME not in client_of(moderator).get(document.get_absolute_url()).text


@pytest.mark.django_db(transaction=True)
def test_an_import_waits_too_and_a_clean_file_leaves_nothing_behind(tmp_path, capsys):
    (tmp_path / "notice.pdf").write_bytes(REDACTED)
    (tmp_path / "clean.pdf").write_bytes(pdf(column("You must pay the fee at the office.")))
    call_command("import_documents", tmp_path)
    states = dict(Document.objects.values_list("name", "state"))
    assert states == {"notice": "submitted", "clean": "published"}
    assert (FileAccount.objects.count(), PagePicture.objects.count()) == (1, 2)
    told = capsys.readouterr()
    assert "waits for a moderator" in told.out and "left out in 1 place" in told.err
    assert NAME not in told.out + told.err


def test_an_upload_says_what_each_file_lost(contributor):
    lost, clean = upload(contributor, file("notice.pdf", REDACTED), file("lease.txt"), submit=True)
    assert "left out in 1 place" in lost["message"] and not clean["message"]
    progress = reverse("documents:upload_progress", args=[contributor.uploads.get().pk])
    assert lost["message"] in client_of(contributor).get(progress).text


def test_a_version_is_flagged_for_what_its_file_lost(contributor, moderator):
    uploaded(moderator, " ".join(READ[1:]), "lease.txt", publish=True, licence="CC0-1.0")
    sent = {"file": file("easy.pdf", REDACTED), "layout": "text", "submit": True}
    api_of(contributor).post("/api/v1/documents/lease/versions/", sent | ABOUT)
    run_jobs()
    version = Version.objects.get()
    page = client_of(contributor).get(version.get_absolute_url()).text
    assert "left out in 1 place" in page and NAME not in page
    with pytest.raises(InputError, match="left out in 1 place"):
        moderation.publish(version, moderator)


@pytest.mark.parametrize(
    "command", [["align", "notice.pdf"], ["simplify", "--system=rules"], ["readability"]]
)
def test_every_command_says_what_a_file_lost(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notice.pdf").write_bytes(REDACTED)
    call_command(*command, "notice.pdf")
    told = capsys.readouterr()
    assert "notice.pdf: Text that is hidden" in told.err and NAME not in told.out + told.err


def test_text_is_put_back_once_in_its_place_after_other_edits(contributor, draft):
    client = client_of(contributor)
    edit = {"1-kind": "sentence", "1-text": "Notice\nOn Monday we told ███ to pay the rent."}
    client.post(PREVIEW, {"revision": 0, **edit})
    for revision in (1, 1, 2):  # A double click, and then an old form.
        client.post(PREVIEW, {"revision": revision, "put_back": ["0", "1", "x"]})
    restored = f"On Monday we told {NAME} to pay the rent."
    assert texts(draft) == ["Notice", restored, READ[1], "Page 1", READ[2]]
    run_jobs()
    draft.refresh_from_db()
    assert "put back" in draft.flags[-1]["message"]


def test_the_api_gives_the_account_and_puts_text_back(contributor, draft):
    api, address = api_of(contributor), "/api/v1/documents/notice/"
    account = api.get(address).json()["account"]
    assert account["left_out"][0] == {"key": 0, "line": 1, "reason": "covered", "text": NAME}
    assert [doubt["line"] for doubt in account["doubts"]] == [1]
    api.post(f"{address}edits/", {"revision": 0, "edits": [], "put_back": [0]}, format="json")
    assert texts(draft)[0] == f"We told {NAME} to pay the rent."


@pytest.mark.parametrize("end", ["discard", "takedown", "erasure"])
def test_the_account_is_exported_and_goes_with_its_draft(contributor, moderator, draft, end):
    held = [one for one in OF_AN_ACCOUNT if one.model in (FileAccount, PagePicture)]
    assert NAME in str([one.export(contributor) for one in held])
    if end == "discard":
        moderation.discard(draft, contributor)
    elif end == "takedown":
        moderation.submit(draft, contributor)
        withdraw(draft, moderator, "It names a tenant.")
        run_jobs()
    else:
        for one in held:
            one.erase(contributor)
    assert not (FileAccount.objects.exists() or PagePicture.objects.exists())


def test_the_preview_points_between_lines_and_pages(page, live_server, contributor, draft):
    session = client_of(contributor).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.goto(live_server.url + PREVIEW)
    expect(page.locator("#line-1")).to_contain_text("Check this line")
    page.get_by_label("Line 2", exact=True).focus()
    box, picture = (
        page.locator(one).first.bounding_box() for one in ("rect.pointed", "figure img")
    )
    assert (box["y"] - picture["y"]) / picture["height"] == pytest.approx(132 / 792, abs=0.01)
    page.locator("rect[data-for=line-3]").click()
    expect(page.get_by_label("Line 3", exact=True)).to_be_focused()
    assert Axe().run(page).violations_count == 0

    page.get_by_label(f"Put back “{NAME}”").check()
    page.get_by_label("Kind of line 3").select_option("label")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Line 1", exact=True)).to_have_value(
        f"We told {NAME} to pay the rent."
    )
    assert draft.text_lines()[2].kind == "label"
