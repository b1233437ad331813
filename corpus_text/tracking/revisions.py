"""Writing deletions and insertions as Word's revision marks (ECMA-376, part 1, section 17.13.5)."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from datetime import datetime, timedelta
from itertools import groupby, pairwise, takewhile

from corpus_text.formats.docx_numbers import Element, ListStyles, W
from corpus_text.tracking.planning import BULLET, PARAGRAPH, Insertion
from corpus_text.tracking.printed import Char, content, look_of, new_run, own_runs, paragraph_of

_BREAK = re.compile(f"([{PARAGRAPH}{BULLET}])")
_INSERTED = (f"{W}ins", f"{W}moveTo")
_DIVISIBLE = (*_INSERTED, f"{W}hyperlink", f"{W}smartTag")
_DELETED_TAGS = {f"{W}t": f"{W}delText", f"{W}instrText": f"{W}delInstrText"}
_UNPRINTED = (f"{W}t", f"{W}tab", f"{W}lastRenderedPageBreak")
# The schema fixes the order of a paragraph's properties.
_BEFORE_NUMBERING = {
    "pStyle",
    "keepNext",
    "keepLines",
    "pageBreakBefore",
    "framePr",
    "widowControl",
}
_NOT_FORMATTING = (f"{W}rPr", f"{W}sectPr", f"{W}pPrChange")
_OF_THE_MARK = (f"{W}pPr/{W}sectPr", f"{W}pPr/{W}rPr/{W}ins", f"{W}pPr/{W}rPr/{W}del")


class Reviser:
    def __init__(
        self,
        author: str,
        when: datetime,
        ids: Iterator[int],
        bullets: Callable[[], str],
        listed: dict[Element, str],
        styles: Element,
    ) -> None:
        """`bullets` gives the id of a bulleted list, and `listed` has the paragraphs in lists."""
        self.author, self.when = author, when
        self.styles = ListStyles(styles)
        self.made: set[Element] = set()
        self.ids, self.bullets, self.listed = ids, bullets, listed
        self.items: set[Element] = set()  # Bulleted paragraphs whose new items stand beside them.

    def revise(
        self, deleted: Sequence[Char], whole_runs: Iterable[Element], insertions: list[Insertion]
    ) -> None:
        cuts: dict[Element, set[int]] = defaultdict(set)
        gone: dict[Element, set[int]] = defaultdict(set)
        for char in deleted:
            gone[char.run].add(char.offset)
        for run, offsets in gone.items():
            cuts[run] = offsets ^ {offset + 1 for offset in offsets}
        for insertion in insertions:
            cuts[insertion.beside.run].add(insertion.beside.offset + insertion.is_after)
        starting, ending = {}, {}
        for run, offsets in cuts.items():
            for start, end, piece in _cut(run, offsets):
                starting[run, start] = ending[run, end] = piece
                for copied in piece.iterfind(f"{W}rPr/{W}rPrChange") if start else ():
                    copied.set(f"{W}id", str(next(self.ids)))
        breaks: dict[Element, dict[Element, str]] = defaultdict(dict)
        for beside, is_after, outside, pieces in insertions:
            key = beside.run, beside.offset + is_after
            anchor = (ending if is_after else starting)[key]
            if outside:
                anchor = outside.elements[-is_after]
            if found := self._insert(anchor, is_after, pieces):
                breaks[paragraph_of(anchor)] |= found
        struck = [piece for (run, start), piece in starting.items() if start in gone.get(run, ())]
        for run in dict.fromkeys([*struck, *whole_runs]):
            self._delete(run)
        for paragraph, own in breaks.items():
            self._divide(paragraph, own)

    def delete_paragraph(self, paragraph: Element) -> bool:
        """Delete the mark of an emptied paragraph. Return whether its number, if any, goes too.

        One that holds a picture stays. So does one that ends a cell or a section, or stands before
        a table, but it loses its number or bullet, which would be left with no words.
        """
        left = [run for run in own_runs(paragraph) if run.getparent().tag != f"{W}del"]
        following = next(paragraph.itersiblings(f"{W}p", f"{W}tbl", f"{W}sdt"), None)
        pieces = [piece for run in left if (piece := content(run)) is not None]
        if any(piece.tag not in _UNPRINTED or (piece.text or "").strip() for piece in pieces):
            return False
        ends_section = paragraph.find(f"{W}pPr/{W}sectPr") is not None
        if following is not None and following.tag == f"{W}p" and not ends_section:
            self._mark_end(paragraph, "del")
        elif paragraph in self.listed:
            # On a refusal, LibreOffice does not bring back a number that only the style gave.
            _put_in_list(_properties(paragraph), *self.styles.place_of(paragraph))
            self._set_list(paragraph, "0")
        return True

    def delete_row(self, row: Element) -> None:
        if (properties := row.find(f"{W}trPr")) is None:
            row.insert(len(row.findall(f"{W}tblPrEx")), properties := row.makeelement(f"{W}trPr"))
        place = len(properties) - len(properties.findall(f"{W}trPrChange"))
        properties.insert(place, self._mark(row, "del"))

    def make_item(self, paragraph: Element) -> None:
        if paragraph not in self.listed:
            self._set_list(paragraph, self.bullets())
            self.listed[paragraph] = ""
        if not self.listed[paragraph]:
            self.items.add(paragraph)

    def sign(self, root: Element) -> None:
        """Date the new marks, those of every other paragraph two minutes earlier.

        LibreOffice makes one change of two that end and begin neighbouring paragraphs in the same
        minute. Refusing that change would join the paragraphs.
        """
        is_odd = {paragraph: place % 2 for place, paragraph in enumerate(root.iter(f"{W}p"))}
        for mark in root.iterfind(f".//*[@{W}author]"):
            if mark.get(f"{W}author") == self.author and not mark.get(f"{W}date"):
                when = self.when - timedelta(minutes=2 * is_odd.get(paragraph_of(mark), 0))
                mark.set(f"{W}date", f"{when:%Y-%m-%dT%H:%M:%S}Z")

    def _mark(self, near: Element, name: str) -> Element:
        mark = near.makeelement(
            W + name, {f"{W}id": str(next(self.ids)), f"{W}author": self.author}
        )
        self.made.add(mark)
        return mark

    def _delete(self, run: Element) -> None:
        if run.getparent().tag == f"{W}del":
            return
        for piece in run:
            piece.tag = _DELETED_TAGS.get(piece.tag, piece.tag)
        mark = run.getprevious()
        if mark is None or mark.tag != f"{W}del" or mark not in self.made:
            run.addprevious(mark := self._mark(run, "del"))
        mark.append(run)

    def _insert(
        self, anchor: Element, is_after: bool, pieces: list[tuple[str, Element]]
    ) -> dict[Element, str]:
        """Return the run and the kind of each break in the text."""
        mark, breaks = self._mark(anchor, "ins"), {}
        for _, group in groupby(pieces, lambda piece: look_of(piece[1])):
            texts, models = zip(*group, strict=True)
            for text in filter(None, _BREAK.split("".join(texts))):
                is_break = text in (PARAGRAPH, BULLET)
                piece = mark.makeelement(f"{W}br") if is_break else _text(mark, text)
                mark.append(run := new_run(models[0], piece))
                for earlier in run.findall(f"{W}rPr/{W}rPrChange"):
                    earlier.getparent().remove(earlier)
                if is_break:
                    breaks[run] = text
        (anchor.addnext if is_after else anchor.addprevious)(mark)
        while mark.getparent().tag in _INSERTED:  # One insertion cannot hold another.
            self._lift(mark)
        return breaks

    def _lift(self, element: Element) -> None:
        """Take an element out of its parent, which is cut in two around it."""
        parent = element.getparent()
        if rest := list(element.itersiblings()):
            second = parent.makeelement(parent.tag, parent.attrib)
            if second.get(f"{W}id"):
                second.set(f"{W}id", str(next(self.ids)))
            second.extend(rest)
            parent.addnext(second)
        parent.addnext(element)
        if not len(parent):
            parent.getparent().remove(parent)

    def _divide(self, paragraph: Element, breaks: dict[Element, str]) -> None:
        """Make paragraphs at the breaks. The last keeps the old mark, and the others' are new.

        Word formats paragraphs that are joined again like the last, and LibreOffice like the
        first. So each has the old formatting, and any change to that is tracked too.
        """
        starts = []
        for run in [run for run in paragraph.iter(f"{W}r") if run in breaks]:
            around = takewhile(lambda each: each is not paragraph, run.iterancestors())
            if any(each.tag not in _DIVISIBLE for each in around):
                continue  # A content control cannot be cut, so there it stays a line break.
            while run.getparent() is not paragraph:
                self._lift(run)
            starts.append(run)
        old, current = deepcopy(_properties(paragraph)), paragraph
        is_listed = paragraph in self.listed
        for run in starts:
            following = paragraph.makeelement(f"{W}p")
            following.extend([self._renewed(old), *run.itersiblings()])
            current.remove(run)
            current.addnext(following)
            for own in [own for path in _OF_THE_MARK for own in current.findall(path)]:
                own.getparent().remove(own)
            self._mark_end(current, "ins")
            # A new paragraph takes no number, which would move those of the clauses after it.
            if breaks[run] == BULLET and paragraph not in self.items:
                self._set_list(following, self.bullets())
            elif breaks[run] == PARAGRAPH and is_listed:
                self._set_list(following, "0")
            current = following

    def _renewed(self, element: Element) -> Element:
        copy = deepcopy(element)
        for mark in copy.iterfind(f".//*[@{W}author]"):
            mark.set(f"{W}id", str(next(self.ids)))
        return copy

    def _mark_end(self, paragraph: Element, name: str) -> None:
        properties = _properties(paragraph)
        if (own := properties.find(f"{W}rPr")) is None:
            place = sum(each.tag not in _NOT_FORMATTING for each in properties)
            properties.insert(place, own := properties.makeelement(f"{W}rPr"))
        own.insert(len(own.findall(f"{W}ins")), self._mark(own, name))

    def _set_list(self, paragraph: Element, list_id: str) -> None:
        properties = _properties(paragraph)
        if properties.find(f"{W}pPrChange") is None:
            old = properties.makeelement(f"{W}pPr")
            old.extend(deepcopy(each) for each in properties if each.tag not in _NOT_FORMATTING)
            properties.append(change := self._mark(properties, "pPrChange"))
            change.append(old)
        for name in ("ind", "pageBreakBefore"):
            if (own := properties.find(W + name)) is not None and (name != "ind" or list_id != "0"):
                properties.remove(own)
        _put_in_list(properties, list_id, "0")


def _put_in_list(properties: Element, list_id: str, depth: str) -> None:
    for old in properties.findall(f"{W}numPr"):
        properties.remove(old)
    numbering = properties.makeelement(f"{W}numPr")
    for name, value in (("ilvl", depth), ("numId", list_id)):
        numbering.append(numbering.makeelement(W + name, {f"{W}val": value}))
    place = sum(str(each.tag).removeprefix(W) in _BEFORE_NUMBERING for each in properties)
    properties.insert(place, numbering)


def _properties(paragraph: Element) -> Element:
    if (found := paragraph.find(f"{W}pPr")) is None:
        paragraph.insert(0, found := paragraph.makeelement(f"{W}pPr"))
    return found


def _text(near: Element, text: str) -> Element:
    piece = near.makeelement(f"{W}t", {"{http://www.w3.org/XML/1998/namespace}space": "preserve"})
    piece.text = text
    return piece


def _cut(run: Element, offsets: set[int]) -> Iterator[tuple[int, int, Element]]:
    """Cut a run's text at the offsets. The run itself keeps the first piece."""
    piece = content(run)
    if piece.tag != f"{W}t":
        yield 0, 1, run
        return
    text, last = piece.text, run
    for start, end in pairwise(sorted({0, len(text), *offsets})):
        if start:
            last.addnext(last := new_run(run, _text(run, text[start:end])))
        else:
            run.replace(piece, _text(run, text[:end]))
        yield start, end, last
