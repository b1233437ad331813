"""What the fields of an HTML form show."""

from selectolax.lexbor import LexborNode

from corpus_text.formats.markup import box
from corpus_text.kinds import BLANK

_TICKABLE = ("checkbox", "radio", "switch")
_SHOW_NO_VALUE = ("hidden", "password", "image", "file", "range", "color")
_BUTTONS = ("submit", "button", "reset")


def is_control(node: LexborNode) -> bool:
    return node.tag in ("input", "select", "textarea")


def drawn_box(node: LexborNode) -> str:
    """Return the box of an element that a script makes tickable."""
    attributes = node.attributes
    if attributes.get("role") not in _TICKABLE:
        return ""
    return box(attributes.get("aria-checked") == "true")


def read_control(node: LexborNode) -> tuple[str, str]:
    """Return what the field says, and its other words: a prompt, or the choices not taken."""
    attributes = node.attributes
    prompt = attributes.get("placeholder") or ""
    if node.tag == "textarea":
        return node.text(), prompt
    if node.tag == "select":
        options = node.css("option")
        chosen = node.css("option[selected]") or options[: "multiple" not in attributes]
        taken = {option.mem_id for option in chosen}
        others = [option.text() for option in options if option.mem_id not in taken]
        return ", ".join(option.text().strip() for option in chosen), ", ".join(others)
    kind, value = (attributes.get("type") or "").lower(), attributes.get("value") or ""
    if kind in _TICKABLE:
        return box("checked" in attributes), ""
    if kind in _BUTTONS:
        return "", value
    return ("", "") if kind in _SHOW_NO_VALUE else (value or BLANK, prompt)
