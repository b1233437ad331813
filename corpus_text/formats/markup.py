"""The HTML that the readers of word processors' files and of email write for `html.py`."""

from base64 import b64encode
from html import escape

from corpus_text.account import Reason
from corpus_text.kinds import EMPTY_BOX, TICKED_BOX

LEFT_OUT = "data-left-out"
# Each of these files may lay a shape over its text, and does not say which words it falls on.
OVERLAY = '<span style="position: absolute; height: 1em; background: black"></span>'
UNKNOWN_BACKGROUND = {"background-image": "unknown"}


def opening(tag: str, style: dict[str, str], reason: Reason | None = None) -> str:
    css = "; ".join(f"{name}: {value}" for name, value in style.items() if value)
    return f'<{tag} style="{escape(css)}"' + (f' {LEFT_OUT}="{reason}">' if reason else ">")


def styled(tag: str, html: str, style: dict[str, str], reason: Reason | None = None) -> str:
    return f"{opening(tag, style, reason)}{html}</{tag}>"


def left_out(reason: Reason, text: str, tag: str = "span") -> str:
    return styled(tag, escape(text), {}, reason)


def box(is_ticked: object) -> str:
    return f" {TICKED_BOX if is_ticked else EMPTY_BOX} "


def picture_address(content: bytes) -> str:
    return f"data:image;base64,{b64encode(content).decode()}"
