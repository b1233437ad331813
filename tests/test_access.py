"""Every address, by every method, as every kind of visitor. tests/access/table.txt says who may."""

import re
from urllib.parse import quote, urlsplit

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client, override_settings
from django.urls import Resolver404, URLResolver, get_resolver, resolve
from selectolax.lexbor import LexborHTMLParser

from hits.marketplaces import PROLIFIC
from quality.judging import Rules
from releases.exports.files import FILES
from tests.access import sending
from tests.access.scenes import SCENES, TYPED
from tests.access.table import METHODS, TABLE
from tests.access.world import GROUPS, HELD_BACK, HOSTILE, RESTRICTED, World
from tests.releases.corpus import unzip
from web.policy import HEADER, STRICT

pytestmark = pytest.mark.django_db
# Enough to get past validation where a view checks that first.
BODY = {"reason": "Because", "state": "published", "action": "pause"}
BODIES = {
    "/review/{pool}/thresholds/": Rules().to_json() | {"apply": ""},
    "/api/v1/pools/{pool}/rules/": Rules().to_json(),
}
GATES = ("/sign-in/?next=", "/data/access/?next=")


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker, tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    own_files = override_settings(DATA_DIR=folder, MEDIA_ROOT=folder / "files")
    with own_files, django_db_blocker.unblock(), transaction.atomic():
        yield World()
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def call(world):
    """Make a request, and undo whatever it changed."""
    client = Client(raise_request_exception=False)

    def call(visitor, method, address, body=None):
        path = address.format(**world.names)
        send = getattr(client, method.lower())
        options = {"headers": world.credentials(visitor, path)}
        if method != "GET":
            options["data"] = body
        if method not in ("GET", "POST") or address.endswith("/rules/"):
            options["content_type"] = "application/json"
        with transaction.atomic():
            response = send(path, **options)
            content = response.getvalue()
            is_zip = response.get("Content-Type") == "application/zip"
            response.body = str(unzip(content)) if is_zip else content.decode(errors="replace")
            transaction.set_rollback(True)
        client.cookies.clear()
        cache.clear()
        return response

    return call


def is_refusal(response):
    return response.status_code in (401, 403, 404, 405) or response.get("Location", "").startswith(
        GATES
    )


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def test_the_table_has_a_row_for_every_address_and_no_other(world):
    listed, unknown = set(), []
    for address in TABLE:
        try:
            listed.add(resolve(urlsplit(address.format(**world.names)).path).route)
        except Resolver404:
            unknown.append(address)

    assert set(routes(get_resolver().url_patterns)) - listed == set()
    assert unknown == []


@pytest.mark.parametrize("address", TABLE)
def test_only_those_in_the_table_get_in(address, call):
    insiders = set().union(*TABLE[address].values())
    admitted = {method: set() for method in METHODS}
    for method in METHODS:
        for visitor in sorted(insiders) + sorted(GROUPS["anyone"] - insiders):
            response = call(visitor, method, address, BODIES.get(address, BODY))
            where = f"{method} as {visitor}"
            assert response.status_code != 500, where
            if not is_refusal(response):
                admitted[method].add(visitor)
            if visitor not in GROUPS["licensed"]:
                assert RESTRICTED not in response.body, where
            if visitor not in GROUPS["keepers"]:
                assert HELD_BACK not in response.body, where
            assert_safe(response, may_be_framed=address.startswith(("/work/", "/join/", "/enter/")))
            if response.status_code == 405:  # The view has no such method, whoever asks.
                break

    wrong = {m: admitted[m] ^ allowed for m, allowed in TABLE[address].items()}
    assert not any(wrong.values()), {m: sorted(admitted[m]) for m in METHODS if wrong[m]}


def test_held_back_references_are_at_no_address(call):
    """Each address again, for the held-back document and for the release that they score."""
    swaps = {"lease": "held", "1.0": "2.0", "{entry}": "{held_entry}"}
    addresses = {f"/api/v1/exports/{name}" for name in FILES}
    addresses |= {f"{path}?q={HELD_BACK[:-1]}" for path in ("/search/", "/api/v1/search/")}
    addresses |= {"/api/v1/rewrites/?document=held&version=published", "/api/v1/rewrites/"}
    for address in (address for address, allowed in TABLE.items() if allowed["GET"]):
        changed = re.sub(r"\blease\b|1\.0|{entry}", lambda found: swaps[found[0]], address)
        addresses |= {changed} - {address}
    shown = {
        (visitor, address)
        for address in addresses
        for visitor in ("stranger", "researcher", "other_organiser", "administrator")
        if HELD_BACK in call(visitor, "GET", address).body
    }

    assert {visitor for visitor, _ in shown} == {"administrator"}
    # A moderator must be able to read a version. That is all.
    assert all(re.search("/held/|/rewrites/", address) for _, address in shown), shown


def assert_safe(response, may_be_framed):
    directives = dict(part.split(" ", 1) for part in response[HEADER].split("; "))
    if may_be_framed:
        directives |= {name: STRICT[name] for name in ("frame-ancestors", "form-action")}
    else:
        assert response["X-Frame-Options"] == "DENY"
    assert directives == STRICT
    assert "unsafe" not in response[HEADER]
    assert response["X-Content-Type-Options"] == "nosniff"
    if response.get("Content-Type", "").startswith("text/html"):
        assert not LexborHTMLParser(response.body).css("evil, [onclick]")


def test_hostile_text_in_a_query_or_a_form_stays_text(call):
    """The other test reads stored hostile text. This one sends it in every field of every form."""
    showing = 0
    for address, allowed in TABLE.items():
        if address.startswith("/api/v1/") or not allowed["GET"]:
            continue
        visitor = min(allowed["GET"])
        page = LexborHTMLParser(call(visitor, "GET", address).body)
        showing += HOSTILE in page.text()
        names = {node.attributes["name"] for node in page.css("form [name]")}
        query = "&".join(f"{name}={quote(HOSTILE)}" for name in [*names, "next", "page"])
        for response in (
            call(visitor, "GET", f"{address.partition('?')[0]}?{query}"),
            call(visitor, "POST", address, dict.fromkeys(names, HOSTILE)),
        ):
            assert response.status_code != 500, address
            assert_safe(response, may_be_framed=True)

    assert showing > 40


def test_every_form_does_its_work_once_and_lands_on_a_page(world, settings, monkeypatch):
    """A form that no scene can bring up and send needs a row in tests/access/scenes.py."""
    pressed, faults = set(), {}
    settings.EMAIL_HOST = "127.0.0.1"  # Django's test runner keeps the messages in memory.
    monkeypatch.setattr(type(PROLIFIC), "ask_to_return", lambda *sent: None)
    settings.LEASE_SECONDS = 86_400  # No job runs here, so late in a run /jobs/ would warn.
    for scene in SCENES:
        with sending.undone(), sending.forms_naming_their_place():
            browser, buttons = sending.open_scene(scene, world, TYPED | scene.typed)
            for button in (button for button in buttons if button.identity not in pressed):
                try:
                    with sending.undone():
                        sending.press_repeatedly(button, browser)
                    pressed.add(button.identity)
                except AssertionError as error:
                    faults.setdefault(button.identity, f"{scene.address} {button.label}: {error}")

    unsent = sending.forms_in_templates() - {place for place, *_ in pressed}
    left = [fault for identity, fault in faults.items() if identity not in pressed]
    assert not (left or unsent), "\n".join([*left, *sorted(unsent)])


@pytest.mark.parametrize(
    "address",
    [
        *("/sign-up/", "/sign-in/", "/reset/", "/data/access/", "/api/v1/access/"),
        *("/upload/", "/documents/lease/simplify/", "/editor/", "/api/v1/uploads/"),
        *("/api/v1/documents/lease/versions/", "/api/v1/drafts/", "/api/v1/word-lists/"),
        *("/score/", "/simplifiers/", "/api/v1/readability/", "/api/v1/simplifiers/simplify/"),
        *("/api/v1/suggestions/words/", "/api/v1/leaderboards/1.0/entries/"),
    ],
)
def test_costly_requests_have_a_rate_limit_of_their_own(address, world, client, settings):
    ample = {"api": settings.RATE_LIMITS["api"]}
    settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, (1, 10**9)) | ample
    headers = world.credentials("researcher", address)
    first, second = (client.post(address, headers=headers).status_code for _ in range(2))

    assert (first == 429, second) == (False, 429)
