"""Rich Text Format. striprtf decodes the letters, and this module keeps how they are set."""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Any

from lxml import etree
from striprtf.striprtf import charset_map, destinations, rtf_to_text, specialchars

from corpus_text import limits
from corpus_text.account import Reason
from corpus_text.blocks import Extract
from corpus_text.errors import InputError
from corpus_text.files import decode
from corpus_text.formats import markup
from corpus_text.formats.equations import one_line
from corpus_text.formats.html import read_html

Group = list[Any]  # Of groups, of text as it is stored, and of control words with their numbers.
State = dict[str, int]

_TOKEN = re.compile(r"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\[*\r\n]|[{}]|\\'\w\w|\\.|[^\\{}]+", re.S)
_ENDS = ("par", "sect", "page", "cell", "row", "nestcell", "nestrow", "line")
_SETTINGS = {
    "b", "v", "strike", "striked", "deleted", "super", "sub", "up", "dn", "cf", "cb", "chcbpat",
    "highlight", "fs", "f",
}  # fmt: skip
_OF_PARAGRAPH = {"intbl", "cbpat", "outlinelevel", "ls"}
_ASIDE = {
    **dict.fromkeys(
        [edge + side for edge in ("header", "footer") for side in ("", "l", "r", "f")],
        Reason.FURNITURE,
    ),
    "annotation": Reason.COMMENT,
}
_SHOWN = ("pntext", "shppict", "result")
_UNSET = 25  # The result of a field that still has its default.


def read_rtf(data: bytes, name: str) -> Extract:
    root = _parse(data.decode("latin-1") if b"\\bin" in data else decode(data, name), name)
    writer = _Writer(_Tables(root))
    html = writer.html(root, {"f": _number(root, "deff") or 0}) + "".join(writer.notes)
    titles = [writer.tables.plain(title) for title in _find(root, "title")]
    return read_html(html, name, from_word=True)._replace(titles=titles)


def _parse(source: str, name: str) -> Group:
    stack: list[Group] = [[]]
    at = 0
    while token := _TOKEN.search(source, at):
        at, word, group = token.end(), token[1], stack[-1]
        if token[0] == "{":
            stack.append([])
            group.append(stack[-1])
        elif token[0] == "}":
            if len(stack) <= 2:
                return group
            stack.pop()
        elif word == "bin":
            size = max(0, int(token[2] or 0))
            group.append(source[at : at + size].encode("latin-1").hex())
            at += size
        elif token[0] in ("\\*", "\\\r", "\\\n"):
            group.append(("*" if token[0] == "\\*" else "par", 1))
        elif word and word != "u" and (word in _ENDS or word not in specialchars):
            group.append((word, int(token[2] or 1)))
        else:
            group.append(token[0] if token[0][0] == "\\" else re.sub("[\r\n]", "", token[0]))
            group[-1] += " " * bool(word and not token[0].endswith(" "))
        if len(stack) > limits.MAX_HTML_DEPTH:
            break
    raise InputError(f"{name} is damaged or incomplete. Open it and save it again.")


def _name(group: Group) -> str:
    return next((item[0] for item in group[:2] if type(item) is tuple and item[0] != "*"), "")


def _find(group: Group, name: str) -> list[Group]:
    inner = [item for item in group if isinstance(item, list)]
    return [found for one in inner for found in ([one] if _name(one) == name else _find(one, name))]


def _number(group: Group, word: str) -> int | None:
    for item in group:
        if type(item) is tuple and item[0] == word:
            return item[1]
    return None


def _stored(group: Group) -> str:
    return "".join(item for item in group if isinstance(item, str))


class _Tables:
    """The fonts and colours that the file lists at its start."""

    def __init__(self, root: Group) -> None:
        self._code_page = _number(root, "ansicpg") or 1252
        self.fonts: dict[int, str] = {}
        self._charsets: dict[int, int] = {}
        number = 0
        for table in _find(root, "fonttbl"):
            for item in (i for one in table for i in (one if isinstance(one, list) else [one])):
                match item:
                    case ("f", int(number)):
                        pass
                    case ("fcharset", int(charset)):
                        self._charsets[number] = charset
                    case str():
                        self.fonts[number] = self.fonts.get(number, "") + item.strip(";")
        self._colours: list[list[int]] = [[]]
        for item in (item for table in _find(root, "colortbl") for item in table):
            if isinstance(item, str):
                self._colours += ([] for _ in range(item.count(";")))
            elif item[0] in ("red", "green", "blue"):
                self._colours[-1].append(item[1])

    def colour(self, number: int) -> str:
        parts = self._colours[number] if 0 < number < len(self._colours) else []
        return "rgb({}, {}, {})".format(*parts) if len(parts) == 3 else ""

    def plain(self, group: Group, state: State | None = None) -> str:
        state = state or {}
        charset = self._charsets.get(state.get("f", -1), 0)
        page = charset_map.get(charset, "") if charset > 2 else f"cp{self._code_page}"
        source = f"{{\\uc{state.get('uc', 1)} {_stored(group)}}}"
        try:
            text = rtf_to_text(source, "latin-1" if charset == 2 else page, "replace")
        except (LookupError, ValueError, OverflowError):
            text = "\ufffd"
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@dataclass
class _Writer:
    tables: _Tables
    notes: list[str] = field(default_factory=list)
    done: list[str] = field(default_factory=list)
    runs: list[str] = field(default_factory=list)  # Of the paragraph that is being written.
    after: list[str] = field(default_factory=list)  # Text boxes wait for its end.
    cell: list[str] = field(default_factory=list)
    row: list[str] = field(default_factory=list)
    shapes: list[State] = field(default_factory=lambda: [{}])  # Of the row's cells.
    rows: list[list[tuple[State, str]]] = field(default_factory=list)

    def html(self, group: Group, state: State) -> str:
        self._write(group, state)
        self._end("par", state | {"intbl": 0})
        return "".join(self.done)

    def _apart(self, group: Group, state: State) -> str:
        return _Writer(self.tables, self.notes).html(group, {"f": state.get("f", 0)})

    def _write(self, group: Group, state: State) -> None:
        text: Group = []
        for item in [*group, ("", 0)]:
            if isinstance(item, str):
                text.append(item)
                continue
            if text:
                self._run(self.tables.plain(text, state), state)
                text = []
            if isinstance(item, list):
                self._group(item, state)
            else:
                self._word(item[0], item[1], state)

    def _group(self, group: Group, state: State) -> None:
        name = _name(group)
        if name in _ASIDE:
            self.after.append(markup.styled("div", self._apart(group, state), {}, _ASIDE[name]))
        elif name == "footnote":
            self.notes.append(self._apart(group, state))
        elif name == "pict":
            stored = re.sub("[^0-9a-fA-F]", "", _stored(group))
            address = markup.picture_address(bytes.fromhex(stored[: len(stored) // 2 * 2]))
            self.runs.append(f'<img src="{address}">')
        elif name in ("shp", "shpgrp", "do"):
            self._shape(group, state)
        elif name == "mmath":
            self._equation(group)
        elif name == "object":
            self.runs.append(markup.left_out(Reason.UNREAD, "an embedded chart or file"))
        elif name == "fldinst":
            self._field(group, state)
        elif name in _SHOWN or not (name in (*destinations, "nonshppict") or ("*", 1) in group[:1]):
            self._write(group, dict(state))

    def _word(self, word: str, number: int, state: State) -> None:
        if word == "line":
            self.runs.append("<br>")
        elif word in _ENDS:
            self._end(word, state)
        elif word in ("plain", "pard", "nosupersub"):
            settings = {"plain": _SETTINGS, "pard": _OF_PARAGRAPH}.get(word, {"super", "sub"})
            for setting in settings:
                state.pop(setting, None)
        elif word in _SETTINGS or word in _OF_PARAGRAPH or word == "uc":
            state[word] = number
        elif word == "chftn":
            self.runs.append(f"<sup>{len(self.notes) + 1}</sup>")
        elif word == "trowd":
            self.shapes = [{}]
        elif word in ("cellx", "clvmrg", "clmrg", "clcbpat"):
            self.shapes[-1][word] = number
            self.shapes += [{}] * (word == "cellx")

    def _run(self, text: str, state: State) -> None:
        get, colour = state.get, self.tables.colour
        ground = colour(get("highlight") or get("chcbpat") or get("cb") or 0)
        style = {
            "display": "none" * bool(get("v")),
            "text-decoration": "line-through" * any(map(get, ("strike", "striked", "deleted"))),
            "font-weight": "bold" * bool(get("b")),
            "font-size": f"{get('fs', 24) / 2}pt",
            "font-family": self.tables.fonts.get(get("f", -1), "").strip(),
            "vertical-align": "super" if get("super") or get("up") else "sub" * bool(get("sub")),
            "color": colour(get("cf", 0)) or ("black" if ground else "auto"),
            "background": ground,
        }
        self.runs.append(markup.styled("span", escape(text), style))

    def _end(self, word: str, state: State) -> None:
        tag = "h2" if state.get("outlinelevel", 9) < 9 else "li" if "ls" in state else "p"
        style = {"background": self.tables.colour(state.get("cbpat", 0))}
        html = markup.styled(tag, "".join(self.runs), style) + "".join(self.after)
        self.runs, self.after = [], []
        if word == "row":
            shapes = self.shapes + [{}] * len(self.row)
            self.rows.append(list(zip(shapes, self.row, strict=False)))
            self.row = []
        elif word == "cell":
            self.row.append("".join([*self.cell, html]))
            self.cell = []
        elif state.get("intbl"):
            self.cell.append(html)
        else:
            self.done += [self._table(), *self.row, *self.cell, html]
            self.rows, self.row, self.cell = [], [], []

    def _table(self) -> str:
        edges = sorted({shape.get("cellx", 0) for row in self.rows for shape, _ in row})
        columns = {edge: column for column, edge in enumerate(edges, 1)}
        above: dict[int, list[Any]] = {}
        rows: list[list[list[Any]]] = []
        for row in self.rows:
            rows.append([])
            start = 0
            for shape, html in row:
                end = max(start + 1, columns[shape.get("cellx", 0)])
                if "clvmrg" in shape and start in above:
                    above[start][1] += 1
                    above[start][3] += html
                elif "clmrg" in shape and rows[-1]:
                    rows[-1][-1][0] += end - start
                    rows[-1][-1][3] += html
                else:
                    above[start] = [
                        end - start,
                        1,
                        self.tables.colour(shape.get("clcbpat", 0)),
                        html,
                    ]
                    rows[-1].append(above[start])
                start = end
        cell = '<td colspan="{}" rowspan="{}" style="background: {}">{}</td>'
        html = "".join(f"<tr>{''.join(cell.format(*one) for one in row)}</tr>" for row in rows)
        return html and f"<table>{html}</table>"

    def _shape(self, group: Group, state: State) -> None:
        boxes = _find(group, "shptxt") or _find(group, "dptxbxtext")
        for box in boxes:
            html = self._apart(box, state)
            self.after.append(markup.styled("div", html, markup.UNKNOWN_BACKGROUND))
        settings = {
            _stored(key).strip(): _stored(value).strip()
            for setting in _find(group, "sp")
            for key, value in zip(_find(setting, "sn"), _find(setting, "sv"), strict=False)
        }
        if pictures := _find(group, "pict"):
            self._group(pictures[0], state)
        elif (
            not boxes and settings.get("fFilled") != "0" and settings.get("fBehindDocument") != "1"
        ):
            self.runs.append(markup.OVERLAY * (settings.get("shapeType") != "20"))  # 20 is a line.

    def _equation(self, group: Group) -> None:
        def written(inner: Group) -> str:
            name, text = _name(inner), escape(self.tables.plain(inner))
            if name.endswith("Pict"):
                return ""
            body = "".join(written(item) for item in inner if isinstance(item, list))
            is_part = re.fullmatch("m[a-zA-Z]+", name) and name not in ("mr", "mmath")
            return (
                f"<{name[1:]}>{body}</{name[1:]}>"
                if is_part
                else f"<r><t>{text}</t>{body}</r>"
                if text
                else body
            )

        root = etree.fromstring(f"<r>{written(group)}</r>", etree.XMLParser(recover=True))
        self.runs.append(escape(one_line(root)))

    def _field(self, group: Group, state: State) -> None:
        """Write the ticks, choices and symbols, which a field's stored result does not hold."""
        parts = [group, *(item for item in group if isinstance(item, list))]
        code = " ".join(self.tables.plain(part) for part in parts)
        if symbol := re.search(r'SYMBOL (\d{1,3}) .*?"(.*?)"', code):
            self.runs.append(
                markup.styled("span", escape(chr(int(symbol[1]))), {"font-family": symbol[2]})
            )
        for form in _find(group, "formfield") or [[]]:
            settings = [i for one in form for i in (one if isinstance(one, list) else [one])]
            result = _number(settings, "ffres")
            result = (_number(settings, "ffdefres") if result in (None, _UNSET) else result) or 0
            if "FORMCHECKBOX" in code:
                self.runs.append(markup.box(result))
            for choice in _find(form, "ffl")[result : result + 1]:
                self._run(self.tables.plain(choice), state)
