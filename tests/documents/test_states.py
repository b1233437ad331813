"""Every page of a contribution, in every state, says what is so and offers a way on."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from selectolax.lexbor import LexborHTMLParser

from accounts.models import Role
from documents.intake.drafts import edit_details, restrict, start_correction
from documents.models import Document, Version
from documents.publishing import moderation
from documents.publishing.originals import publish_document
from documents.versions.uploads import upload_version
from operations.withdrawal.service import withdraw
from simplify.editor.drafts import open_document
from simplify.models import Draft
from tests.factories import SIMPLE_LEASE, client_of, make_document, make_user, run_jobs
from tests.releases.corpus import add_version

D, V = "/documents/lease/", "/documents/lease/versions/plain/"
OF_DOCUMENT = [D, f"{D}preview/", f"{D}details/", f"{D}brief/", "/editor/?document=lease", "draft"]
OF_VERSION = [V, f"{V}read/", f"{V}links/", f"{V}edit/"]
WHY = "Line 2 names a person"
SAYINGS = {
    "draft": "Only you can see this draft",
    "reading": "Its text is still being read",
    "unread": "This could not be read. ",
    "waiting": "waits for a moderator. Until",
    "rejected": f"Rejected by a moderator. {WHY}",
    "superseded": "A correction supersedes",
    "overtaken": "Another correction was published first",
    "withdrawn": f"The reason given: “{WHY}”",
    "original withdrawn": "Its original was withdrawn",
}


def words(response):
    return " ".join(LexborHTMLParser(response.text).css_first("main").text().split())


def said(response):
    return {state for state, saying in SAYINGS.items() if saying in words(response)}


def bring_to(state, subject, moderator):
    """From a draft, by the steps that people take."""
    document = subject if isinstance(subject, Document) else subject.document
    if state != "draft":
        moderation.submit(subject, subject.contributor)
    if state == "rejected":
        moderation.reject(subject, moderator, WHY)
    elif state not in ("draft", "waiting"):
        moderation.publish(subject, moderator, accept_flags=True)
    if state == "superseded":
        publish_document(start_correction(document, moderator))
    elif state in ("withdrawn", "taken down"):
        withdraw(subject, moderator, WHY)
    elif state == "original withdrawn":
        withdraw(document, moderator, WHY)
    if state in ("taken down", "original withdrawn"):
        run_jobs()


def check_links(client, response):
    """Whatever a notice or a button offers must open."""
    links = LexborHTMLParser(response.text).css("main :is(.notice a, a.button)")
    for address in {link.attributes["href"] for link in links}:
        if address.startswith("/"):
            assert client.get(address, follow=True).status_code == 200, address


@pytest.mark.parametrize(
    ("state", "saying", "way_on"),
    [
        ("draft", "draft", "submit"),
        ("waiting", "waiting", ""),
        ("rejected", "rejected", "submit"),
        ("published", "", ""),
        ("superseded", "superseded", "lease-2"),
        ("withdrawn", "withdrawn", "See your"),
        ("taken down", "withdrawn", "See your"),
    ],
)
@pytest.mark.parametrize("kind", ["document", "version"])
def test_each_page_tells_its_contributor_the_state(
    kind, state, saying, way_on, contributor, moderator
):
    own = {"contributor": contributor}
    if kind == "document":
        subject, pages = make_document(publish=False, **own), OF_DOCUMENT
        draft = open_document(contributor, subject).get_absolute_url()
    else:
        subject, pages = (
            add_version(make_document(), SIMPLE_LEASE, state="draft", **own),
            OF_VERSION,
        )
    bring_to(state, subject, moderator)
    client = client_of(contributor)

    for page in pages:
        response = client.get(draft if page == "draft" else page, follow=True)
        check_links(client, response)
        is_own_form = response.request["PATH_INFO"].endswith(("preview/", "edit/"))
        if response.status_code == 403:
            assert page.endswith("details/") and "only a moderator" in words(response)
        elif saying == "withdrawn" and page == "draft":
            assert "withdrawn" in words(response) and "See your drafts" in words(response)
        else:
            assert said(response) == {saying} - {"", "draft" * is_own_form}, page
            assert way_on.lower() in words(response).lower(), page

    listed = client.get("/contributions/", {"show": "versions" * (kind == "version")})
    check_links(client, listed)
    assert (WHY in listed.text) == (saying in ("rejected", "withdrawn"))
    assert ("Withdrawn" in words(listed)) == (saying == "withdrawn")


@pytest.mark.parametrize("state", ["waiting", "rejected", "published", "withdrawn"])
def test_a_moderator_is_offered_only_the_decisions_that_are_open(state, contributor, moderator):
    version = add_version(make_document(), SIMPLE_LEASE, state="draft", contributor=contributor)
    bring_to(state, version, moderator)
    client = client_of(moderator)

    page = client.get(V)
    assert ("Your decision" in page.text) == (state == "waiting")
    assert said(page) == {state} - {"published", "withdrawn"}
    assert ("It has been withdrawn" in page.text) == (state == "withdrawn")
    assert "only you" not in words(page) and "Mend it" not in page.text
    assert ("plain" in words(client.get("/moderation/?show=versions"))) == (state == "waiting")
    late = words(client.post(f"{V}publish/", follow=True))
    wanted = {"waiting": "is published", "withdrawn": "Nothing was decided"}
    assert wanted.get(state, "not waiting for a decision") in late


def test_the_reason_for_a_withdrawal_reaches_its_own_contributor_alone(
    contributor, stranger, moderator
):
    document = make_document(contributor=stranger)
    version = add_version(document, SIMPLE_LEASE, state="draft", contributor=contributor)
    bring_to("original withdrawn", version, moderator)

    for page in (*OF_VERSION, "/contributions/?show=versions"):
        assert said(client_of(contributor).get(page)) == {"original withdrawn"}
    assert said(client_of(stranger).get(D)) == {"withdrawn"}
    for page in (D, V):
        assert "withdrawn" not in client_of(make_user()).get(page).text
        assert "It has been withdrawn" in client_of(moderator).get(page).text


@pytest.mark.parametrize("kind", ["document", "version"])
def test_a_reason_that_was_not_written_for_its_contributor_stays_private(
    kind, contributor, moderator
):
    subject = make_document(contributor=contributor)
    if kind == "version":
        subject = add_version(subject, SIMPLE_LEASE, contributor=contributor)
    # As 0.1.0 withdrew, and so as an upgrade or a restored backup leaves it.
    type(subject).objects.update(state="withdrawn", reason=WHY)
    client = client_of(contributor)

    for page in (subject.get_absolute_url(), f"/contributions/?show={kind}s"):
        assert "It was withdrawn" in client.get(page).text and WHY not in client.get(page).text
    assert WHY not in client.get(f"/api/v1{subject.get_absolute_url()}").text
    assert WHY.encode() not in client.get("/account/data/export/").getvalue()


@pytest.mark.parametrize("change", ["mended", "replaced", "edited"])
@pytest.mark.parametrize("way", ["publish/", "reject/", "queue", "api"])
def test_an_old_page_cannot_decide_on_a_changed_document(way, change, contributor, moderator):
    document, client = make_document(publish=False, contributor=contributor), client_of(moderator)
    moderation.submit(document, contributor)

    def open_page():
        if way == "api":
            mark = client.get(f"/api/v1{D}").json()["mark"]
            return lambda: client.post(f"/api/v1{D}publish/", {"mark": mark})
        page, to = ("/moderation/", "/moderation/publish/") if way == "queue" else (D, D + way)
        hidden = LexborHTMLParser(client.get(page).text).css("input[name^=mark]")
        sent = {one.attrs["name"]: one.attrs["value"] for one in hidden}
        return lambda: client.post(to, sent | {"documents": "lease", "reason": WHY}, follow=True)

    decide = open_page()
    if change == "edited":
        edit_details(document, moderator, {"licence": "MIT"})
    else:
        moderation.reject(document, moderator, WHY)
        if change == "replaced":
            moderation.discard(document, contributor)
            document = make_document(publish=False, contributor=contributor)
        moderation.submit(document, contributor)

    assert "has changed since you opened it" in decide().text
    assert moderation.waiting_documents().exists()
    open_page()()
    assert not moderation.waiting_documents().exists()


def test_an_old_page_cannot_publish_a_mended_version(contributor, moderator):
    version = add_version(make_document(), SIMPLE_LEASE, state="submitted", contributor=contributor)
    client = client_of(moderator)
    mark = LexborHTMLParser(client.get(V).text).css_first("[name=mark]").attrs["value"]
    moderation.reject(version, moderator, WHY)
    moderation.submit(version, contributor)

    page = client.post(f"{V}publish/", {"mark": mark}, follow=True)

    assert "has changed since you opened it" in page.text and said(page) == {"waiting"}


def test_a_version_with_no_text_says_why_on_every_page(contributor, settings, tmp_path):
    settings.MEDIA_ROOT, client = tmp_path, client_of(contributor)
    about = {"title": "Plain", "origin": "person", "method": "By hand"}
    empty = SimpleUploadedFile("plain.pdf", b"%PDF-1.4 broken")
    upload_version(make_document(), contributor, layout="text", file=empty, **about)
    for page in (f"{V}read/", f"{V}links/"):
        assert said(client.get(page)) == {"reading"}

    run_jobs()

    for page in OF_VERSION:
        response = client.get(page, follow=True)
        assert said(response) == {"unread"} and "Send the text again" in response.text
        assert "came line-aligned" not in response.text
        check_links(client, response)


def test_a_correction_says_so_once_another_is_published_first(contributor, moderator):
    document = make_document()
    late = start_correction(document, contributor)
    publish_document(start_correction(document, moderator))

    page = client_of(contributor).get(f"{late.get_absolute_url()}preview/")
    assert said(page) == {"overtaken"}


def test_work_on_a_superseded_document_is_told_of_its_correction(db):
    document, administrator = make_document(), make_user(Role.ADMINISTRATOR)
    publish_document(start_correction(document, administrator))

    for page in ("simplify/", "part/"):
        assert said(client_of(administrator).get(D + page)) == {"superseded"}


@pytest.mark.parametrize(
    ("state", "badge"),
    [("submitted", "Waiting"), ("rejected", "Rejected"), ("published", "Published")],
)
def test_the_editor_lists_each_draft_with_its_versions_state(state, badge, contributor):
    document, client = make_document(), client_of(contributor)
    draft = open_document(contributor, document)
    Draft.objects.update(version=add_version(document, SIMPLE_LEASE, contributor=contributor))
    Version.objects.update(state=state, reason=WHY)

    assert badge in words(client.get("/editor/"))
    assert (WHY in client.get(draft.get_absolute_url()).text) == (state == "rejected")


@pytest.mark.parametrize("cause", ["restricted", "document was withdrawn", "deleted"])
def test_an_open_editor_is_told_why_its_draft_has_gone(cause, contributor, moderator):
    document, client = make_document(), client_of(contributor)
    draft = open_document(contributor, document)
    page, api = draft.get_absolute_url(), f"/api/v1/drafts/{draft.pk}/"
    if cause == "restricted":
        restrict(document)
    elif cause == "deleted":
        draft.delete()
    else:
        withdraw(document, moderator, WHY)

    response = client.get(page)
    assert cause in words(response)
    check_links(client, response)
    replies = [client.get(api + path) for path in ("file/", "tracked.docx", "rewrite.txt")]
    replies += [client.post(api + path) for path in ("lines/", "proposals/", "versions/")]
    for reply in replies:
        assert reply.status_code == 404 and cause in reply.json()["error"]["message"]
