"""Shorthand for sending files as a contributor does."""

import random
from io import BytesIO
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile

from documents.models import Document
from tests.factories import LEASE, api_of, run_jobs

LEASE_TEXT = " ".join(LEASE)
API = "/api/v1"


def file(name, content=LEASE_TEXT):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def zipped(files):
    archive = BytesIO()
    with ZipFile(archive, "w") as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


def prose(seed, count=30):
    """English-looking sentences that share no phrases with those of another seed."""
    chance = random.Random(seed)
    words = LEASE_TEXT.lower().replace(".", "").split()
    return [" ".join(chance.choices(words, k=12)).capitalize() + "." for _ in range(count)]


def upload(user, *files, **fields):
    """Upload through the API, run the jobs, and return what became of each file."""
    api = api_of(user)
    response = api.post(f"{API}/uploads/", {"file": list(files), **fields})
    assert response.status_code == 202, response.json()
    run_jobs()
    progress = api.get(response.json()["url"]).json()
    assert progress["finished"]
    return progress["files"]


def uploaded(user, text=LEASE_TEXT, name="lease.txt", **fields):
    (result,) = upload(user, file(name, text), **fields)
    return Document.objects.get(name=result["document"])


def texts(document):
    return [line.text for line in document.text_lines()]


def every_result(api, path):
    results = []
    while path:
        page = api.get(path).json()
        results += page["results"]
        path = page["next"]
    return results
