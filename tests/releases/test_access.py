import re

import pytest
from rest_framework.test import APIClient

from accounts.models import Role, User
from tests.factories import api_of, client_of, make_document, make_user
from tests.releases.corpus import fetch, records, researcher_api

pytestmark = pytest.mark.django_db
ASKED = {"name": "Reading Lab", "intended_use": "Training a simplifier"}


def test_a_stranger_gets_a_token_and_can_download_in_the_browser_too(client):
    make_document()
    page = client.post("/data/access/", ASKED, follow=True).text
    token = re.search(r'id="token">(\w+)<', page)[1]

    assert len(records(APIClient(headers={"Authorization": f"Token {token}"}), "lines")) == 4
    assert b"tenant" in fetch(client, "exports/lines.txt")
    assert token not in client.get("/data/").text
    assert not User.objects.get().has_usable_password()


def test_a_download_needs_a_name_and_a_use(client):
    assert client.get("/api/v1/exports/pairs.jsonl").status_code == 401
    refused = api_of(make_user()).get("/api/v1/exports/pairs.jsonl")
    assert refused.status_code == 403
    assert "/api/v1/access/" in refused.json()["error"]["message"]
    blank = client.post("/api/v1/access/", {"name": "Lab", "intended_use": " "})
    assert list(blank.json()["error"]["fields"]) == ["intended_use"]


def test_asking_again_accepts_the_licence_and_keeps_the_token(researcher):
    make_document(licence="restricted")
    assert records(researcher, "lines") == []

    again = researcher.post("/api/v1/access/", ASKED | {"accept_licence": True})

    assert again.json() == {"token": None, "accepted_licence": True}
    assert len(records(researcher, "lines")) == 4


@pytest.mark.parametrize("had", [False, True])
@pytest.mark.parametrize("ticked", [False, True])
def test_the_licence_box_decides_what_is_open_and_the_page_says_so(had, ticked):
    make_document(licence="restricted")
    client = client_of(make_user())
    client.post("/data/access/", ASKED | {"accept_licence": had})

    page = client.post("/data/access/", ASKED | {"accept_licence": ticked}, follow=True).text

    assert ("no longer accept" in page) == (had and not ticked)
    assert ("leave out 1 restricted document" in page) == (not ticked)
    assert (b"tenant" in fetch(client, "exports/lines.txt")) == ticked
    assert ("shall remit" in client.get("/documents/lease/").text) == ticked


def test_the_form_returns_to_a_page_of_this_site_only():
    user = make_user()
    api_of(user)
    client = client_of(user)
    assert client.post("/data/access/?next=/documents/lease/", ASKED).url == "/documents/lease/"
    assert client.post("/data/access/?next=//example.org/", ASKED).url == "/data/"


@pytest.mark.parametrize("path", ["/data/access/", "/api/v1/access/"])
def test_accounts_cannot_be_made_without_limit(settings, path):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"sign_up": (2, 10**9)}
    statuses = [APIClient().post(path, ASKED).status_code for _ in range(3)]
    assert statuses[-1] == 429
    assert User.objects.count() == 2


def test_only_administrators_see_who_downloads_and_why():
    researcher = researcher_api()
    fetch(researcher, "exports/pairs.csv", part="train")
    administrator = make_user(Role.ADMINISTRATOR)

    page = client_of(administrator).get("/usage/").text
    assert all(text in page for text in ["Reading Lab", "Training", "pairs.csv", "part: train"])
    assert api_of(administrator).get("/api/v1/usage/").json()["results"][0]["download_count"] == 1
    assert researcher.get("/api/v1/usage/").status_code == 403
    assert researcher.get("/api/v1/usage/downloads/").status_code == 403
    assert client_of(make_user(Role.MODERATOR)).get("/usage/").status_code == 403
