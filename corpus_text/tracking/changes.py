"""From a Word file and the rewrites of its lines to that file with tracked changes."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import count, islice
from typing import NamedTuple
from zipfile import BadZipFile

from lxml import etree

from corpus_text.errors import InputError
from corpus_text.formats.detection import require_docx
from corpus_text.formats.docx_numbers import Element, W
from corpus_text.kinds import BULLETS
from corpus_text.normalise import clean
from corpus_text.rewrites import clean_rewrite
from corpus_text.tracking.package import Package
from corpus_text.tracking.placing import place_lines
from corpus_text.tracking.planning import Plan, Unplaceable, plan_line, spaces_beside
from corpus_text.tracking.printed import Char, Printed
from corpus_text.tracking.revisions import Reviser

_NOT_FOUND = "Its words were not found in one clear place in the file."
_RENUMBERED = "Leaving it out changes the numbers after it. Check any references to them."


class Remark(NamedTuple):
    number: int  # Of the line, from 1.
    message: str
    is_placed: bool = False


class Tracked(NamedTuple):
    file: bytes
    found: int  # Lines that are in the file, whether or not they are changed.
    placed: int  # Changed lines that are now tracked.
    remarks: list[Remark]


def track_changes(
    data: bytes, name: str, lines: Sequence[tuple[str, str]], author: str, when: datetime
) -> Tracked:
    """`lines` has every original with its rewrite, which is empty if the line is left out.

    A line is changed whole or not at all. Each one that is not has a remark.
    """
    require_docx(data, name)
    try:
        package = Package(data)
    except (etree.XMLSyntaxError, BadZipFile, StopIteration):
        raise InputError(f"{name} is damaged. Open it and save it again as DOCX.") from None
    printed = Printed(package.body, package.notes, package.numbering, package.styles)
    places = place_lines(printed.text, [original for original, _ in lines])
    plans: dict[int, Plan] = {}
    remarks = []
    for number, ((original, rewrite), place) in enumerate(zip(lines, places, strict=True), 1):
        if (rewrite := clean_rewrite(rewrite)) != original:
            try:
                if place is None:
                    raise Unplaceable(_NOT_FOUND)
                plans[number] = plan_line(printed, place, original, rewrite)
            except Unplaceable as why:
                remarks.append(Remark(number, str(why)))
    ids = count(package.next_id())
    reviser = Reviser(
        clean(author), when, ids, lambda: package.bullets, printed.listed, package.styles
    )
    left_out = [number for number in plans if not lines[number - 1][1].strip()]
    remarks += _write(printed.chars, plans, left_out, reviser)
    for root in (package.body, *package.notes):
        reviser.sign(root)
    return Tracked(package.saved(), len(places) - places.count(None), len(plans), sorted(remarks))


def _write(
    chars: Sequence[Char], plans: dict[int, Plan], left_out: list[int], reviser: Reviser
) -> list[Remark]:
    deleted = {at for plan in plans.values() for at in plan.deleted}
    insertions = [insertion for plan in plans.values() for insertion in plan.insertions]
    own: dict[Element, list[int]] = defaultdict(list)
    for at, char in enumerate(chars):
        if char.run is not None or not char.role:
            own[char.paragraph].append(at)
    written_in = {insertion.beside.paragraph for insertion in insertions}

    def is_empty(paragraph: Element) -> bool:
        left = (chars[at].text for at in own.get(paragraph, ()) if at not in deleted)
        return paragraph not in written_in and all(text in f" -–*{BULLETS}" for text in left)

    for number in left_out:
        _take_a_space(chars, plans[number].deleted, deleted)
    touched = {chars[at].paragraph: number for number in left_out for at in plans[number].deleted}
    emptied = {paragraph: number for paragraph, number in touched.items() if is_empty(paragraph)}
    deleted |= {at for paragraph in emptied for at in own[paragraph] if chars[at].run is not None}
    rows = {row for paragraph in emptied for row in islice(paragraph.iterancestors(f"{W}tr"), 1)}
    rows = {row for row in rows if all(map(is_empty, row.iter(f"{W}p"))) and _is_plain(row)}
    for plan in plans.values():
        if plan.becomes_item is not None:
            reviser.make_item(plan.becomes_item)
    fields = [run for plan in plans.values() for field in plan.fields for run in field.elements]
    reviser.revise([chars[at] for at in sorted(deleted)], fields, insertions)
    gone = [paragraph for paragraph in emptied if reviser.delete_paragraph(paragraph)]
    for row in rows:
        reviser.delete_row(row)
    return [
        Remark(emptied[one], _RENUMBERED, is_placed=True) for one in gone if reviser.listed.get(one)
    ]


def _take_a_space(chars: Sequence[Char], line: Sequence[int], deleted: set[int]) -> None:
    """A line that is left out takes the space after it, or the last one before it."""
    if after := list(spaces_beside(chars, max(line), 1)):
        deleted.update(after)
    elif chars[max(line) + 1 : max(line) + 2] and chars[max(line) + 1].text == "\n":
        first = min(line)
        while first - 1 in deleted:
            first -= 1
        deleted.update(spaces_beside(chars, first, -1))


def _is_plain(row: Element) -> bool:
    """A row stays if it holds something that is not text, or shares a cell with another."""
    names = ("drawing", "pict", "object", "vMerge", "footnoteReference", "endnoteReference")
    return next(row.iter(*(W + name for name in names)), None) is None
