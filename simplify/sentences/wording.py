"""Turns pieces of a sentence into sentences."""

import re

BRACKETS = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)")
_FIRST_LETTER = re.compile(r"""^(["“‘'(\[]*)([a-z])(?![\w-]*[A-Z@/]|\w*\.\w)""")
_ENDED = re.compile(r"""[.!]["”’']?$""")
_LOOSE_ENDS = " ,;–—"


def as_sentence(*pieces: str) -> str:
    """Join the pieces, with a capital (but not for "eBay" or an address) and a full stop."""
    text = " ".join(filter(None, (piece.strip() for piece in pieces)))
    text = re.sub(r" (?=[,;]|[.!]$)", "", text).strip(_LOOSE_ENDS)
    text = re.sub(r",(?=[.!]$)", "", text)
    text = _FIRST_LETTER.sub(lambda found: found[1] + found[2].upper(), text)
    return text if _ENDED.search(text) else f"{text}."


def is_balanced(text: str) -> bool:
    """Return False if the text stops or starts inside brackets or a quotation."""
    return (
        text.count('"') % 2 == 0
        and all(text.count(left) == text.count(right) for left, right in ("()", "[]", "“”"))
        and text.count("‘") <= text.count("’")
        and len(re.findall(r"(?<!\S)'\w", text)) <= len(re.findall(r"\S'(?!\w)", text))
    )
