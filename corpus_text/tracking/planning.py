"""What to delete and insert in the file for one line, or why that cannot be done."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from corpus_text.formats.docx_numbers import Element
from corpus_text.kinds import ENUMERATOR
from corpus_text.rewrites import without_bullet
from corpus_text.tracking.edits import PIECE, Edit, edits
from corpus_text.tracking.placing import positions_of
from corpus_text.tracking.printed import END, NOTE, NUMBER, Char, Holder, Printed, look_of

PARAGRAPH, BULLET = "\n", "\v"  # In an insertion, each starts a paragraph of its kind.
_LAYOUT = "Its rewrite changes a blank, a symbol or the cells of a table."
_FIELD = "Its rewrite changes the text of a field, which Word fills in by itself."


class Unplaceable(Exception):
    pass


class Insertion(NamedTuple):
    beside: Char
    is_after: bool
    outside: Holder | None  # The link or field that it must stay out of.
    pieces: list[tuple[str, Element]]  # Each text, and the run that it is formatted like.


class Plan(NamedTuple):
    deleted: list[int]  # Positions in the printed text.
    insertions: list[Insertion]
    fields: list[Holder]  # Those that go whole.
    becomes_item: Element = None  # The paragraph, if the rewrite makes it the first of a list.


def plan_line(printed: Printed, place: range, line: str, rewrite: str) -> Plan:
    chars = printed.chars
    own = list(zip(line, positions_of(line, printed.text, place), strict=True))

    def role(pair: tuple[str, list[int]]) -> str:
        return chars[pair[1][0]].role if pair[1] else ""

    # Automatic numbers and the marks of notes stay as they are, whatever the rewrite does to them.
    for kind, group in groupby(own, role):
        mark = "".join(letter for letter, _ in group).strip()
        if kind == NOTE:
            rewrite = rewrite.replace(mark, "", 1)
        elif kind == NUMBER and rewrite.startswith(f"{mark} "):
            rewrite = rewrite[len(mark) + 1 :]
        elif kind == NUMBER and ENUMERATOR.match(rewrite):
            raise Unplaceable("Its rewrite changes a number that Word counts by itself.")
    own = [pair for pair in own if role(pair) not in (NOTE, NUMBER)]
    line, positions = "".join(letter for letter, _ in own), [found for _, found in own]
    stored = [at for found in positions for at in found if chars[at].run is not None]
    if not stored:
        raise Unplaceable(_LAYOUT)
    if not rewrite:
        if any(chars[at].run is None and not chars[at].role for at in chain(*positions)):
            raise Unplaceable(_LAYOUT)
        return Plan(stored, [], _whole_fields([chars[at] for at in stored]))
    first, last = min(stored), max(stored)
    opens = not first or chars[first - 1].role in (END, NUMBER)
    rewrite, is_item = _with_breaks(rewrite, line, opens, not _rest(printed, last).strip())
    plan = Plan([], [], [], chars[first].paragraph if is_item else None)
    planner = _Planner(chars, line, positions, list(edits(line, rewrite, _held(chars, positions))))
    for edit in planner.edits:
        planner.add(edit, plan)
    if rewrite.endswith(PARAGRAPH):  # What follows a list must not begin with a space.
        plan.deleted.extend(spaces_beside(chars, last, 1))
    return plan


def spaces_beside(chars: Sequence[Char], at: int, step: int) -> Iterator[int]:
    while 0 <= (at := at + step) < len(chars) and chars[at].text == " " and not chars[at].role:
        if not chars[at].holder:
            yield at


def _rest(printed: Printed, at: int) -> str:
    end = printed.text.find("\n", at)
    return "".join(char.text for char in printed.chars[at + 1 : end] if not char.role)


def _with_breaks(rewrite: str, line: str, opens: bool, closes: bool) -> tuple[str, bool]:
    """Turn typed bullets into breaks. Also return whether the paragraph itself becomes an item."""
    parts = [(without_bullet(part), part) for part in rewrite.split("\n")]
    if without_bullet(line) != line:
        parts[0] = (parts[0][1], parts[0][1])
    breaks = [PARAGRAPH if text == typed else BULLET for text, typed in parts]
    joined = "".join(mark + text for mark, (text, _) in zip(breaks, parts, strict=True))
    is_item = opens and breaks[0] == BULLET
    if opens or breaks[0] == PARAGRAPH:
        joined = joined[1:]
    ends_in_list = breaks[-1] == BULLET or (len(parts) > 1 and ENUMERATOR.match(parts[-1][0]))
    return joined + PARAGRAPH * bool(ends_in_list and not closes), is_item


def _held(chars: Sequence[Char], positions: Sequence[list[int]]) -> list[range]:
    holders = [chars[found[0]].holder if found else None for found in positions]
    groups = (
        (holder, list(own)) for holder, own in groupby(range(len(holders)), holders.__getitem__)
    )
    return [range(own[0], own[-1] + 1) for holder, own in groups if holder]


def _whole_fields(deleted: Sequence[Char]) -> list[Holder]:
    """A field is deleted with its code, or Word would bring its text back."""
    fields = []
    for holder, group in groupby(deleted, lambda char: char.holder):
        if holder and holder.code and len(list(group)) == holder.size:
            fields.append(holder)
        elif holder and not holder.is_link:
            raise Unplaceable(_FIELD)
    return fields


class _Planner:
    def __init__(
        self, chars: Sequence[Char], line: str, positions: list[list[int]], edits: list[Edit]
    ) -> None:
        self.chars, self.line, self.positions, self.edits = chars, line, positions, edits
        # A word that moves keeps its bold or italics.
        self.moved = {
            word[0].lower(): char.run
            for start, end, _ in edits
            for word in PIECE.finditer(line, start, end)
            if re.search(r"\d|\w{4}", word[0])
            and (char := self._at(word.start()))
            and not char.holder
        }

    def _at(self, index: int, end: int = 0) -> Char | None:
        found = self.positions[index] if 0 <= index < len(self.positions) else []
        return self.chars[found[end]] if found and self.chars[found[end]].run is not None else None

    def add(self, edit: Edit, plan: Plan) -> None:
        start, end, text = edit
        deleted = [at for found in self.positions[start:end] for at in found]
        gone = [self.chars[at] for at in deleted]
        if not all(self.positions[start:end]) or any(char.run is None for char in gone):
            raise Unplaceable(_LAYOUT)
        plan.deleted.extend(deleted)
        before, after = self._at(start - 1, -1), self._at(end)
        around: Sequence[Char | None] = [*gone] or [before, after]
        holders = {char and char.holder for char in around}
        inside = holders.pop() if text and len(holders) == 1 else None
        if not (inside and inside.is_link):
            plan.fields.extend(_whole_fields(gone))
            if inside and not gone:
                raise Unplaceable(_FIELD)
            inside = None
        if not text:
            return
        # Each spot is a character, the side of it, and the character on that side.
        left, right = (gone[-1], gone[0]) if gone else (before, after)
        spots = [(left, True, after), (right, False, before)]
        usable = [(char, side, other) for char, side, other in spots if char]
        if not usable or (" | " in self.line and "|" in text):
            raise Unplaceable(_LAYOUT)
        at_edge = [s for s in usable if not (s[0].holder and s[2] and s[2].holder is s[0].holder)]
        beside, is_after, _ = (at_edge or usable)[0]
        outside = beside.holder if at_edge and not inside else None
        # New words look like those that they replace. Plain text wins over a link's underline.
        like = [c for c in [*gone, before, after] if c and (inside or not c.holder)]
        worded = [c for c in like if c.text != " "]
        is_mixed = len({look_of(c.run) for c in gone if c.text != " "}) != 1
        model = min(
            worded or like, key=lambda c: len(look_of(c.run)) * is_mixed, default=beside
        ).run
        pieces = [
            (piece, model if inside else self.moved.get(piece.lower(), model))
            for piece in PIECE.findall(text)
        ]
        plan.insertions.append(Insertion(beside, is_after, outside, pieces))
