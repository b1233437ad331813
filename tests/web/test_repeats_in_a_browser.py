"""A real double click, reload and Back, against a server that is slow to answer."""

from threading import Event

import pytest

from accounts.models import Role, Token, User
from accounts.tokens import digest
from corpus_site.repeats import ALREADY_SENT
from releases.models import Release
from releases.views import access
from tests.browser import sign_in
from tests.factories import make_document, make_user
from web import receipts

pytestmark = pytest.mark.django_db(transaction=True)
# Playwright's own double click is so quick that Chromium sends the form only once.
CLICK_TWICE = "button => { button.click(); setTimeout(() => button.click(), 300); }"


def test_a_double_click_a_reload_and_back_do_the_work_once(page, live_server, monkeypatch):
    second_has_come, grant_access = Event(), access.grant_access

    def grant_slowly(*args, **kwargs):
        assert second_has_come.wait(30)
        return grant_access(*args, **kwargs)

    monkeypatch.setattr(access, "grant_access", grant_slowly)
    monkeypatch.setattr(receipts, "sleep", lambda seconds: second_has_come.set())
    page.goto(f"{live_server.url}/data/access/")
    page.get_by_label("Name or affiliation").fill("Reading Lab")
    page.get_by_label("Intended use").fill("Training a simplifier")
    page.get_by_role("button", name="Get access").evaluate(CLICK_TWICE)
    token = page.locator("#token").inner_text()
    page.reload()
    page.get_by_role("link", name="Continue").click()
    page.go_back()

    assert page.locator("#token").inner_text() == token
    assert Token.objects.get(digest=digest(token)).user == User.objects.get()

    make_document()
    page.context.clear_cookies()
    sign_in(page, live_server.url, make_user(Role.ADMINISTRATOR).email)
    page.goto(f"{live_server.url}/data/new-release/")
    for _ in range(2):
        page.get_by_label("Name").fill("1.0")
        page.get_by_role("button", name="Make the release").click()
        page.get_by_role("heading", name="Release 1.0").wait_for()
        shown = page.locator("main").inner_text()
        page.go_back()

    assert ALREADY_SENT in shown
    assert Release.objects.count() == 1
