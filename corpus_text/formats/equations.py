"""Equations, in Word's markup or in MathML, written on one line."""

import re
from typing import Any

from lxml import etree

from corpus_text.letters import lowered, raised

Element = Any  # lxml ships no types.
_ATOM = re.compile(r"[\w.,$%]*")


def one_line(element: Element) -> str:
    if not isinstance(element.tag, str):
        return ""
    name = _name(element)
    if name.endswith("Pr") or name in ("annotation", "annotation-xml", "del", "mphantom"):
        return ""
    parts = [one_line(child) for child in element.iterchildren("*") if _name(child)[-2:] != "Pr"]
    match name, parts:
        case (("f" | "mfrac"), [top, bottom]):
            return f" {_grouped(top)}/{_grouped(bottom)}"  # The space keeps "1 1/2" from "11/2".
        case (("sSup" | "msup"), [base, power]):
            return base + _power(power)
        case (("sSub" | "msub"), [base, index]):
            return base + lowered(index)
        case (("sSubSup" | "msubsup"), [base, index, power]):
            return base + lowered(index) + _power(power)
        case ("rad", [degree, base]) | ("mroot", [base, degree]):
            return f"{raised(degree)}√{_grouped(base)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "nary", [start, end, body]:
            return f"{_setting(element, 'chr', '∫')}({start}…{end}) {body}"
        case (("d" | "mfenced"), _):
            inner = _setting(element, "sepChr", ", ").join(part.strip() for part in parts)
            return _setting(element, "begChr", "(") + inner + _setting(element, "endChr", ")")
        case (("eqArr" | "m" | "mr" | "mtable" | "mtr" | "func" | "oMathPara"), _):
            return " ".join(parts)
    own = element.text or ""
    return (own if name in ("t", "mtext") else own.strip()) + "".join(parts)


def _name(element: Element) -> str:
    return etree.QName(element).localname


def _setting(element: Element, name: str, default: str) -> str:
    return next(iter(element.xpath("*[1]/*[local-name() = $name]/@*", name=name)), default)


def _grouped(text: str) -> str:
    return text.strip() if _ATOM.fullmatch(text.strip()) else f"({text.strip()})"


def _power(text: str) -> str:
    written = raised(text.strip())
    return f"^{_grouped(text)}" if written.startswith(" ") else written
