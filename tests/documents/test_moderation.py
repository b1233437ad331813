import pytest
from django.test import Client

from accounts.licence import accept_licence
from documents.alignment import LineRewrite
from documents.models import Document
from documents.versions.contributions import create_version
from tests.documents.sending import API, LEASE_TEXT, prose, uploaded
from tests.factories import LEASE, SIMPLE_LEASE, api_of, client_of, make_document, run_jobs

SPANISH = (
    "El inquilino debe pagar la renta mensual al propietario dentro de los cinco días siguientes. "
    "El propietario devolverá el depósito de garantía cuando el inquilino deje la vivienda."
)
WITH_NUMBER = f"{LEASE_TEXT} My Social Security number is 536-90-4399."
QUOTING = [
    "/documents/lease/",
    "/documents/lease/versions/plain/",
    "/documents/lease/table.csv",
    "/search/?q=deposit",
    f"{API}/versions/",
    f"{API}/lines/",
    f"{API}/lines/?document=lease",
    f"{API}/rewrites/",
    f"{API}/rewrites/?document=lease&version=plain",
    f"{API}/search/?q=deposit",
]
NAMING = ["/", "/statistics/"] + [f"{API}/{name}/" for name in ("documents", "versions", "scores")]


def flags(user, name):
    return api_of(user).get(f"{API}/documents/{name}/").json()["flags"]


def showing(browser, paths, text):
    return [path for path in paths if text in browser.get(path).getvalue().decode()]


def simplified_lease(**fields):
    document = make_document(domain="lease terms", **fields)
    rewrites = [LineRewrite(index, "rewritten", text) for index, text in enumerate(SIMPLE_LEASE)]
    about = {
        "origin": "person",
        "title": "Plain",
        "method": "By hand",
        "comments": LEASE[2],
        "state": "published",
    }
    create_version(document, rewrites, contributor=None, **about)
    run_jobs()


@pytest.mark.parametrize(
    ("text", "kind"), [(SPANISH, "not_english"), (WITH_NUMBER, "personal_data")]
)
def test_a_flagged_document_is_published_only_by_a_persons_decision(moderator, text, kind):
    assert uploaded(moderator, text, publish=True).state == "submitted"
    api, path = api_of(moderator), f"{API}/documents/lease/publish/"

    (waiting,) = api.get(f"{API}/moderation/documents/").json()["results"]
    assert [flag["kind"] for flag in waiting["flags"]] == [kind]
    assert api.post(path).status_code == 400
    client_of(moderator).post("/moderation/publish/", {"documents": ["lease"]})
    assert not Document.objects.published().exists()

    assert api.post(path, {"accept_flags": True}).status_code == 204
    assert Document.objects.published().get().decided_by == moderator


def test_personal_data_typed_into_the_preview_is_flagged_before_any_job(contributor, moderator):
    uploaded(contributor)
    api = api_of(contributor)
    edits = {"revision": 0, "edits": [{"number": 1, "text": WITH_NUMBER}]}
    api.post(f"{API}/documents/lease/edits/", edits, format="json")
    api.post(f"{API}/documents/lease/submit/")

    refusal = api_of(moderator).post(f"{API}/documents/lease/publish/")

    assert "Social Security" in refusal.json()["error"]["message"]


def test_near_duplicates_are_flagged_and_share_a_part(contributor, moderator):
    make_document(prose(1), "first", part="dev")
    make_document(prose(2), "unrelated", part="train")
    uploaded(contributor, " ".join(prose(1)[:27] + prose(3)[:3]), "second.txt", submit=True)

    (flag,) = flags(moderator, "second")
    client_of(moderator).post("/documents/second/publish/", {"accept_flags": "on"})

    assert (flag["kind"], flag["document"]) == ("near_duplicate", "first")
    assert Document.objects.get(name="second").part == "dev"


def test_a_contributor_never_learns_of_anothers_unpublished_copy(contributor, stranger, moderator):
    uploaded(stranger, name="secret.txt", submit=True)
    uploaded(contributor, submit=True)

    assert flags(contributor, "lease") == []
    assert "secret" not in client_of(contributor).get("/documents/lease/").text
    assert [flag["document"] for flag in flags(moderator, "lease")] == ["secret"]


def test_a_rejection_needs_a_reason_and_can_be_mended(contributor, moderator):
    uploaded(contributor, submit=True)
    path = "/documents/lease/"

    assert client_of(contributor).post(f"{path}publish/").status_code == 403
    assert "Give a reason" in client_of(moderator).post(f"{path}reject/", follow=True).text
    client_of(moderator).post(f"{path}reject/", {"reason": "Say where it is from."})

    assert "Say where it is from." in client_of(contributor).get("/contributions/").text
    assert api_of(moderator).post(f"{API}{path}publish/").status_code == 400
    assert api_of(contributor).post(f"{API}{path}submit/").json()["state"] == "submitted"


def test_restricted_text_needs_the_data_licence_but_its_statistics_do_not(stranger):
    simplified_lease(licence="restricted")

    assert showing(Client(), QUOTING, "within 21 days") == []
    assert showing(client_of(stranger), QUOTING, "within 21 days") == []
    assert showing(Client(), NAMING, "lease") == NAMING
    assert api_of(stranger).get(f"{API}/lines/?document=lease").status_code == 403
    assert api_of(stranger).post(f"{API}/documents/lease/correct/").status_code == 403

    accept_licence(stranger)
    assert showing(client_of(stranger), QUOTING, "within 21 days") == QUOTING


def test_a_correction_that_would_open_restricted_text_is_flagged(contributor, moderator):
    make_document(licence="restricted")

    opened = uploaded(contributor, supersedes="lease", licence="CC0-1.0", submit=True)

    assert [flag["document"] for flag in flags(moderator, opened.name)] == ["lease"]


def test_text_in_bulk_needs_an_account(db, client):
    simplified_lease()

    for path in ("lines/", "rewrites/", "search/?q=rent"):
        assert client.get(f"{API}/{path}").status_code == 401


def test_withdrawal_removes_a_document_everywhere_at_once(contributor, stranger, moderator):
    simplified_lease(contributor=contributor)
    path, reason = f"{API}/documents/lease/withdraw/", {"reason": "It is not mine to share."}

    assert api_of(stranger).post(path, reason).status_code == 403
    assert api_of(contributor).post(path, reason).status_code == 204

    for browser in (Client(), client_of(contributor), client_of(moderator)):
        assert showing(browser, QUOTING, "within 21 days") == []
        assert showing(browser, NAMING, "lease") == []
        assert showing(browser, ["/contributions/"], "Lease") == []  # Only its name and the reason.
    document = Document.objects.get()
    assert document.withdrawn_at and document.reason == reason["reason"]


def test_withdrawn_text_that_comes_back_is_flagged(contributor, moderator):
    make_document(LEASE, "gone")
    client_of(moderator).post("/documents/gone/withdraw/", {"reason": "Its owner asked."})

    uploaded(contributor, submit=True)

    (flag,) = flags(moderator, "lease")
    assert "withdrawn" in flag["message"] and flag["document"] is None
