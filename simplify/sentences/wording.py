"""Turns pieces of a sentence into sentences."""

import re
from collections.abc import Sequence
from itertools import pairwise

BRACKETS = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")
_QUOTATION = re.compile(r'"[^"]*"|“[^“”]*”|‘[^‘’]*’(?!\w)')
_FIRST_LETTER = re.compile(r"""^(["“‘'(\[]*)([a-z])(?![\w-]*[A-Z@/]|\w*\.\w)""")
_ENDED = re.compile(r"""[.!?]["”’']?$|:$""")
_LOOSE_ENDS = " ,;–—"


def masked(text: str) -> str:
    """Hide what is in brackets or quotation marks, and keep every position."""
    text = BRACKETS.sub(lambda found: "\0" * len(found[0]), text)
    return _QUOTATION.sub(_hidden_quotation, text)


def _hidden_quotation(found: re.Match[str]) -> str:
    """A comma just inside the closing mark belongs to the sentence."""
    ending = ",\0" * (found[0][-2] == ",")
    return "X" * (len(found[0]) - len(ending)) + ending


def as_sentence(*pieces: str) -> str:
    """Join the pieces, with a capital (but not for "eBay" or an address) and a full stop."""
    text = " ".join(filter(None, (piece.strip() for piece in pieces)))
    text = re.sub(r" (?=[,;]|[.!]$)", "", text).strip(_LOOSE_ENDS)
    text = re.sub(r",(?=[.!]$)", "", text)
    text = _FIRST_LETTER.sub(lambda found: found[1] + found[2].upper(), text)
    return text if _ENDED.search(text) else f"{text}."


def joined(parts: Sequence[str]) -> str:
    """Join sentences with spaces. An item of a list, which starts with "- ", has its own line."""
    breaks = ("\n" if "- " in (a[:2], b[:2]) else " " for a, b in pairwise(parts))
    return "".join(map(str.__add__, parts, [*breaks, ""]))


def is_balanced(text: str) -> bool:
    """Return False if the text stops or starts inside brackets or a quotation."""
    return (
        text.count('"') % 2 == 0
        and all(text.count(left) == text.count(right) for left, right in ("()", "[]", "“”"))
        and text.count("‘") <= text.count("’")
        and len(re.findall(r"(?<!\S)'\w", text)) <= len(re.findall(r"\S'(?!\w)", text))
    )
