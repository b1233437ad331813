"""Files that come together: archives are opened, and metadata tables describe the others."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from corpus_text.archives import unpack
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from documents.intake.metadata import MetadataTable, is_table, is_within

Place = TypeVar("Place")


@dataclass
class Member(Generic[Place]):
    """One file. `place` is wherever the caller keeps its content."""

    name: str
    place: Place
    within: str = ""  # The archive or folder that it came in.
    details: dict[str, str] = field(default_factory=dict)
    refusal: str = ""


def is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def open_bundle(
    sent: Iterable[Member[Place]], load: Callable[[Place], bytes], keep: Callable[[bytes], Place]
) -> list[Member[Place]]:
    """Return the would-be documents with their details, and whatever was refused.

    `keep` stores a file from an archive. A table reaches all that lies in its own archive or
    folder, or all that was sent if it came loose.
    """
    members = [found for member in sent for found in _unpacked(member, load, keep)]
    tables = [member for member in members if is_table(member.name)]
    files = [member for member in members if not is_table(member.name)]
    stopped: set[str] = set()
    for member in tables:
        reached = [file for file in files if is_within(file.name, member.within)]
        table = MetadataTable(member.name)
        try:
            if member.refusal:
                raise InputError(member.refusal)
            table.read(load(member.place))
            table.describe([(file.name, file.details) for file in reached])
        except InputError as error:
            member.refusal = str(error)
            named = {file.name for file in files if table.mentions(file.name)}
            if named or not table.is_stray:
                # Going on without it could give a document the wrong licence.
                stopped |= named | {file.name for file in reached}
                member.refusal += " None of the files that came with it was added."
    kept = [file for file in files if file.refusal or file.name not in stopped]
    return kept + [table for table in tables if table.refusal]


def _unpacked(
    member: Member[Place], load: Callable[[Place], bytes], keep: Callable[[bytes], Place]
) -> Iterator[Member[Place]]:
    if member.refusal or not is_archive(member.name):
        yield member
        return
    is_empty = True
    try:
        for path, content in unpack(load(member.place), member.name):
            name, is_empty = f"{member.name}/{clean(path)}", False
            if isinstance(content, InputError):
                yield Member(name, member.place, member.name, refusal=clean(str(content)))
            else:
                yield Member(name, keep(content), member.name)
        if is_empty:
            raise InputError(f"{member.name} has no files in it. Check that it is the right one.")
    except InputError as error:
        member.refusal = str(error)
        yield member
