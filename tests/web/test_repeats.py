"""The guard against a form that is sent again. tests/test_access.py tries it on each form."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from accounts import views
from accounts.models import Role, Token, User
from accounts.tokens import digest, issue_token
from corpus_site.repeats import ALREADY_SENT
from documents.models import Upload
from tests.access.sending import twin_of
from tests.factories import make_user, run_jobs
from tests.forms import defaults_of
from web import receipts
from web.models import Receipt

pytestmark = pytest.mark.django_db
ASKED = {"name": "Reading Lab", "intended_use": "Training a simplifier"}


def browser_of(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def token_on(page):
    found = re.search(r'id="token">(\w+)<', page.text)
    return found and found[1]


def test_a_double_click_on_get_access_shows_the_token_which_is_stored_nowhere():
    client = browser_of()
    form = defaults_of(client.get("/data/access/?next=/search/")) | ASKED
    twin_of(client).post("/data/access/?next=/search/", form)
    page = client.post("/data/access/?next=/search/", form, follow=True)
    token = token_on(page)

    assert Token.objects.get(digest=digest(token)).user == User.objects.get()
    assert 'href="/search/">Continue' in page.text
    assert token_on(client.get("/data/access/token/")) == token
    kept = [client.cookies, list(Receipt.objects.values()), Session.objects.get().get_decoded()]
    assert token not in str(kept)
    assert client.session.session_key not in Receipt.objects.get().reply


def test_a_new_token_outlasts_a_reload_but_not_its_time_its_session_or_its_replacement(clock):
    client = browser_of(user := make_user())

    def make():
        return token_on(client.post("/account/", defaults_of(client.get("/account/")), follow=True))

    assert make() == token_on(client.get("/account/")) is not None
    clock.advance(minutes=11)
    assert not token_on(client.get("/account/"))
    assert make()
    issue_token(user)
    assert not token_on(client.get("/account/"))
    assert make()
    other = browser_of(user)
    other.cookies["new_token"] = client.cookies["new_token"].value
    assert not token_on(other.get("/account/"))


def test_another_browser_that_sends_the_same_form_is_not_signed_in():
    first, second = browser_of(), browser_of()
    form = defaults_of(first.get("/data/access/")) | ASKED
    first.post("/data/access/", form)
    second.get("/sign-in/")

    assert not token_on(second.post("/data/access/", form, follow=True))
    assert "sessionid" not in second.cookies


def test_a_form_sent_again_after_back_does_not_claim_to_have_been_saved():
    client, person = browser_of(make_user(Role.ADMINISTRATOR)), make_user()
    sent = {"csrfmiddlewaretoken": defaults_of(client.get("/people/"))["csrfmiddlewaretoken"]}
    pages = [
        client.post(f"/people/{person.pk}/roles/", sent | {"roles": role}, follow=True).text
        for role in ("reviewer", "moderator", "reviewer")
    ]

    assert ["<p>Saved the roles" in page for page in pages] == [True, True, False]
    assert [ALREADY_SENT in page for page in pages] == [False, False, True]
    assert "The reply at the time was: Saved the roles" in pages[2]
    assert User.objects.get(pk=person.pk).roles == ["moderator"]


def test_another_file_under_the_same_name_is_another_form():
    client = browser_of(make_user())
    form = defaults_of(client.get("/upload/")) | {"licence": "CC0-1.0", "domain": "Housing"}
    for text in (b"Pay the rent.", b"Pay the rent.", b"Pay the bill."):
        client.post("/upload/", form | {"files": SimpleUploadedFile("lease.txt", text)})

    assert Upload.objects.count() == 2


def test_a_form_that_was_turned_away_or_failed_can_be_sent_again(monkeypatch):
    client = browser_of(user := make_user())
    form = defaults_of(client.get("/account/"))
    Session.objects.all().delete()
    assert client.post("/account/", form).url.startswith("/sign-in/")
    client.force_login(user)
    with monkeypatch.context() as patch:
        patch.setattr(views, "issue_token", None)
        assert twin_of(client).post("/account/", form).status_code == 500

    assert token_on(client.post("/account/", form, follow=True))


def test_a_form_whose_process_died_waits_and_is_then_taken_over(clock, monkeypatch):
    monkeypatch.setattr(receipts, "WAIT_SECONDS", 0.2)
    client = browser_of(make_user())
    form = defaults_of(client.get("/account/"))
    twin_of(client).post("/account/", form)
    Receipt.objects.update(reply="")

    assert client.post("/account/", form).status_code == 409
    clock.advance(minutes=6)
    monkeypatch.undo()
    assert token_on(client.post("/account/", form, follow=True))
    clock.advance(hours=25)
    run_jobs()
    assert not Receipt.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_copies_that_arrive_during_the_work_wait_for_its_reply(monkeypatch):
    client, issued, is_waiting = browser_of(make_user()), [], Event()
    form = defaults_of(client.get("/account/"))

    def issue_slowly(user):
        is_waiting.wait(30)
        issued.append(issue_token(user))
        return issued[-1]

    def send(twin):
        try:
            twin.post("/account/", form)
        finally:
            connection.close()
        return twin

    monkeypatch.setattr(views, "issue_token", issue_slowly)
    monkeypatch.setattr(receipts, "sleep", lambda seconds: is_waiting.set())
    with ThreadPoolExecutor(3) as threads:
        twins = list(threads.map(send, [twin_of(client) for _ in range(3)]))

    assert [token_on(twin.get("/account/")) for twin in twins] == issued * 3
