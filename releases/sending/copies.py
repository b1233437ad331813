"""What may be sent, and the files that go."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

from corpus_text.errors import InputError
from corpus_text.scratch import scratch_folder
from releases.editions import is_available, why_unavailable
from releases.frozen.writing import describe
from releases.models import Edition, Release

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def sendable_edition(name: str) -> Edition:
    """Only the open edition ever leaves the site. Ask again before each step that is public."""
    if not (release := Release.objects.filter(name=name).first()):
        raise InputError(f"There is no release named {name}. Make it with `corpus release`.")
    if not is_available(release):
        raise InputError(why_unavailable(release))
    if release.is_sample:
        raise InputError(f"Release {name} is the demo's model-written sample. Make a real one.")
    if not (edition := release.editions.filter(kind=Edition.Kind.OPEN).first()):
        raise InputError(f"Release {name} has only restricted documents, so it cannot be sent.")
    return edition


def safe_endpoint(address: str) -> str:
    """A token is sent there, so it must not cross a network unencrypted."""
    parts = urlsplit(address)
    if not (parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in LOOPBACK)):
        raise InputError(f"The endpoint {address} must start with https://.")
    return address.rstrip("/")


@contextmanager
def unpacked(edition: Edition, **credit: str) -> Iterator[Path]:
    """The data as it was frozen, described afresh, since a DOI comes after the release is made."""
    with scratch_folder() as folder:
        with edition.file.open("rb") as file, ZipFile(file) as archive:
            archive.extractall(folder)
        describe(folder, edition.credited | credit)
        yield folder
