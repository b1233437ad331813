"""Sending a release to Zenodo, by its deposit API (https://developers.zenodo.org)."""

import hashlib
from tempfile import TemporaryFile
from typing import Any, NamedTuple

import httpx
from django.utils.html import format_html

from corpus_text.errors import InputError
from releases import citing
from releases.archives import zip_folder
from releases.models import Copy, Edition, Release
from releases.sending.copies import safe_endpoint, sendable_edition, unpacked

ZENODO, SANDBOX = "https://zenodo.org", "https://sandbox.zenodo.org"
DEPOSITIONS = "/api/deposit/depositions"
TEST_DOI = "10.5072/"  # The sandbox's, which leads nowhere.
TIMEOUT_SECONDS = 300


class Deposit(NamedTuple):
    url: str
    doi: str
    is_published: bool


def send_to_zenodo(name: str, token: str, endpoint: str, *, publish: bool = False) -> Deposit:
    """Make or refresh the release's one draft. A published record is left as it is."""
    edition, endpoint = sendable_edition(name), safe_endpoint(endpoint)
    if not token:
        raise InputError("Set ZENODO_TOKEN to a token with deposit:write and deposit:actions.")
    headers = {"Authorization": f"Bearer {token}"}
    try:
        with httpx.Client(base_url=endpoint, headers=headers, timeout=TIMEOUT_SECONDS) as zenodo:
            record = _record(zenodo, edition.release, endpoint)
            if not record["submitted"]:
                record = _fill(zenodo, record["id"], edition, endpoint)
                if publish:
                    sendable_edition(name)
                    record = _read(zenodo.post(f"{DEPOSITIONS}/{record['id']}/actions/publish"))
    except httpx.HTTPError as error:
        raise InputError(f"{endpoint} did not answer ({error}). It is safe to try again.") from None
    doi, is_published = _doi(record), record["submitted"]
    if is_published and endpoint != SANDBOX and not doi.startswith(TEST_DOI):
        Release.objects.filter(name=name, doi="").update(doi=doi)
    return Deposit(record["links"]["html"], doi, is_published)


def _record(zenodo: httpx.Client, release: Release, endpoint: str) -> dict[str, Any]:
    """A reply that is lost here leaves an empty draft, which nobody else can see."""
    if known := release.copies.filter(place=endpoint).first():
        reply = zenodo.get(f"{DEPOSITIONS}/{known.remote_id}")
        if reply.status_code not in (httpx.codes.NOT_FOUND, httpx.codes.GONE):
            return _read(reply)
        known.delete()  # Its owner discarded it there.
    record = _read(zenodo.post(DEPOSITIONS, json={}))
    new = {"remote_id": record["id"], "url": record["links"]["html"]}
    _, is_first = Copy.objects.get_or_create(release=release, place=endpoint, defaults=new)
    if not is_first:
        raise InputError(f"Another command is sending release {release}. Wait for it to finish.")
    return record


def _fill(zenodo: httpx.Client, number: int, edition: Edition, endpoint: str) -> dict[str, Any]:
    metadata = {"metadata": _metadata(edition.credited)}
    record = _read(zenodo.put(f"{DEPOSITIONS}/{number}", json=metadata))
    if not (bucket := record["links"]["bucket"]).startswith(f"{endpoint}/"):
        raise InputError(f"{endpoint} asks for the file to go to another site: {bucket}.")
    with unpacked(edition, doi=_doi(record)) as folder, TemporaryFile() as archive:
        zip_folder(folder, archive)
        digest = hashlib.file_digest(archive, lambda: hashlib.md5(usedforsecurity=False))
        archive.seek(0)
        stored = _read(zenodo.put(f"{bucket}/{edition.file_name}", content=archive))
    if stored["checksum"] != f"md5:{digest.hexdigest()}":
        raise InputError("The file was damaged on its way to Zenodo. Run the command again.")
    return record


def _metadata(manifest: dict[str, Any]) -> dict[str, Any]:
    licences = list(manifest["licences"])
    description = format_html(
        "<p>Everyday documents with simplifications aligned line by line. {}</p>"
        "<p>Each document keeps its own licence: {}.</p><p>SHA-256 of the data: {}</p>",
        manifest["notes"],
        ", ".join(licences),
        manifest["hash"],
    )
    return {
        "upload_type": "dataset",
        "title": citing.title(manifest),
        "creators": [{"name": name} for name in manifest["authors"] or [citing.NOBODY_NAMED]],
        "description": description,
        "publication_date": manifest["date"],
        "version": manifest["name"],
        "keywords": ["text simplification"],
        "access_right": "open",
        # Zenodo takes one licence for all files, and would otherwise put CC0 on a data set.
        "license": "other-nc" if any("-NC" in key for key in licences) else "other-open",
        **({"doi": manifest["doi"]} if manifest["doi"] else {"prereserve_doi": True}),
    }


def _doi(record: dict[str, Any]) -> str:
    metadata = record["metadata"]
    return record.get("doi") or metadata.get("doi") or metadata["prereserve_doi"]["doi"]


def _read(reply: httpx.Response) -> dict[str, Any]:
    if not (reply.is_success and "json" in reply.headers.get("Content-Type", "")):
        raise InputError(
            f"Zenodo refused it, with status {reply.status_code}: {reply.text[:500]}\n"
            "It is safe to try again."
        )
    return reply.json()
