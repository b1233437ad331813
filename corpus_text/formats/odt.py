"""OpenDocument text, as LibreOffice saves it. An element that is not named here gives its text."""

from collections import defaultdict
from html import escape
from io import BytesIO

from lxml import etree
from odfdo import Document, Element, XmlPart

from corpus_text import limits
from corpus_text.account import Reason
from corpus_text.blocks import Extract
from corpus_text.errors import InputError
from corpus_text.formats import markup
from corpus_text.formats.equations import one_line
from corpus_text.formats.html import read_html
from corpus_text.formats.numbering import numeral
from corpus_text.kinds import BLANK

Style = dict[str, str]

MAX_STYLE_ANCESTORS = 10
_PLAIN = {"text:s": " ", "text:tab": "\t", "text:line-break": "<br>"}
_NO_TEXT = {
    "office:forms", "office:binary-data", "text:tracked-changes", "office:change-info", "dc:date",
    "table:covered-table-cell", "text:note-citation", "text:number", "meta:date-string",
}  # fmt: skip
_REASONS = {
    "office:annotation": Reason.COMMENT,
    "text:table-of-content": Reason.NAVIGATION,
    "text:placeholder": Reason.CONTROL,
    "svg:title": Reason.PICTURE,
    "svg:desc": Reason.PICTURE,
}
_TAGS = {
    "text:p": "p",
    "text:h": "h2",
    "text:section": "div",
    "table:table": "table",
    "table:table-row": "tr",
    "draw:text-box": "div",
}
_SHAPES = ("draw:rect", "draw:custom-shape", "draw:ellipse", "draw:polygon")
_CSS = {
    "fo:color": "color",
    "fo:background-color": "background",
    "fo:font-size": "font-size",
    "fo:font-weight": "font-weight",
    "style:font-name": "font-family",
    "text:display": "display",
}


def read_odt(data: bytes, name: str) -> Extract:
    try:
        document = Document(BytesIO(data))
        html = _Writer(document).html()
        title = document.meta.title if "meta.xml" in document.parts else None
    except MemoryError:
        raise
    except Exception as error:  # odfdo passes on whatever its ZIP and XML readers raise.
        raise InputError(
            f"{name} is damaged or protected by a password. Open it and save a plain copy."
        ) from error
    return read_html(html, name, from_word=True)._replace(titles=[title or ""])


class _Writer:
    def __init__(self, document: Document) -> None:
        self._document, self._body = document, document.body
        parts: list[XmlPart] = [document.content]
        parts += [document.styles] if "styles.xml" in document.parts else []
        self._styles = {
            style.attributes.get("style:name"): style
            for part in reversed(parts)
            for style in part.get_elements("//style:style | //text:list-style")
        }
        self._edges = [e for p in parts for e in p.get_elements("//style:master-page/*")]
        self._outline = [e for p in parts for e in p.get_elements("//text:outline-style")]
        self._changes = self._by("text:id", "text:tracked-changes/*")
        self._controls = self._by("form:id", "office:forms//*[@form:id]")
        self._known: dict[str | None, Style] = {}
        self._counts: dict[str, list[int]] = defaultdict(list)
        self._lists: list[str] = []  # The style of each list that the writer is inside.
        self._number = ""
        self._after: list[str] = []  # Frames wait for the end of their paragraph.
        self._notes: list[str] = []
        self._deleting = False

    def html(self) -> str:
        edges = (markup.left_out(Reason.FURNITURE, e.inner_text, "p") for e in self._edges)
        return "".join([*edges, self._inside(self._body), *self._after, *self._notes])

    def _by(self, attribute: str, path: str) -> dict[str | None, Element]:
        return {found.attributes.get(attribute): found for found in self._body.get_elements(path)}

    def _inside(self, element: Element) -> str:
        parts = [self._text(element.text)]
        for child in element.children:
            parts += [self._element(child), self._text(child.tail)]
        return "".join(parts)

    def _text(self, text: str | None) -> str:
        is_struck = self._deleting and text
        return markup.left_out(Reason.STRUCK, text or "") if is_struck else escape(text or "")

    def _element(self, element: Element) -> str:
        tag, given = element.tag, element.attributes
        if tag in _PLAIN or tag in _NO_TEXT:
            return _PLAIN.get(tag, "")
        if tag in _REASONS:
            return markup.left_out(_REASONS[tag], element.inner_text)
        if tag.startswith("text:change"):
            return self._change(tag, self._changes.get(given.get("text:change-id")))
        if tag == "text:note":
            mark = "".join(e.text for e in element.get_elements("text:note-citation"))
            self._number = f"{mark}. "
            self._notes.append(self._inside(element))
            return f"<sup>{escape(mark)}</sup>"
        if tag == "text:list":
            return self._list(element, given)
        if tag == "text:hidden-text":
            text = escape(given.get("text:string-value") or element.text)
            return markup.styled("span", text, {"display": "none"} if _is_hidden(given) else {})
        if tag in ("field:fieldmark", "field:fieldmark-start"):
            return _word_field(element, given.get("field:type", ""))
        if tag == "draw:control":
            return _value(self._controls.get(given.get("draw:control")))
        if tag in ("draw:frame", *_SHAPES):
            return self._drawing(element, given)
        return self._styled(element, tag, given)

    def _styled(self, element: Element, tag: str, given: dict[str, str]) -> str:
        style = self._css(given.get("text:style-name") or given.get("table:style-name"))
        if given.get("text:display") == "none" or _is_hidden(given):
            style = style | {"display": "none"}
        if tag == "table:table-cell":
            columns = escape(given.get("table:number-columns-spanned", "1"))
            rows = escape(given.get("table:number-rows-spanned", "1"))
            cell = markup.opening(f'td colspan="{columns}" rowspan="{rows}"', style)
            times = int(given.get("table:number-columns-repeated", 1))
            return f"{cell}{self._inside(element)}</td>" * min(times, limits.MAX_HTML_DEPTH)
        if tag not in ("text:p", "text:h"):
            html = self._inside(element)
            return (
                markup.styled(_TAGS.get(tag, "span"), html, style)
                if style or tag in _TAGS
                else html
            )
        number, self._number = self._number, ""
        if tag == "text:h" and not self._lists and self._outline:
            depth = int(given.get("text:outline-level", 1))
            number = self._next_number("", self._outline[0], depth, None)
        if any(_is_hidden(e.attributes) for e in element.get_elements("text:hidden-paragraph")):
            style = style | {"display": "none"}
        outer, self._after = self._after, []
        html = escape(number) + self._inside(element)
        after, self._after = self._after, outer
        is_title = given.get("text:style-name") == "Title"
        name = "h1" if is_title else "li" if self._lists and tag == "text:p" else _TAGS[tag]
        if element.get_elements("*[@text:anchor-type != 'as-char']"):
            style = markup.UNKNOWN_BACKGROUND | style
        return markup.styled(name, html, style) + "".join(after)

    def _change(self, tag: str, region: Element | None) -> str:
        deletions = region.get_elements("text:deletion") if region is not None else []
        if tag != "text:change":
            self._deleting = tag == "text:change-start" and bool(deletions)
            return ""
        deleted = (p.inner_text for one in deletions for p in one.get_elements("text:*"))
        return markup.left_out(Reason.STRUCK, " ".join(deleted))

    def _list(self, element: Element, given: dict[str, str]) -> str:
        name = given.get("text:style-name") or next(reversed(self._lists), "")
        goes_on = given.get("text:continue-numbering") == "true" or "text:continue-list" in given
        if not (self._lists or goes_on):
            self._counts[name].clear()
        self._lists.append(name)
        html = []
        for item in element.children:
            opens_with_text = any(first.tag != "text:list" for first in item.children[:1])
            if item.tag == "text:list-item" and name in self._styles and opens_with_text:
                start = item.attributes.get("text:start-value")
                self._number = self._next_number(name, self._styles[name], len(self._lists), start)
            html.append(self._inside(item))
        self._lists.pop()
        return "".join(html)

    def _next_number(self, name: str, style: Element, depth: int, start: str | None) -> str:
        levels = [level.attributes for level in style.children][:depth]
        if len(levels) < depth:
            return ""
        counts = self._counts[name]
        firsts = [int(level.get("text:start-value", 1)) for level in levels]
        is_next = len(counts) >= depth
        counts[:] = (counts + firsts[len(counts) :])[:depth]
        counts[-1] = int(start) if start else counts[-1] + is_next
        own = levels[-1]
        if not own.get("style:num-format"):
            return ""
        shown = list(zip(counts, levels, strict=True))[-int(own.get("text:display-levels", 1)) :]
        number = ".".join(numeral(count, one.get("style:num-format", "")) for count, one in shown)
        return f"{own.get('style:num-prefix', '')}{number}{own.get('style:num-suffix', '')} "

    def _drawing(self, element: Element, given: dict[str, str]) -> str:
        for part in element.get_elements("draw:object | draw:object-ole | draw:image")[:1]:
            path = part.attributes.get("xlink:href", "").removeprefix("./")
            if part.tag == "draw:image" and path in self._document.parts:
                return f'<img src="{markup.picture_address(self._bytes(path))}">'
            if f"{path}/content.xml" in self._document.parts:
                parser = etree.XMLParser(resolve_entities=False)
                root = etree.fromstring(self._bytes(f"{path}/content.xml"), parser)
                if root.tag.endswith("}math"):
                    return escape(one_line(root))
            return markup.left_out(Reason.UNREAD, "an embedded chart, picture or file")
        html = self._inside(element)
        self._after.append(markup.styled("div", html, markup.UNKNOWN_BACKGROUND))
        look = self._properties(given.get("draw:style-name"))
        is_in_front = look.get("style:run-through") != "background"
        is_placed = given.get("text:anchor-type") != "as-char" and look.get("draw:fill") != "none"
        is_bare = element.tag in _SHAPES and not element.inner_text.strip()
        return markup.OVERLAY if is_in_front and is_placed and is_bare else ""

    def _bytes(self, path: str) -> bytes:
        content = self._document.container.get_part(path) if self._document.container else b""
        return content if isinstance(content, bytes) else b""

    def _properties(self, name: str | None) -> Style:
        if name not in self._known:
            found: Style = {}
            style = self._styles.get(name)
            for _ in range(MAX_STYLE_ANCESTORS):
                if style is not None:
                    found = {k: v for c in style.children for k, v in c.attributes.items()} | found
                    style = self._styles.get(style.attributes.get("style:parent-style-name", ""))
            self._known[name] = found
        return self._known[name]

    def _css(self, name: str | None) -> Style:
        found = self._properties(name)
        style = {css: found[own] for own, css in _CSS.items() if own in found}
        if "background" in style and "color" not in style:
            style["color"] = "black" if _is_span(self._styles.get(name)) else "auto"
        if found.get("style:text-line-through-style", "none") != "none":
            style["text-decoration"] = "line-through"
        position = found.get("style:text-position", "0").split()[0]
        if position not in ("0", "0%"):
            style["vertical-align"] = "sub" if position.startswith(("sub", "-")) else "super"
        return style


def _is_span(style: Element | None) -> bool:
    return style is not None and style.attributes.get("style:family") == "text"


def _is_hidden(given: dict[str, str]) -> bool:
    return given.get("text:is-hidden") == "true"


def _word_field(field: Element, kind: str) -> str:
    """Return the tick or the choice of a field that began in Word. Others have their text."""
    settings: dict[str | None, list[str]] = defaultdict(list)
    for given in (child.attributes for child in field.children):
        settings[given.get("field:name")].append(given.get("field:value", ""))
    if "CHECKBOX" in kind:
        return markup.box("true" in settings["Checkbox_Checked"])
    if "DROPDOWN" in kind:
        index = int(next(iter(settings["Dropdown_Selected"]), 0))
        return escape("".join(settings["Dropdown_ListEntry"][index : index + 1])) or BLANK
    return ""


def _value(control: Element | None) -> str:
    given = {} if control is None else control.attributes
    if control is not None and control.tag in ("form:checkbox", "form:radio"):
        is_ticked = given.get("form:current-state") == "checked"
        box = markup.box(is_ticked or given.get("form:current-selected") == "true")
        return box + escape(given.get("form:label", ""))
    chosen = [] if control is None else control.get_elements("*[@form:current-selected='true']")
    value = given.get("form:current-value") or given.get("form:value")
    return escape(
        value or ", ".join(one.attributes.get("form:label", "") for one in chosen) or BLANK
    )
