"""Where each line stands in its document: under which headings, and in which list.

Lines keep no heading level or indent, so nesting is read from their markers and punctuation.
Indexes count from 0.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from corpus_text.kinds import BOXES, ENUMERATOR, has_verb
from corpus_text.lines import PROSE_KINDS, Kind
from corpus_text.sentences import CLOSERS, ends_with_stop

MAX_DEPTH = 6
_DIVISION = re.compile(
    r"(annex|appendix|article|chapter|part|schedule|section|step|title) (?:\d|[a-z]\b|[ivx]+\b)",
    re.IGNORECASE,
)
_POINTS_AHEAD = re.compile(r"\b(?:the following|as follows|below)\b", re.IGNORECASE)
_OPEN_ENDS = (":", "—", "–", "--")
_FIELD = re.compile(rf"[$£€%=]$|___|[{BOXES}]|^\{{.*\}}$")
_FIRST_ITEM = re.compile(r"\(?(?:[1aAiI][.)]|[\d.]+\.1\b)")

AnyLine = tuple[str, str, int]  # Text, kind and paragraph, such as a TextLine.


class Above(NamedTuple):
    """A heading or a lead-in. `style` is how the heading is marked, or the items that it leads."""

    at: int
    text: str
    style: str


class Place(NamedTuple):
    """Both stacks have the outermost first. A list with no lead-in has one with no text."""

    headings: tuple[Above, ...] = ()
    lists: tuple[Above, ...] = ()

    @property
    def heading(self) -> str | None:
        return self.headings[-1].text if self.headings else None

    @property
    def lead_in(self) -> str | None:
        """All that must be read before an item for it to make sense."""
        return " ".join([each.text for each in self.lists if each.text]) or None


def opens_section(line: AnyLine) -> bool:
    """A form prints some captions, such as "TOTALS $", just as it does its headings."""
    return line[1] == Kind.HEADING and not _FIELD.search(line[0])


def places(lines: Iterable[AnyLine]) -> Iterator[Place]:
    """Yield each line's place, keeping only the lines that are open above it."""
    place, heading, item = Place(), Kind.HEADING.value, Kind.LIST_ITEM.value
    headings, run, marker, is_bare = place.headings, 0, "", False
    last: AnyLine = ("", heading, -1)
    opening: list[str] = []  # The last two lines of the paragraph before, as one may be an aside.
    for index, line in enumerate(lines):
        text, kind, paragraph = line
        if kind == heading and opens_section(line):
            headings = _under(headings, Above(index, text, _heading_style(text)), run)
            yield Place(headings[:-1])
            place, run, last, opening, is_bare = Place(headings), run + 1, line, [], False
            continue
        if paragraph != last[2] or kind == item:
            is_led = last[0].endswith(_OPEN_ENDS) and last[1] in PROSE_KINDS
            is_bare = kind != item and (is_led or is_bare) and _is_bare_item(text, kind)
            if kind == item or is_bare:
                style = _item_style(text, marker, place.lists)
                may_lead = last[1] != Kind.TABLE_ROW and (not style or _FIRST_ITEM.match(text))
                before = opening if may_lead else []
                if style and not (may_lead or any(each.style for each in place.lists)):
                    place = Place(headings)  # "4." goes on from "3.", and not from the bullets.
                is_new = last[0].endswith(".") and text[:1].isupper() and has_verb(text)
                place = Place(headings, _in_list(place.lists, index, style, before, is_new))
                marker = text.partition(" ")[0]
            elif place.lists:
                place = Place(headings)
            opening = []
        opening = [*opening[-1:], text]
        yield place
        run, last = 0, line


class Outline:
    """Questions about any line of one document."""

    def __init__(self, lines: Sequence[AnyLine]) -> None:
        self.lines, self.places = lines, list(places(lines))

    def headings(self, index: int) -> list[int]:
        return [heading.at for heading in self.places[index].headings]

    def lead_ins(self, index: int) -> list[int]:
        return [each.at for each in self.places[index].lists if each.text]

    def section(self, index: int) -> range:
        """The nearest heading, which may be the line itself, and all that stands under it."""
        if not (above := [index] if opens_section(self.lines[index]) else self.headings(index)):
            return self._around(index, lambda other: not opens_section(self.lines[other]))
        return self._around(above[-1], lambda other: above[-1] in self.headings(other))

    def paragraph(self, index: int) -> range:
        """A heading that runs into a paragraph is not part of it."""

        def key(at: int) -> tuple[int, bool]:
            return self.lines[at][2], self.lines[at][1] == Kind.HEADING

        return self._around(index, lambda other: key(other) == key(index))

    def whole_list(self, index: int) -> range | None:
        """The outermost list that the line is in or leads into, with that list's lead-in."""
        near = (place.lists[0] for place in self.places[index : index + 3] if place.lists)
        if not (outer := next((each for each in near if each.at <= index), None)):
            return None
        first = next(at for at in range(outer.at, index + 3) if outer in self.places[at].lists)
        return range(outer.at, self._around(first, lambda at: outer in self.places[at].lists).stop)

    def neighbours(self, index: int) -> tuple[int | None, int | None]:
        return index - 1 if index else None, index + 1 if index + 1 < len(self.lines) else None

    def _around(self, index: int, belongs: Callable[[int], bool]) -> range:
        start, stop = index, index + 1
        while start and belongs(start - 1):
            start -= 1
        while stop < len(self.lines) and belongs(stop):
            stop += 1
        return range(start, stop)


def _shape(marker: str) -> str:
    """ "(12)" and "(3)" have one shape, and "1.2" another."""
    return re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", re.sub(r"\d+", "1", marker)))


def _heading_style(text: str) -> str:
    if division := _DIVISION.match(text):
        return division[1].lower()
    return _shape(marker[0]) if (marker := ENUMERATOR.match(text)) else ""


def _under(above: tuple[Above, ...], new: Above, run: int) -> tuple[Above, ...]:
    """`run` counts the headings just before. A wrong parent is worse than none."""
    styles = [heading.style for heading in above]
    if new.style and new.style in styles:
        return (*above[: styles.index(new.style)], new)
    if run:  # The heading before is a parent, so it takes the place of the last one that was.
        if run == 1 and styles[-2:] == ["", ""]:
            kept = above[:-2] if any(styles) else above[: min(1, len(above) - 2)]
            above = (*kept, above[-1])
    elif not new.style and any(styles):  # Nothing shows whether "Notes" is part of "Section 7".
        unmarked = next(at for at, style in enumerate(styles) if style)
        above = above[: min(unmarked, 1)]
    elif styles[-1:] == [""]:
        above = above[:-1]
    elif new.style.isalpha():  # "Section 2" is no part of "4. Pets".
        above = tuple(heading for heading in above if heading.style.isalpha())
    return (*above[1 - MAX_DEPTH :], new)


def _is_bare_item(text: str, kind: str) -> bool:
    """A list may be typed with no bullets."""
    if text[:1].islower():
        return True
    is_unfinished = kind == Kind.LABEL or (kind == Kind.SENTENCE and not ends_with_stop(text))
    return is_unfinished and ":" not in text and "__" not in text and not text.isupper()


def _item_style(text: str, marker_before: str, lists: tuple[Above, ...]) -> str:
    if not (marker := ENUMERATOR.match(text)):
        return ""
    label, before = marker[0].strip("().").lower(), marker_before.strip("().").lower()
    follows_letter = len(label) == 1 == len(before) and ord(label) == ord(before) + 1
    roman = _shape(marker[0]).replace("a", "i").replace("A", "I")
    is_roman = not label.strip("ivx") and not follows_letter
    is_open = label[0] == "i" or any(each.style == roman for each in lists)
    return roman if is_roman and is_open else _shape(marker[0])


def _in_list(
    lists: tuple[Above, ...], index: int, style: str, before: list[str], is_new: bool
) -> tuple[Above, ...]:
    """Return the lists that an item is in. `is_new`: it is a sentence that follows a full stop."""
    aside = len(before) > 1 and before[-1].startswith("(")
    lead, at = (before[-1 - aside], index - 1 - aside) if before else ("", index)
    is_open = lead.endswith(_OPEN_ENDS)
    if not lists:
        asks = lead.rstrip(CLOSERS).endswith("?") or not ends_with_stop(lead)
        leads = lead and (is_open or asks or _POINTS_AHEAD.search(lead))
        return (Above(at, lead, style) if leads else Above(index, "", style),)
    styles = [each.style for each in lists]
    if style and style in styles:
        return lists[: styles.index(style) + 1]
    if is_open or style not in styles:
        if not is_open and any(box in lead for box in BOXES):  # The first of several choices.
            lead, at = "", index
        # Of two unmarked items that each lead a list, the second is no part of the first's.
        if styles[-2:] == ["", ""] and not style:
            lists = lists[:-1]
        return (*lists[: MAX_DEPTH - 1], Above(at, lead, style))
    if is_new and styles[-2:] == ["", ""]:
        return lists[:-1]
    return lists[: len(styles) - styles[::-1].index(style)]
