"""A Word file's text as it is printed, with the place in the file of each character."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from corpus_text.formats.docx_numbers import Element, W, list_items
from corpus_text.formats.docx_runs import Runs
from corpus_text.letters import lowered, raised
from corpus_text.normalise import clean

_LETTERS = {W + name: " " for name in ("tab", "ptab", "br", "cr")} | {f"{W}noBreakHyphen": "-"}
_NOTES = (f"{W}footnoteReference", f"{W}endnoteReference")
NUMBER, NOTE, END = "number", "note", "end"


@dataclass(eq=False)
class Holder:
    """A link, a field or a bound content control. Word writes all but a link's text afresh."""

    elements: list[Element]
    is_link: bool = False
    size: int = 0  # Its printed characters.
    code: str = field(default="", repr=False)


class Char(NamedTuple):
    text: str
    paragraph: Element
    run: Element = None  # None if it is not stored as it is printed.
    offset: int = 0
    holder: Holder | None = None
    role: str = ""  # NUMBER if it is automatic, NOTE for a note's mark, END of a paragraph.


class Printed:
    """Reading also gives each run one piece of content, which changes nothing on the page."""

    def __init__(
        self, body: Element, notes: Sequence[Element], numbering: Element, styles: Element
    ) -> None:
        self._runs = Runs(styles)
        self._numbers: dict[Element, str] = {}
        self._holders: dict[Element, Holder] = {}
        self.listed: dict[Element, str] = {}  # Paragraphs in lists. A bullet has no number.
        self._marked: list[tuple[str, str]] = []
        for root in (body, *notes):
            _one_piece_each(root)
            self._read_numbers(root, numbering, styles)
            self._find_fields(root)
        self.chars = list(self._of(body))
        by_id = {(note.tag, note.get(f"{W}id")): note for root in notes for note in root}
        for number, key in enumerate(list(self._marked), 1):
            if (note := by_id.pop(key, None)) is not None:
                self._numbers[note.find(f"{W}p")] = f"{number}. "
                self.chars += self._of(note)
        self.text = "".join(char.text for char in self.chars)

    def _read_numbers(self, root: Element, numbering: Element, styles: Element) -> None:
        for paragraph, number in list_items(root, numbering, styles):
            self.listed[paragraph] = number
            self._numbers[paragraph] = number and f"{number} "

    def _find_fields(self, root: Element) -> None:
        """A field is a row of runs from "begin" to "end". One inside another is part of it."""
        depth, holder = 0, Holder([])
        for run in root.iter(f"{W}r"):
            mark = run.find(f"{W}fldChar")
            kind = None if mark is None else mark.get(f"{W}fldCharType")
            if kind == "begin":
                depth, holder = depth + 1, holder if depth else Holder([])
            if depth:
                holder.elements.append(run)
                holder.code += run.findtext(f"{W}instrText") or ""
                holder.is_link = holder.code.lstrip().upper().startswith("HYPERLINK")
                self._holders[run] = holder
                depth -= kind == "end"

    def _holder(self, run: Element) -> Holder | None:
        if run in self._holders:
            return self._holders[run]
        for around in run.iterancestors(f"{W}hyperlink", f"{W}fldSimple", f"{W}sdt"):
            if around.tag != f"{W}sdt" or around.find(f"{W}sdtPr/{W}dataBinding") is not None:
                is_link = around.tag == f"{W}hyperlink"
                return self._holders.setdefault(around, Holder([around], is_link))
        return None

    def _of(self, root: Element) -> Iterator[Char]:
        for paragraph in root.iter(f"{W}p"):
            if next(paragraph.iterancestors("{*}Fallback"), None) is not None:
                continue  # A second copy of a text box, for old programs.
            for letter in self._numbers.get(paragraph, ""):
                yield Char(letter, paragraph, role=NUMBER)
            for run in own_runs(paragraph):
                yield from self._of_run(run, paragraph)
            is_joined = paragraph.find(f"{W}pPr/{W}rPr/{W}del") is not None
            if not is_joined:
                yield Char("\n", paragraph, role=END)

    def _of_run(self, run: Element, paragraph: Element) -> Iterator[Char]:
        piece = content(run)
        if piece is None or next(run.iterancestors(f"{W}moveFrom"), None) is not None:
            return
        if piece.tag in _NOTES:
            self._marked.append((piece.tag.removesuffix("Reference"), piece.get(f"{W}id")))
            yield from (Char(c, paragraph, role=NOTE) for c in raised(f"[{len(self._marked)}]"))
            return
        stored = (piece.text or "") if piece.tag == f"{W}t" else _LETTERS.get(piece.tag, "")
        if not stored:
            return
        style, reason = self._runs.look(run)
        if reason or style["display"] or style["text-decoration"]:
            return
        shift = {"super": raised, "sub": lowered}.get(style["vertical-align"])
        shown, holder = shift(stored) if shift else stored, self._holder(run)
        for offset, letter in enumerate(shown):
            if letter.isspace() or clean(letter):
                own = run if len(shown) == len(stored) else None
                yield Char(" " if letter.isspace() else letter, paragraph, own, offset, holder)
                if holder:
                    holder.size += 1


def own_runs(paragraph: Element) -> list[Element]:
    """Leave out those of its text boxes."""
    return [run for run in paragraph.iter(f"{W}r") if paragraph_of(run) is paragraph]


def paragraph_of(element: Element) -> Element:
    return next(element.iterancestors(f"{W}p"), None)


def content(run: Element) -> Element:
    return next((child for child in run.iterchildren("*") if child.tag != f"{W}rPr"), None)


def look_of(run: Element) -> tuple[Any, ...]:
    """Return a run's own formatting, in a form that can be compared."""
    return tuple((each.tag, *each.items()) for each in run.iterfind(f"{W}rPr/*"))


def new_run(like: Element, *pieces: Element) -> Element:
    """Return a run with the formatting of another."""
    run = like.makeelement(f"{W}r")
    run.extend([*map(deepcopy, like.findall(f"{W}rPr")), *pieces])
    return run


def _one_piece_each(root: Element) -> None:
    for run in list(root.iter(f"{W}r")):
        pieces = [child for child in run.iterchildren("*") if child.tag != f"{W}rPr"]
        for piece in pieces[:0:-1]:
            run.addnext(new_run(run, piece))
