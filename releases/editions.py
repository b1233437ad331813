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
    replacement = Release.objects.filter(replaces=release).first()
    advice = f"Use {replacement} instead." if replacement else "Another will take its place."
    return f"Release {release} has been withdrawn. {advice}"


def require_licence(edition: Edition, visitor: Visitor) -> None:
    if edition.kind == Edition.Kind.FULL and not has_accepted_licence(visitor):
        raise PermissionDenied(NEEDS_LICENCE)


def read_archive(edition: Edition) -> Iterator[bytes]:
    with edition.file.open("rb") as file:
        yield from chunks(file)


def read_member(edition: Edition, path: str) -> Iterator[bytes]:
    with edition.file.open("rb") as file, ZipFile(file) as archive, archive.open(path) as member:
        yield from chunks(member)
