"""The account of a file: what its lines leave out and why, which are in doubt, and where they are.

A reader does not know which lines its text will be cut into. So it pins each note to the number of
letters and digits that come before it, which no later step changes.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import accumulate, chain
from typing import Any, NamedTuple

from corpus_text.kinds import BLANK
from corpus_text.lines import TextLine
from corpus_text.normalise import clean
from corpus_text.sentences import ends_with_stop

UNREAD_MARK = "[unread]"  # Stands in a line for a word whose letters could not be decoded.
BLACKED_OUT_MARK = "███"
MAX_QUOTED_CHARACTERS = 200
_UNCOUNTED = bytes(code for code in range(128) if not chr(code).isalnum())


class Reason(StrEnum):
    UNREAD = "unread"
    COVERED = "covered"
    HIDDEN = "hidden"
    TINY = "tiny"
    OFF_PAGE = "off_page"
    STRUCK = "struck"
    DOUBLED = "doubled"
    FURNITURE = "furniture"
    LINE_NUMBER = "line_number"
    WATERMARK = "watermark"
    NAVIGATION = "navigation"
    CONTROL = "control"
    COMMENT = "comment"
    PICTURE = "picture"


class Doubt(StrEnum):
    UNREAD = "unread"
    OVERLAID = "overlaid"
    GAP = "gap"
    CROSSED = "crossed"
    SCANNED = "scanned"
    GUESSED = "guessed"
    GARBLED = "garbled"
    LAYOUT = "layout"


REASONS = {
    Reason.UNREAD: "Could not be read",
    Reason.COVERED: "Covered by a box or a picture",
    Reason.HIDDEN: "Hidden, or in the colour of its background",
    Reason.TINY: "Too small to see",
    Reason.OFF_PAGE: "Off the page",
    Reason.STRUCK: "Struck out or deleted",
    Reason.DOUBLED: "Printed twice",
    Reason.FURNITURE: "Header, footer or page number",
    Reason.LINE_NUMBER: "Line number",
    Reason.WATERMARK: "Watermark, or stamp in the margin",
    Reason.NAVIGATION: "Menu, contents, or the site around the page",
    Reason.CONTROL: "Button, prompt, or choice that was not taken",
    Reason.COMMENT: "Comment",
    Reason.PICTURE: "Picture",
}
DOUBTS = {
    Doubt.UNREAD: "Part of this line could not be read",
    Doubt.OVERLAID: "A shape may cover part of this line",
    Doubt.GAP: "Words that are hidden or struck out were left out of this line",
    Doubt.CROSSED: "A line is drawn through this one",
    Doubt.SCANNED: "Read from a picture, so letters or digits may be wrong",
    Doubt.GUESSED: "Joined letters, such as “fi”, were worked out from the spelling",
    Doubt.GARBLED: "Looks as if it was saved in the wrong encoding",
    Doubt.LAYOUT: "May be only part of a sentence",
}
UNSEEN = frozenset([Reason.COVERED, Reason.HIDDEN, Reason.TINY, Reason.OFF_PAGE])
WITHHELD = UNSEEN | {Reason.STRUCK}  # What the author did not mean to be read.
SERIOUS = WITHHELD | {Reason.UNREAD}
MISREAD = frozenset(Doubt) - {Doubt.UNREAD, Doubt.GAP, Doubt.LAYOUT}


class Place(NamedTuple):
    """A box on a page, as shares of its picture's width and height from the top left corner."""

    page: int
    left: float
    top: float
    width: float
    height: float


class Omission(NamedTuple):
    reason: Reason
    text: str
    place: Place | None = None
    line: int = 0  # The index of the line that it stood in, or else before.
    column: int | None = None  # Where in that line, if it stood in one.


class Note(NamedTuple):
    at: int  # The letters and digits before it, as `count_letters` counts them.
    what: Omission | Doubt | Place
    length: int = 0  # The letters and digits that a doubt or a place is about.
    leans: int = 0  # An omission's paragraph has text before it (-1), only after it (1), or none.


class Account(NamedTuple):
    left_out: Sequence[Omission] = []
    doubts: Sequence[tuple[int, Doubt]] = []  # By the index of the line, in order.
    places: Sequence[Sequence[Place]] = []  # For each line of a PDF.

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> "Account":
        left_out, doubts, places = stored
        return cls(
            [
                Omission(Reason(reason), text, place and Place(*place), line, column)
                for reason, text, place, line, column in left_out
            ],
            [(line, Doubt(doubt)) for line, doubt in doubts],
            [[Place(*place) for place in line] for line in places],
        )

    @property
    def concerns(self) -> list[Reason | Doubt]:
        """Return the reasons for which a person must look before the lines are published."""
        reasons = {omission.reason for omission in self.left_out}
        found: list[Reason | Doubt] = [
            one for one in (Reason.UNREAD, Reason.COVERED) if one in reasons
        ]
        return found + [Doubt.OVERLAID] * any(doubt == Doubt.OVERLAID for _, doubt in self.doubts)

    @property
    def warning(self) -> str:
        """Say in brief, quoting nothing, where the lines may not be what the file says."""
        told = []
        if count := sum(omission.reason in SERIOUS for omission in self.left_out):
            told.append(
                "Text that is hidden, struck out or unreadable was left out in "
                f"{count:,} place{'s' * (count > 1)}."
            )
        if count := len({line for line, doubt in self.doubts if doubt in MISREAD}):
            told.append(f"{count:,} line{'s' * (count > 1)} may have been misread.")
        return " ".join(told)

    @property
    def last_page(self) -> int:
        places = [*chain(*self.places), *(omission.place for omission in self.left_out)]
        return max((place.page for place in places if place), default=0)

    def report(self, *, in_full: bool = False) -> Iterator[str]:
        """Yield the account as messages. Only the full one quotes what the author withheld."""
        told = set()
        for reason, text, place, line, column in self.left_out:
            if (reason, text) in told and reason not in SERIOUS:
                continue
            told.add((reason, text))
            where = f"{'before line' if column is None else 'line'} {line + 1}"
            where = f"page {place.page}, {where}" if place else where
            if reason in WITHHELD and not in_full:
                count = len(text.split())
                text = f"{count:,} word{'s' * (count != 1)}"
            elif len(text) > MAX_QUOTED_CHARACTERS and not in_full:
                text = f"{text[:MAX_QUOTED_CHARACTERS]}…"
            yield f"Left out ({where}). {REASONS[reason]}: {clean(text)}".removesuffix(": ")
        for line, doubt in self.doubts:
            yield f"Check line {line + 1}. {DOUBTS[doubt]}."


def count_letters(text: str) -> int:
    if not text.isascii():
        text = clean(text)
    return len(text.encode("ascii", "ignore").translate(None, _UNCOUNTED))


def shifted(notes: Iterable[Note], by: int) -> list[Note]:
    return [note._replace(at=note.at + by) for note in notes]


def settle(notes: Sequence[Note], lines: Sequence[TextLine]) -> Account:
    """Give each of a reader's notes its line."""
    if not (notes and lines):
        return Account()
    starts = [0, *accumulate(count_letters(line.text) for line in lines)]
    last = len(lines) - 1
    left_out: list[Omission] = []
    doubts: set[tuple[int, Doubt]] = set()
    places: list[list[Place]] = [[] for _ in lines]
    for note in notes:
        at, what = note.at, note.what
        if isinstance(what, Omission):
            line, column = _position(note, what.text, lines, starts)
            left_out.append(what._replace(line=line, column=column))
            if column is not None and what.reason in SERIOUS:
                doubts.add((line, Doubt.GAP if what.reason in WITHHELD else Doubt.UNREAD))
            continue
        first = min(bisect_right(starts, at) - 1, last)
        for line in range(
            first, max(first + 1, bisect_left(starts, at + note.length, hi=last + 1))
        ):
            if isinstance(what, Place):
                places[line].append(what)
            else:
                doubts.add((line, what))
    left_out.sort(key=lambda omission: omission.line)
    return Account(left_out, sorted(doubts), places if any(places) else [])


def put_back(line: str, column: int, text: str) -> str:
    """Return a line with the words that were left out of it at `column`."""
    before, after = line[:column].rstrip(), line[column:].lstrip()
    for mark in (BLACKED_OUT_MARK, BLANK):
        if before.endswith(mark) or after.startswith(mark):
            before, after = before.removesuffix(mark), after.removeprefix(mark)
            break
    return clean(f"{before} {text}{'' if after[:1] in '.,;:?!)' else ' '}{after}")


def _position(
    note: Note, text: str, lines: Sequence[TextLine], starts: list[int]
) -> tuple[int, int | None]:
    index = min(bisect_left(starts, note.at), len(lines))
    if starts[index] > note.at:
        return index - 1, _column(lines[index - 1].text, note.at - starts[index - 1])
    if note.leans < 0 and index:
        before = lines[index - 1].text
        if not (ends_with_stop(before) and text[:1].isupper()) or BLACKED_OUT_MARK in before[-5:]:
            return index - 1, len(before.rstrip(".?!"))
    is_opening = note.leans and index < len(lines) and not ends_with_stop(text)
    return index, 0 if is_opening else None


def _column(text: str, letters: int) -> int:
    """Return the place after so many letters and digits, and any stop or comma on the last."""
    for column, character in enumerate(text):
        if letters <= 0 and character not in ".,;:?!)%":
            return column
        letters -= character.isascii() and character.isalnum()
    return len(text)
