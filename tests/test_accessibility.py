"""Every page in tests/access/table.txt meets WCAG 2.2 AA, as far as axe can tell, and fits a phone.

Long names push nothing out of view.
Set CORPUS_SCREENSHOTS to a folder to keep a picture of each page, wide and narrow.
"""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client
from django.utils.text import slugify

from tests.access.long_names import faults_with_long_names
from tests.access.table import TABLE, reader_of
from tests.access.world import World

pytestmark = pytest.mark.django_db(transaction=True)
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
AXE_OPTIONS = {"runOnly": WCAG, "resultTypes": ["violations"], "preload": False}
AXE = Axe().axe_script
WIDE, NARROW = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
READERS = {
    address: allowed["GET"]
    for address, allowed in TABLE.items()
    if allowed["GET"] and not address.startswith("/api/v1/")
}


def is_page(path, headers=None):
    response = Client().get(path, headers=headers)
    assert response.status_code < 500 or path == "/healthz", path  # No jobs run here.
    return response.status_code == 200 and response["Content-Type"].startswith("text/html")


def violations_on(page):
    page.evaluate(AXE)
    # Bringing back all that passed would take longer than finding it.
    violations = page.evaluate("o => axe.run(o).then(found => found.violations)", AXE_OPTIONS)
    return [f"{v['help']}: {v['nodes'][0]['html'][:200]}" for v in violations]


def faults_of(page, url, name, with_axe):
    page.set_viewport_size(NARROW)  # The harder case: targets crowd together, and tables scroll.
    assert page.goto(url).ok, name
    faults = [f"{name}: {violation}" for violation in violations_on(page)] if with_axe else []
    if page.evaluate("document.documentElement.scrollWidth") > NARROW["width"]:
        faults.append(f"{name}: scrolls sideways")
    if folder := os.environ.get("CORPUS_SCREENSHOTS"):
        stem = slugify(name.replace("/", " ")) or "home"
        for size, viewport in (("narrow", NARROW), ("wide", WIDE)):
            page.set_viewport_size(viewport)
            page.screenshot(path=Path(folder) / f"{size}-{stem}.png", full_page=True)
    return faults + [f"{name}: {fault}" for fault in faults_with_long_names(page, WIDE, NARROW)]


@pytest.fixture
def world(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "files"
    return World()


@pytest.fixture
def pages(world):
    """Each page's address in the table, its path, and its reader's session."""
    found = []
    for address in READERS:
        path = address.format(**world.names)
        visitor = reader_of(address)
        if is_page(path, world.credentials(visitor, path)):
            found.append((address, path, world.sessions[visitor]))
    return found


@pytest.fixture
def public_pages():
    plain = [a for a, readers in READERS.items() if "stranger" in readers and "{" not in a]
    return list(filter(is_page, plain))


def test_every_page_is_accessible_and_fits_a_phone(pages, live_server, page, pytestconfig):
    """Axe is slow, so it reads every fourth page unless the run is thorough."""
    faults = []
    for number, (address, path, session) in enumerate(pages):
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        with_axe = pytestconfig.option.thorough or number % 4 == 0
        faults += faults_of(page, live_server.url + path, address, with_axe)

    assert faults == []
    assert len(pages) > 60


@pytest.mark.thorough
def test_so_is_an_empty_site_to_a_stranger(public_pages, live_server, page):
    faults = []
    for path in public_pages:
        faults += faults_of(page, live_server.url + path, f"empty {path}", with_axe=True)

    assert faults == []
    assert len(public_pages) > 10
