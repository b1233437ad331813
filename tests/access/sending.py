"""Pressing each button of a page's forms twice, and once more after Back."""

import re
from contextlib import contextmanager
from copy import deepcopy
from unittest.mock import patch
from urllib.parse import urljoin

from django.apps import apps
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.template.defaulttags import CsrfTokenNode
from django.test import Client
from django.test.utils import CaptureQueriesContext
from selectolax.lexbor import LexborHTMLParser

from corpus_site.repeats import ALREADY_SENT
from tests.stack import ROOT

# They store nothing, so they answer in place.
QUESTIONS = {"Score", "Simplify", "Preview the effect", "Download their data"}
TASK_PAGES = re.compile(r"hits/(templates|jinja2)/work/")


def forms_in_templates():
    """Return each form's place, which is that of its CSRF token."""
    places = set()
    for path in ROOT.glob("*/templates/**/*.html"):
        name, text = path.relative_to(ROOT).as_posix(), path.read_text()
        for form in re.finditer(r'<form[^>]*method="post".*?</form>', text, re.DOTALL):
            if not TASK_PAGES.match(name):
                token = form.start() + form[0].index("{% csrf_token %}")
                places.add(f"{name}:{len(text[: token + 1].splitlines())}")
    return places


@contextmanager
def forms_naming_their_place():
    draw = CsrfTokenNode.render

    def render(node, context):
        place = f"{node.origin.name.removeprefix(f'{ROOT}/')}:{node.token.lineno}"
        return draw(node, context).replace("<input", f'<input data-place="{place}"')

    with patch.object(CsrfTokenNode, "render", render):
        yield


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    cache.clear()


def twin_of(client):
    """It sends the same cookies, and the browser never sees its replies."""
    twin = Client(enforce_csrf_checks=True, raise_request_exception=False)
    twin.cookies = deepcopy(client.cookies)
    return twin


class Button:
    def __init__(self, path, form, node, typed):
        self.action = urljoin(path, form.attributes.get("action") or "").partition("#")[0]
        self.label = " ".join(node.text(deep=False).split())
        token = form.css_first("[data-place]")
        self.place = token.attributes["data-place"] if token else None
        self.values = _filled_in(form, typed)
        name, value = node.attributes.get("name"), node.attributes.get("value") or ""
        if name:
            self.values[name] = [value]
        self.identity = (self.place or path, name, re.sub(r"\d+", "", value))

    def press(self, client, **options):
        data = {
            name: SimpleUploadedFile(*value) if isinstance(value, tuple) else value
            for name, value in self.values.items()
        }
        return client.post(self.action, data, **options)


def buttons_on(page, path, typed):
    return [
        Button(path, form, node, typed)
        for form in LexborHTMLParser(page.text).css("form[method=post]")
        for node in form.css("button:not([type=button], [disabled])")
        if form.css_first("[data-place]") or path.startswith("/work/")
    ]


def open_scene(scene, world, typed):
    """Return the visitor's browser, and the buttons on its page."""
    names = (
        world.names | {"lease": world.lease.pk} | ((scene.prepare and scene.prepare(world)) or {})
    )
    typed = {
        name.format(**names): value.format(**names) if isinstance(value, str) else value
        for name, value in typed.items()
    }
    path, browser = scene.address.format(**names), Client(enforce_csrf_checks=True)
    if scene.visitor in world.users:
        browser.cookies["sessionid"] = world.sessions[scene.visitor]
    page = browser.get(path, follow=True)
    if page.streaming:
        return browser, []
    path = page.wsgi_request.get_full_path()
    buttons = buttons_on(page, path, typed)
    if scene.after:
        first = next(button for button in buttons if button.label == scene.after)
        buttons = buttons_on(first.press(browser, follow=True), path, typed)
    return browser, buttons


def _filled_in(form, typed):
    """What is typed replaces what the page offers. A box or choice that is required is ticked."""
    values = {}
    for field in form.css("[name]:is(input, textarea, select):not([disabled])"):
        given, name = field.attributes, field.attributes["name"]
        if name in typed:
            values[name] = typed[name]
        elif field.tag == "select":
            chosen = field.css("option[selected]") or field.css("option")[:1]
            values[name] = [option.attributes["value"] or "" for option in chosen]
        elif given.get("type") in ("checkbox", "radio"):
            if "checked" in given or ("required" in given and name not in values):
                values.setdefault(name, []).append(given.get("value") or "on")
        elif given.get("type") != "file":
            values.setdefault(name, []).append(given.get("value") or field.text())
    return values


def _complaints(page):
    if page.streaming:
        return []
    found = LexborHTMLParser(page.text).css("[role=status].error, [role=alert].error, .errorlist")
    return [text for node in found if (text := node.text().strip())]


def _assert_lands(page):
    assert page.status_code == 200, page.status_code
    assert not _complaints(page), _complaints(page)


def _row_counts():
    return {model: model._base_manager.count() for model in apps.get_models()}


def press_repeatedly(button, browser):
    """The browser drops the first reply, as it does on a double click."""
    client = twin_of(browser)
    first = button.press(twin_of(client))
    assert first.status_code < 400, first.status_code
    if button.place is None:  # A task page, which has no cookie.
        rows = _row_counts()
        second = button.press(client, follow=True)
        _assert_lands(second)
        assert _row_counts() == rows, "The second press stored something"
        return
    if button.label in QUESTIONS:
        _assert_lands(first)
        return
    assert first.status_code == 302, _complaints(first) or "It does not redirect"
    with CaptureQueriesContext(connection) as queries:
        second = button.press(client)
    assert all(query["sql"].startswith("SELECT") for query in queries), "It was stored again"
    assert all(client.cookies[name] == one for name, one in first.cookies.items()), "A lost cookie"
    assert second.url == first.url, second.url
    _assert_lands(landed := client.get(second.url, follow=True))
    assert ALREADY_SENT not in landed.text, "A double click is not told of the first click's work"
    assert button.press(client).url == first.url, "After Back it leads elsewhere"
