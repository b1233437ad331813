"""How the text of an HTML element looks, as far as that changes what a reader takes from it."""

import re
from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError
from tinycss2.color4 import parse_color

from corpus_text import limits
from corpus_text.account import Reason
from corpus_text.letters import symbol_font

Colour = tuple[float, ...]
Declared = dict[str, str]

MIN_CONTRAST = 0.1  # In red, green or blue, from 0 to 1.
OFF_PAGE_POINTS = -500
MIN_RISE_POINTS = 2
MAX_VARIABLES_IN_A_VALUE = 16  # They can name each other, in a circle too.
_USED = re.compile(
    r"display|visibility|content-visibility|opacity|color|background.*|font.*|text-decoration.*"
    r"|vertical-align|position|left|top|bottom|margin-left|text-indent|(?:max-)?(?:height|width)"
    r"|overflow.*|clip.*|transform|mso-hide|list-style.*|--.*"
)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_SPECIFIC = [re.compile(part) for part in (r"#", r"[.\[:]", r"(?:^|[ >+~])\w")]
_LENGTH = re.compile(r"(?<![\w.])(-?\d*\.?\d+)([a-z%]*)")
_POINTS = {
    "": 0.75,
    "px": 0.75,
    "pt": 1,
    "rem": 12,
    "in": 72,
    "cm": 28,
    "mm": 2.8,
    "vw": 9,
    "vh": 6,
}
_CLIPPED = re.compile(r"rect\((?:[01](?:px)?[, ]*){4}\)|inset\((?:50|100)%\)|scale[xy]?\(0\)")
_FOR_SCREEN = re.compile(r"(?:^|,)\s*(?:only )?(?:screen|all)\s*(?:,|$)|^\s*$")
# A saved page may lack its style sheets, and the common ones give these classes one meaning.
_HIDING_CLASS = re.compile(r"(?:^|\s)(?:d-none|display-none|hide|(?:is-)?hidden)(?:\s|$)")
_SHOWING_CLASS = re.compile(
    r"\bd-(?:sm|md|lg|xl)-(?!none)|\w:(?:display-)?(?:block|flex|grid|inline)"
)
_BY_TAG = {
    **dict.fromkeys(["b", "strong"], ("font-weight", "bold")),
    **dict.fromkeys(["s", "strike", "del"], ("text-decoration", "line-through")),
}
_SHIFT_BY_TAG = {"sup": "super", "sub": "sub"}
_BY_ATTRIBUTE = {
    "color": "color",
    "bgcolor": "background",
    "face": "font-family",
    "background": "background-image",
}


class Look(NamedTuple):
    left_out: Reason | None = None  # For this element and all inside it.
    bold: bool = False
    shift: str = ""  # "super" or "sub".
    symbols: str = ""  # The family, if the font draws symbols.
    points: float = 12
    visible: bool = True
    colour: Colour | None = (0, 0, 0)  # None if it is not known, () if it is transparent.
    background: Colour | None = (1, 1, 1)
    variables: ChainMap[str, str] = ChainMap()  # The custom properties in force.

    @property
    def reason(self) -> Reason | None:
        """Say why a reader does not see text that looks like this, if so."""
        if self.left_out:
            return self.left_out
        if self.points < limits.MIN_TEXT_POINTS:
            return Reason.TINY
        if not self.visible:
            return Reason.HIDDEN
        if self.colour is None or self.background is None:
            return None
        differences = (abs(a - b) for a, b in zip(self.colour, self.background, strict=False))
        if max(differences, default=0) >= MIN_CONTRAST:
            return None
        return Reason.COVERED if max(self.background) < 0.5 else Reason.HIDDEN


class Styles:
    """The cascade of a page's own style sheets. Nothing is fetched."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self._matched: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
        sheets = [
            tinycss2.parse_stylesheet(node.text(), skip_comments=True, skip_whitespace=True)
            for node in tree.css("style")
            if _FOR_SCREEN.search(node.attributes.get("media") or "")
        ]
        for order, (selector, declarations) in enumerate(_rules(r for s in sheets for r in s)):
            weight = [len(part.findall(selector)) for part in _SPECIFIC]
            with suppress(SelectolaxError):  # A browser skips a selector that it does not know.
                for node in tree.css(selector):
                    self._matched[node.mem_id] += (
                        (important, False, weight, order, name, value)
                        for important, name, value in declarations
                    )

    def of(self, node: LexborNode) -> Declared:
        attributes = node.attributes
        declared = dict([_BY_TAG[node.tag]]) if node.tag in _BY_TAG else {}
        for attribute, name in _BY_ATTRIBUTE.items():
            if attribute in attributes:
                declared[name] = (attributes[attribute] or "").lower()
        classes = attributes.get("class") or ""
        is_named_hidden = _HIDING_CLASS.search(classes) and not _SHOWING_CLASS.search(classes)
        if "hidden" in attributes or is_named_hidden:
            declared["display"] = "none"
        inline: list[tuple[Any, ...]] = [
            (important, True, [], 0, name, value)
            for important, name, value in _inline(attributes.get("style") or "")
        ]
        ranked = sorted(self._matched.get(node.mem_id, []) + inline, key=lambda found: found[:4])
        declared |= {name: value for *_, name, value in ranked}
        if node.tag in _SHIFT_BY_TAG:  # Most sites' sheets undo this, and move it another way.
            declared["vertical-align"] = _SHIFT_BY_TAG[node.tag]
        return declared


def look_of(declared: Declared, around: Look) -> Look:
    if not declared:
        return around
    own = {name: value for name, value in declared.items() if name.startswith("--")}
    variables = around.variables.new_child(own) if own else around.variables
    declared = {
        name: _resolved(value, variables) for name, value in declared.items() if name not in own
    }
    get = declared.get
    shift = get("vertical-align", "")
    weight = get("font-weight")
    family = get("font-family")
    points = _points(get("font-size", ""), around.points)
    if points is not None and points < around.points and _is_lifted(declared):
        shift = "super"
    return Look(
        around.left_out or _reason(declared),
        around.bold if weight is None else weight in ("bold", "bolder", "600", "700", "800", "900"),
        shift if shift in ("super", "sub") else around.shift,
        around.symbols if family is None else symbol_font(family.split(",")[0].strip("\"' ")),
        around.points if points is None else points,
        around.visible if "visibility" not in declared else get("visibility") == "visible",
        around.colour if get("color", "inherit") == "inherit" else _colour(declared["color"]),
        _background(declared, around.background),
        variables,
    )


def _resolved(value: str, variables: Mapping[str, str]) -> str:
    """Fill in each `var()`. One that no sheet in the file sets, with no fallback, stays unknown."""
    for _ in range(MAX_VARIABLES_IN_A_VALUE):
        found = _VARIABLE.search(value)
        if found is None or (filling := variables.get(found[1], found[2])) is None:
            break
        value = value[: found.start()] + filling.strip() + value[found.end() :]
    return value


def _is_lifted(declared: Declared) -> bool:
    align, top, bottom = (declared.get(name, "") for name in ("vertical-align", "top", "bottom"))
    rise = _points(align, 12) or 0
    if declared.get("position") == "relative" and declared.get("display", "inline") == "inline":
        rise += (_points(bottom, 12) or 0) - (_points(top, 12) or 0)
    return align in ("top", "text-top") or rise >= MIN_RISE_POINTS


def is_overlay(declared: Declared) -> bool:
    """Is this an opaque box that is placed over the flow of the text?"""
    is_placed = declared.get("position") == "absolute"
    height = _points(declared.get("height", ""), 12)
    is_line = height is not None and height < 2 * limits.MIN_TEXT_POINTS
    return is_placed and not is_line and bool(_background(declared, None))


def _reason(declared: Declared) -> Reason | None:
    get = declared.get
    if "line-through" in get("text-decoration-line", get("text-decoration", "")):
        return Reason.STRUCK
    sizes = [_points(get(name, ""), 12) for name in ("height", "max-height", "width", "max-width")]
    is_shut = "hidden" in get("overflow", get("overflow-y", "")) and any(
        size is not None and size <= 1 for size in sizes
    )
    if (
        get("display") == "none"
        or get("mso-hide") == "all"
        or get("content-visibility") == "hidden"
        or re.fullmatch(r"0*(?:\.0\d*)?%?", get("opacity", "1"))
        or is_shut
        or _CLIPPED.search(f"{get('clip')} {get('clip-path')} {get('transform')}")
    ):
        return Reason.HIDDEN
    offsets = ["text-indent", "margin-left"] + ["left", "top"] * (
        get("position", "static") != "static"
    )
    if any((_points(get(name, ""), 12) or 0) < OFF_PAGE_POINTS for name in offsets):
        return Reason.OFF_PAGE
    return None


def _points(value: str, em: float) -> float | None:
    found = _LENGTH.match(value)
    unit = found and (_POINTS | {"em": em, "%": em / 100}).get(found[2])
    return None if found is None or unit is None else float(found[1]) * unit


@lru_cache(1024)
def _colour(value: str) -> Colour | None:
    colour = parse_color(value)
    if colour is None or isinstance(colour, str) or colour.space not in ("srgb", "hsl", "hwb"):
        return None
    return tuple(colour.to("srgb").coordinates) if colour.alpha >= MIN_CONTRAST else ()


def _background(declared: Declared, around: Colour | None) -> Colour | None:
    if declared.get("background-image", "none") != "none":
        return None
    value = declared.get("background", "none")
    colour = () if value in ("none", "inherit", "initial", "unset") else _colour(value)
    return around if colour == () else colour


def _rules(rules: Iterable[Any]) -> Iterator[tuple[str, list[tuple[bool, str, str]]]]:
    for rule in rules:
        if rule.type == "qualified-rule":
            if declarations := _declarations(rule.content):
                for selector in re.split(r",(?![^()]*\))", tinycss2.serialize(rule.prelude)):
                    yield selector.strip(), declarations
        elif rule.type == "at-rule" and rule.content:
            condition = tinycss2.serialize(rule.prelude)
            is_met = rule.lower_at_keyword == "media" and _FOR_SCREEN.search(condition)
            if is_met or rule.lower_at_keyword == "layer":
                yield from _rules(tinycss2.parse_rule_list(rule.content))


@lru_cache(1024)
def _inline(style: str) -> list[tuple[bool, str, str]]:
    return _declarations(style)


def _declarations(source: Any) -> list[tuple[bool, str, str]]:
    found = []
    for item in tinycss2.parse_blocks_contents(source, skip_comments=True):
        if item.type == "declaration" and _USED.fullmatch(name := item.lower_name):
            value = tinycss2.serialize(item.value).strip().lower()
            if name == "font" and (size := re.search(r"\b0(?=[ /])|[\d.]+(?:p[xt]|r?em)", value)):
                name, value = "font-size", size[0]
            name = "background" if name == "background-color" else name
            found.append((item.important, name, value))
    return found
