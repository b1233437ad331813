"""Shorthand for a small corpus, and for downloading it."""

import io
import json
from zipfile import ZipFile

from rest_framework.test import APIClient

from documents.models import Version
from documents.versions.rewrites import NewRewrite, store_rewrites
from jobs.models import due_in
from releases.building import build_release, start_release
from releases.editions import read_archive
from tests.factories import run_jobs


def researcher_api(accept_licence=False):
    asked = {"name": "Reading Lab", "intended_use": "Training", "accept_licence": accept_licence}
    token = APIClient().post("/api/v1/access/", asked, format="json").json()["token"]
    return APIClient(headers={"Authorization": f"Token {token}"})


def add_version(document, texts, slug="plain", origin="person", **fields):
    """None leaves a line uncovered, "" deletes it, and a number merges it into that line."""
    fields = {"title": slug, "state": "published"} | due_in() | fields
    version = Version.objects.create(document=document, slug=slug, origin=origin, **fields)
    rewrites = []
    for line, text in zip(document.lines.order_by("number"), texts, strict=False):
        place = (version.pk, line.pk, line.text)
        if isinstance(text, int):
            rewrites.append(NewRewrite(*place, "", "merged", text))
        elif text is not None:
            action = "rewritten" if text else "deleted"
            rewrites.append(NewRewrite(*place, text, action, absorbs=line.number in texts))
    store_rewrites(rewrites)
    return version


def fetch(api, path, **filters):
    response = api.get(f"/api/v1/{path}", filters)
    assert response.status_code == 200, response.content
    return response.getvalue()


def records(api, table, **filters):
    content = fetch(api, f"exports/{table}.jsonl", **filters)
    return [json.loads(line) for line in content.splitlines()]


def unzip(content):
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def make_release(name="1.0", **fields):
    release = start_release(name, **fields)
    build_release(release)
    return release


def make_leaderboard(name="1.0"):
    """A release, with its board's baselines scored."""
    release = start_release(name)
    run_jobs()
    release.refresh_from_db()
    return release


def files_of(release, kind="open"):
    return unzip(b"".join(read_archive(release.editions.get(kind=kind))))


def rows_of(release, table):
    return list(map(json.loads, files_of(release).get(f"data/{table}.jsonl", "").splitlines()))
