"""Handing out the files of a release."""

from collections.abc import Iterator
from zipfile import ZipFile

from django.core.exceptions import PermissionDenied

from accounts.licence import has_accepted_licence
from accounts.roles import Visitor
from releases.archives import chunks
from releases.models import Edition, Release

NEEDS_LICENCE = (
    "This holds restricted documents. Accept the data licence on the page /data/access/, or POST "
    "accept_licence to /api/v1/access/."
)


def is_available(release: Release) -> bool:
    return Release.objects.available().filter(pk=release.pk).exists()


def why_unavailable(release: Release) -> str:
    if release.state == Release.State.BUILDING:
        return f"Release {release} is still being built. Try again in a moment."
    if release.state == Release.State.FAILED:
        return f"Release {release} could not be built. {release.reason}"
    return f"Release {release} has been withdrawn. {_what_instead(release.successor)}"


def _what_instead(successor: Release | None) -> str:
    if successor and successor.state == Release.State.FAILED:
        return f"Its replacement, {successor}, could not be built."
    if successor and successor.state == Release.State.BUILDING:
        return f"Use {successor} instead, once it has been built."
    if successor and is_available(successor):
        return f"Use {successor} instead."
    return "Another will take its place."


def require_licence(edition: Edition, visitor: Visitor) -> None:
    if edition.kind == Edition.Kind.FULL and not has_accepted_licence(visitor):
        raise PermissionDenied(NEEDS_LICENCE)


def read_archive(edition: Edition) -> Iterator[bytes]:
    with edition.file.open("rb") as file:
        yield from chunks(file)


def read_member(edition: Edition, path: str) -> Iterator[bytes]:
    with edition.file.open("rb") as file, ZipFile(file) as archive, archive.open(path) as member:
        yield from chunks(member)
