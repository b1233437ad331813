"""Whatever is published is shown to a moderator, and screened, first."""

import pytest

from documents.measures.registry import register_measure
from documents.models import Measure, Version
from tests.documents.sending import API, uploaded
from tests.factories import SIMPLE_LEASE, api_of, client_of, make_document, run_jobs
from tests.simplify.editor.writing import Writer

SECRET = "Zelda has the Social Security number 536-90-4399."
ABOUT = {"title": "Plain", "origin": "person", "method": "By hand.", "submit": True}
PAGE = "/documents/lease/versions/plain/"
LINES = "\n".join(SIMPLE_LEASE)


def send(user, **fields):
    sent = {"text": LINES} | ABOUT | fields
    return api_of(user).post(f"{API}/documents/lease/versions/", sent, format="json")


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"layout": "text", "text": f"{SECRET}\n\n{LINES}"}, "Sentence 1"),
        ({"text": f"\n\n{SECRET}\n\n"}, "Line 3"),
        *(({name: SECRET}, name) for name in ("title", "method", "references", "comments")),
    ],
)
def test_every_text_of_a_version_is_shown_and_screened(
    contributor, moderator, client, fields, place
):
    make_document()
    path = f"/documents/lease/versions/{send(contributor, **fields).json()['slug']}/"
    run_jobs()
    api = api_of(moderator)

    (waiting,) = api.get(f"{API}/moderation/versions/").json()["results"]
    assert place in waiting["flags"][0]["message"]
    assert waiting["unlinked"] == ("layout" in fields)
    page = client_of(moderator).get(path).text
    assert "536-90-4399" in page and "accept_flags" in page
    assert "Personal data" in client_of(moderator).get("/moderation/").text
    assert api.post(f"{API}{path}publish/").status_code == 400
    assert client.get(path).status_code == 404

    assert api.post(f"{API}{path}publish/", {"accept_flags": True}).status_code == 204
    assert client.get(f"{API}{path}").json()["flags"] == []


def test_a_version_that_was_published_unscreened_is_put_before_a_moderator(moderator):
    make_document()
    send(moderator, comments=SECRET)
    Version.objects.update(state="published")
    run_jobs()
    browser = client_of(moderator)

    assert "Personal data" in browser.get("/moderation/").text
    assert "Keep it published" in browser.get(PAGE).text
    browser.post(f"{PAGE}publish/", {"accept_flags": "on"})
    assert "Nothing is waiting" in browser.get("/moderation/").text


def test_an_editors_version_is_screened_before_any_job(moderator):
    writer = Writer().open(make_document())
    writer.write(1, SECRET)
    writer.save()
    version = Version.objects.get()

    page = client_of(moderator).post(f"{version.get_absolute_url()}publish/", follow=True).text

    assert "Line 1 seems to hold" in page and not Version.objects.published().exists()


def test_a_documents_details_are_screened_as_they_change(contributor, moderator):
    archived = "https://web.archive.org/web/20240101120004/https://example.org/"
    uploaded(contributor, source=archived)

    def flags(**details):
        return api_of(contributor).patch(f"{API}/documents/lease/", details).json()["flags"]

    assert "title" in flags(title=SECRET)[0]["message"]
    assert flags(title="A lease") == []


def test_a_measure_is_screened_and_decided_like_the_rest(contributor, moderator):
    make_document()
    register_measure(contributor, "LIX", SECRET)
    api, path = api_of(moderator), f"{API}/measures/lix/"

    assert "accept_flags" in client_of(moderator).get("/measures/lix/").text
    assert api.post(f"{path}decide/", {"state": "published"}).status_code == 400
    client_of(moderator).post("/measures/lix/reject/", {"reason": "Leave the number out."})

    assert "Leave the number out." in client_of(contributor).get("/measures/lix/").text
    assert Measure.objects.get(name="lix").decided_by == moderator
    scores = {"scores": [{"document": "lease", "value": 1}], "signature": SECRET}
    assert "Social Security" in api.post(f"{path}scores/", scores, format="json").text


def test_the_notes_on_a_restricted_documents_version_are_restricted(moderator, client):
    make_document(licence="restricted")
    send(moderator, **dict.fromkeys(("method", "references", "comments"), "I cut “Zelda”."))
    api_of(moderator).post(f"{API}{PAGE}publish/")

    for path in (PAGE, "/documents/lease/", f"{API}{PAGE}", f"{API}/versions/"):
        assert "Plain" in client.get(path).text and "Zelda" not in client.get(path).text
    assert client_of(moderator).get(PAGE).text.count("Zelda") == 3
