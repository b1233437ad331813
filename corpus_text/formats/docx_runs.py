"""The runs of a Word document as they are printed.

Each run is swapped for a numbered ticket, which is filled in once mammoth has laid the document
out. A ticket that does not come back was in something that mammoth dropped, and is reported.
"""

import re
from collections.abc import Callable, Iterator
from html import escape

from lxml import etree

from corpus_text.account import Reason
from corpus_text.formats import markup
from corpus_text.formats.docx_numbers import MAX_STYLE_ANCESTORS, Element, W
from corpus_text.formats.equations import one_line
from corpus_text.kinds import BLANK

_TICKET = re.compile("\ufdd0(\\d+)\ufdd1")  # Unicode sets these two aside for a program's own use.
_OFF = ("0", "false", "off")
_LETTERS = {"tab": "\t", "ptab": "\t", "br": "<br>", "cr": "<br>", "noBreakHyphen": "-"}
_WRAPPERS = ("fldSimple", "dir", "bdo", "customXml", "sdt", "sdtContent", "del", "ruby", "rubyBase")
_HIGHLIGHTS = {"darkYellow": "olive", "none": ""}
_LINKS = ("embed", "link", "dm", "id")


class Runs:
    def __init__(self, styles: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")}
        self._tickets: dict[str, str] = {}
        self._default = next(
            (name for name, style in self._styles.items() if _is_default_paragraph(style)), ""
        )

    def prepare(self, root: Element, embedded: Callable[[str], str]) -> None:
        for choice in list(root.iter("{*}AlternateContent")):  # The same thing, stored twice.
            choice[:] = choice[:1]
        etree.strip_tags(root, "{*}AlternateContent", "{*}Choice", "{*}Fallback")
        etree.strip_elements(root, f"{W}moveFrom", f"{W}rt", with_tail=False)
        for equation in root.xpath("//*[local-name() = 'oMath']"):
            self._replace(equation, escape(one_line(equation)))
        etree.strip_tags(root, "{*}oMathPara")
        for chunk in list(root.iter(f"{W}altChunk")):
            self._replace(chunk, embedded(_link(chunk)))
            wrapped = etree.Element(f"{W}p")
            chunk.addprevious(wrapped)
            wrapped.append(chunk)
        _without_field_codes(root)
        runs = [run for run in root.iter(f"{W}r") if not run.get("ready")]
        looks = [self.look(run) for run in runs]
        for run, (style, reason) in reversed(list(zip(runs, looks, strict=True))):
            html = "".join(self._content(run, embedded))
            notes = list(run.iterchildren(f"{W}footnoteReference", f"{W}endnoteReference"))
            self._replace(run, html and markup.styled("span", html, style, reason))
            run.extend(notes)
        for mark in root.xpath("//*[local-name() = 'trPr']/*[local-name() = 'del']"):
            mark.getparent().remove(mark)
        for skipped in list(root.iter(f"{W}gridBefore")):
            row = skipped.getparent().getparent()
            for _ in range(min(int(skipped.get(f"{W}val", 0)), 63)):  # Word's most columns.
                skipped.getparent().addnext(row.makeelement(f"{W}tc"))
        etree.strip_elements(root, f"{W}sdtPr", f"{W}sdtEndPr", with_tail=False)
        for deletion in root.xpath("//*[local-name() = 'rPr']/*[local-name() = 'del']"):
            deletion.tag = "kept"
        etree.strip_tags(root, *(W + name for name in _WRAPPERS))
        for deletion in root.iter("kept"):
            deletion.tag = f"{W}del"

    def fill(self, html: str) -> str:
        html = _TICKET.sub(lambda ticket: self._tickets.pop(ticket[1], ""), html)
        lost = "".join(self._tickets[number] for number in sorted(self._tickets, key=int)[::-1])
        return html + markup.styled("div", lost, {}, Reason.UNREAD) if lost else html

    def _replace(self, element: Element, html: str) -> None:
        element.clear()
        element.tag = f"{W}r"
        element.set("ready", "1")
        if html:
            number = str(len(self._tickets))
            self._tickets[number] = html
            etree.SubElement(element, f"{W}t").text = f"\ufdd0{number}\ufdd1"

    def _content(self, run: Element, embedded: Callable[[str], str]) -> Iterator[str]:
        for part in run.iterchildren("*"):
            name = etree.QName(part).localname
            if name in ("t", "delText"):
                yield escape(part.text or "")
            elif name in _LETTERS:
                yield _LETTERS[name]
            elif name == "sym":
                letter = escape(chr(int(part.get(f"{W}char", "FFFD"), 16)))
                yield markup.styled("span", letter, {"font-family": part.get(f"{W}font", "")})
            elif name == "fldChar":
                yield _form_field(part)
            elif name == "ruby":
                yield self._taken(part)
            elif name in ("drawing", "pict", "object"):
                yield from _drawing(part, embedded)

    def _taken(self, element: Element) -> str:
        return "".join(
            self._tickets.pop(n, "") for n in _TICKET.findall("".join(element.itertext()))
        )

    def _inherited(self, element: Element, holder: str, style: str) -> Iterator[Element]:
        """Yield an element's own properties, and then those of each style behind them."""
        yield from element.iterfind(f"{W}{holder}/*")
        for _ in range(MAX_STYLE_ANCESTORS):
            if style in self._styles:
                yield from self._styles[style].iterfind(f"{W}{holder}/*")
                style = _value(self._styles[style].find(f"{W}basedOn"))

    def look(self, run: Element) -> tuple[dict[str, str], Reason | None]:
        paragraph = next(run.iterancestors(f"{W}p"), run)
        named = _value(paragraph.find(f"{W}pPr/{W}pStyle")) or self._default
        found = [
            *self._inherited(run, "rPr", _value(run.find(f"{W}rPr/{W}rStyle"))),
            *self._inherited(paragraph, "rPr", named),
        ]
        given = {etree.QName(one).localname: one for one in reversed(found)}

        def is_on(*names: str) -> bool:
            return any(name in given and _value(given[name]) not in _OFF for name in names)

        highlight = _value(given.get("highlight"))
        highlight = _HIGHLIGHTS.get(highlight, highlight)
        colour, size = _value(given.get("color")), _value(given.get("sz"))
        shift = _value(given.get("vertAlign")).removesuffix("script")
        is_raised = _value(given.get("position")).isdigit() and int(_value(given["position"])) > 3
        fonts = given.get("rFonts", {})
        style = {
            "display": "none" * is_on("vanish"),
            "text-decoration": "line-through" * is_on("strike", "dstrike"),
            "font-weight": "bold" * is_on("b"),
            "font-size": f"{int(size) / 2}pt" if size.isdecimal() else size,
            "font-family": fonts.get(f"{W}ascii") or fonts.get(f"{W}hAnsi", ""),
            "vertical-align": shift or "super" * is_raised,
            # Word turns automatic text white on dark shading, but not under a dark highlight.
            "color": f"#{colour}" if len(colour) == 6 else "black" if highlight else "auto",
            "background": highlight or self._ground(run, given.get("shd"), paragraph, named),
        }
        return style, self._reason(run, named)

    def _ground(self, run: Element, own: Element, paragraph: Element, named: str) -> str:
        shadings = [
            own,
            *(one for one in self._inherited(paragraph, "pPr", named) if one.tag == f"{W}shd"),
        ]
        for around in run.iterancestors(f"{W}tc", f"{W}tbl"):
            shadings.append(around.find(f"*/{W}shd"))
        for shading in (one for one in shadings if one is not None):
            fill = shading.get(f"{W}color" if _value(shading) == "solid" else f"{W}fill", "")
            if len(fill) == 6:
                return f"#{fill}"
        tables = [_value(t.find(f"*/{W}tblStyle")) for t in run.iterancestors(f"{W}tbl")]
        is_banded = any(
            self._styles[t].find(f".//{W}shd") is not None for t in tables if t in self._styles
        )
        is_on_shape = next(run.iterancestors(f"{W}txbxContent"), None) is not None
        has_backdrop = paragraph.find(f"{W}r/*/{{*}}anchor[@behindDoc='1']") is not None
        return "unknown" * (is_banded or is_on_shape or has_backdrop)

    def _reason(self, run: Element, named: str) -> Reason | None:
        for around in run.iterancestors(f"{W}del", f"{W}tr"):
            if around.tag == f"{W}del" or around.find(f"{W}trPr/{W}del") is not None:
                return Reason.STRUCK
        style = self._styles.get(named)
        is_contents = style is not None and _value(style.find(f"{W}name")).lower().startswith(
            "toc "
        )
        return Reason.NAVIGATION if is_contents else None


def _value(element: Element) -> str:
    return "" if element is None else element.get(f"{W}val", "")


def _without_field_codes(root: Element) -> None:
    """A field inside another's code has a result too, which is not printed."""
    in_code: list[bool] = []
    for element in root.iter(f"{W}fldChar", f"{W}t", f"{W}p"):
        step = element.get(f"{W}fldCharType")
        if step == "begin":
            in_code.append(True)
        elif step and in_code:
            in_code[-1:] = [False] * (step == "separate")
        elif element.tag == f"{W}p":  # So that a field that is never closed takes no more.
            in_code.clear()
        elif len(in_code) > 1 and any(in_code[:-1]):
            element.text = ""


def _is_default_paragraph(style: Element) -> bool:
    return style.get(f"{W}type") == "paragraph" and style.get(f"{W}default", "0") not in _OFF


def _link(element: Element) -> str:
    links = {etree.QName(n).localname: v for n, v in element.items() if "relationships}" in n}
    return next((links[name] for name in _LINKS if name in links), "")


def _form_field(field: Element) -> str:
    if (box := field.find(f"*/{W}checkBox")) is not None:
        state = next(
            (s for n in ("checked", "default") if (s := box.find(W + n)) is not None), None
        )
        return markup.box(state is not None and _value(state) not in _OFF)
    if (choices := field.find(f"*/{W}ddList")) is not None:
        index = int(_value(choices.find(f"{W}result")) or _value(choices.find(f"{W}default")) or 0)
        entries = choices.findall(f"{W}listEntry")
        return escape("".join(map(_value, entries[index : index + 1]))) or BLANK
    return ""


def _drawing(drawing: Element, embedded: Callable[[str], str]) -> Iterator[str]:
    """Yield what a drawing shows. Its text boxes are moved to follow its paragraph."""
    paragraph = next(drawing.iterancestors(f"{W}p"), drawing.getparent())
    boxes = list(drawing.iter(f"{W}txbxContent"))
    has_text = any(text.strip() for box in boxes for text in box.itertext())
    for block in reversed([block for box in boxes for block in box]):
        paragraph.addnext(block)
    holders = ("{*}OLEObject",), ("{*}chart", "{*}relIds", "{*}blip", "{*}imagedata")
    parts = list(drawing.iter(*holders[0])) or list(drawing.iter(*holders[1]))
    yield from (embedded(link) for part in parts if (link := _link(part)))
    yield from (escape(f" {art.get('string', '')} ") for art in drawing.iter("{*}textpath"))
    if not has_text and any(map(_is_opaque_in_front, drawing.iter("{*}wsp", "{*}rect", "{*}oval"))):
        yield markup.OVERLAY


def _is_opaque_in_front(shape: Element) -> bool:
    if etree.QName(shape).localname != "wsp":
        style = shape.get("style", "").replace(" ", "")
        is_in_front = "position:absolute" in style and "z-index:-" not in style
        return is_in_front and shape.get("filled") not in ("f", "false")
    anchor = next(shape.iterancestors("{*}anchor"), None)
    is_line = shape.find("{*}cNvCnPr") is not None or shape.find("*/*[@prst='line']") is not None
    is_filled = shape.find("{*}spPr/{*}noFill") is None and not is_line
    return is_filled and anchor is not None and anchor.get("behindDoc") in _OFF
