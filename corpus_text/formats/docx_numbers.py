"""Word's automatic numbers, which a DOCX file does not store and mammoth does not work out.

The rules are those of ECMA-376, part 1, section 17.9.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree

from corpus_text.formats.numbering import numeral

WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{WORD_NAMESPACE}}}"
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_PLACEHOLDER = re.compile(r"%([1-9])")
MAX_STYLE_ANCESTORS = 10

Element = Any  # lxml ships no types.


class _Level(NamedTuple):
    start: int
    format: str
    pattern: str  # "%1.%2" stands for the counts at the first two levels.
    all_decimal: bool


def type_numbers(body: Element, numbering: Element, styles: Element) -> None:
    """Type each automatic number at the start of its paragraph."""
    for paragraph, number in list(list_items(body, numbering, styles)):
        if number:
            run = etree.Element(f"{W}r")
            etree.SubElement(run, f"{W}t").text = f"{number} "
            paragraph.insert(1, run)  # After the properties that made it numbered.


def list_items(body: Element, numbering: Element, styles: Element) -> Iterator[tuple[Element, str]]:
    """Yield each paragraph that is in a list, with its number. A bullet has none."""
    counter = _Counter(numbering, styles)
    for paragraph in filter(_is_shown, body.iter(f"{W}p")):
        if (number := counter.next_number(paragraph)) is not None:
            yield paragraph, number


def _is_shown(paragraph: Element) -> bool:
    """A tracked deletion is not, and a text box is stored twice."""
    is_deleted = paragraph.find("w:pPr/w:rPr/w:del", {"w": WORD_NAMESPACE}) is not None
    return not is_deleted and next(paragraph.iterancestors("{*}Fallback"), None) is None


def _value(element: Element, path: str) -> str:
    found = element.find(path, {"w": WORD_NAMESPACE})
    return "" if found is None else found.get(f"{W}val", "")


def _by(attribute: str, parent: Element, tag: str) -> dict[str, Element]:
    return {child.get(W + attribute): child for child in parent.iter(W + tag)}


class ListStyles:
    """Finds a paragraph's list and its depth there, which its style may give it."""

    def __init__(self, styles: Element) -> None:
        self._styles = _by("styleId", styles, "style")

    def place_of(self, paragraph: Element) -> tuple[str, str]:
        return self._inherited(paragraph, "numId"), self._inherited(paragraph, "ilvl") or "0"

    def _inherited(self, paragraph: Element, name: str) -> str:
        source, style = paragraph, _value(paragraph, "w:pPr/w:pStyle")
        for _ in range(MAX_STYLE_ANCESTORS):
            if (value := _value(source, f"w:pPr/w:numPr/w:{name}")) or style not in self._styles:
                return value
            source = self._styles[style]
            style = _value(source, "w:basedOn")
        return ""


class _Counter:
    def __init__(self, numbering: Element, styles: Element) -> None:
        self._styles = ListStyles(styles)
        self._lists = _by("numId", numbering, "num")
        self._definitions = _by("abstractNumId", numbering, "abstractNum")
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)  # Lists share a definition's.
        self._levels: dict[str, dict[int, _Level]] = {}

    def next_number(self, paragraph: Element) -> str | None:
        list_id, level = self._styles.place_of(paragraph)
        if list_id not in self._lists:
            return None
        depth = int(level)
        definition = _value(self._lists[list_id], "w:abstractNumId")
        counts = self._counts[definition]
        if list_id not in self._levels:
            self._open(list_id, definition)
        levels = self._levels[list_id]
        if depth not in levels:
            return ""
        counts[depth] = counts.get(depth, levels[depth].start - 1) + 1
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]
        if levels[depth].format in ("bullet", "none"):
            return ""

        def count(placeholder: re.Match[str]) -> str:
            index = int(placeholder[1]) - 1
            level = levels.get(index, levels[depth])
            position = counts.setdefault(index, level.start) if index <= depth else level.start
            if level.format == "decimalZero":
                return f"{position:02}"
            return numeral(
                position, "1" if levels[depth].all_decimal else _NUMERALS.get(level.format, "1")
            )

        return _PLACEHOLDER.sub(count, levels[depth].pattern[:100])

    def _open(self, list_id: str, definition: str) -> None:
        """Read a list's levels at its first item, where any restart takes effect."""
        own = self._lists[list_id]
        shared = self._definitions.get(definition, own)
        elements = _by("ilvl", shared, "lvl") | _by("ilvl", own, "lvl")
        levels = self._levels[list_id] = {
            int(depth): _Level(
                int(_value(level, "w:start") or 0),
                _value(level, "w:numFmt"),
                _value(level, "w:lvlText"),
                level.find(f"{W}isLgl") is not None,
            )
            for depth, level in elements.items()
        }
        for depth, override in _by("ilvl", own, "lvlOverride").items():
            if (start := _value(override, "w:startOverride")) and int(depth) in levels:
                levels[int(depth)] = levels[int(depth)]._replace(start=int(start))
                self._counts[definition].pop(int(depth), None)
