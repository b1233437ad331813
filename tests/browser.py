"""Chromium, for tests of pages."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.needs import require
from tests.stack import PASSWORD

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def chromium_path():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)


@pytest.fixture
def browser(monkeypatch):
    require(chromium_path(), "Chromium")
    # Playwright runs an event loop in this thread, which Django mistakes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A page that fails the test on a script error or a breach of the security policy."""
    problems = []
    page = browser.new_context().new_page()
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda m: "Content Security Policy" in m.text and problems.append(m.text))
    yield page
    assert not problems


def sign_in(page, address, email, password=PASSWORD):
    page.goto(f"{address}/sign-in/")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Sign out").wait_for()
