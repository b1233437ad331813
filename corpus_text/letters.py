"""Letters that are raised, lowered, set in a font of symbols, or not decoded at all."""

import re
from collections.abc import Sequence

from corpus_text.account import UNREAD_MARK, Account, Doubt, Omission, Reason
from corpus_text.english import english_words
from corpus_text.kinds import EMPTY_BOX, TICKED_BOX
from corpus_text.lines import TextLine
from corpus_text.sentences import RAISED_MARKS

UNKNOWN = "\ufffd"
MAX_MARK_LETTERS = 2
_RAISED = str.maketrans(
    "0123456789,abcdefghijklmnoprstuvwxyz+-−–()", RAISED_MARKS + "⁺⁻⁻⁻⁽⁾", " []"
)
_LOWERED = str.maketrans("0123456789+-−()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎")
_MARK = re.compile(
    rf"[\[(]?(?:\d+|[a-pr-z]{{1,{MAX_MARK_LETTERS}}})?(?:[-−–+,\]\[ ]+\w{{0,3}})*+[\])]?"
)
_ORDINALS = ("st", "nd", "rd", "th")
_SIGNS = {"TM": "™", "SM": "℠"}
_BOXES = {
    "Wingdings": dict.fromkeys(b"opqr\xa8", EMPTY_BOX) | dict.fromkeys(b"x\xfd\xfe", TICKED_BOX),
    "Wingdings 2": dict.fromkeys(b"*0\xa3", EMPTY_BOX) | dict.fromkeys(b"QRST", TICKED_BOX),
}
_SYMBOL_FONT = re.compile(r"(?:^|\+)(symbol)(?:mt|\d)?(?:$|[-,])|(w[ie][nb]g?dings) ?([23])?", re.I)
UNDECODED = re.compile("[\ufffd\ue000-\uf8ff\U000f0000-\U0010ffff]")
# UTF-8 that was once read as Windows-1252: "Â£", "Ã©", "â€™".
_GARBLED = re.compile("[ÂÃ][\xa1-\xbf]|â€|â‚¬")
_BROKEN_WORD = re.compile(f"[A-Za-z{UNKNOWN}]+")
_LIGATURES = (("fi", "fl", "ff", "ffi", "ffl"), ("ti", "tt", "ft", "tti", "Th"))


def raised(text: str) -> str:
    """Write raised text so that it stays apart: "$500" with the mark "1" is never "$5001"."""
    mark = text.strip()
    if mark.lower() in _ORDINALS or not (mark == "," or any(map(str.isalnum, mark))):
        return text
    if mark in _SIGNS:
        return text.replace(mark, _SIGNS[mark])
    if _MARK.fullmatch(mark):
        written = mark.replace("][", ",").translate(_RAISED)
        if not any(letter.isascii() for letter in written):
            return text.replace(mark, written)
    return f" {text} "


def lowered(text: str) -> str:
    return text.translate(_LOWERED)


def symbol_font(name: str) -> str:
    """Return the family of a font that draws symbols in place of letters, or nothing."""
    found = _SYMBOL_FONT.search(name)
    return f"{(found[1] or found[2]).title()} {found[3] or ''}".strip() if found else ""


def in_symbols(text: str, family: str) -> str:
    """Return what the font draws. Word stores its codes either as they are, or from U+F000."""
    from mammoth.docx.dingbats import dingbats  # Slow to import, and most files have no symbols.

    def symbol(letter: str) -> str:
        code = ord(letter) - 0xF000 if "\uf000" <= letter <= "\uf0ff" else ord(letter)
        if code > 0xFF or letter.isspace():
            return letter
        return _BOXES.get(family, {}).get(code) or chr(dingbats.get((family, code), ord(UNKNOWN)))

    return "".join(map(symbol, text))


def with_ligatures(text: str) -> str:
    """Work out the joined letters that a PDF does not name, where one spelling alone is a word."""

    def mended(found: re.Match[str]) -> str:
        word = found[0]
        if UNKNOWN not in word or not word.strip(UNKNOWN):
            return word
        for ligatures in _LIGATURES:
            spellings = [word.replace(UNKNOWN, ligature) for ligature in ligatures]
            if known := [spelt for spelt in spellings if spelt.lower() in english_words()]:
                return known[0] if len(known) == 1 else word
        return word

    return _BROKEN_WORD.sub(mended, text)


def mark_unread(lines: list[TextLine], account: Account) -> Account:
    """Put a mark in place of each word that has an undecoded letter, and account for it."""
    unread: list[Omission] = []
    doubts = []
    for index, line in enumerate(lines):
        if line.text.isascii():
            continue
        if _GARBLED.search(line.text):
            doubts.append((index, Doubt.GARBLED))
        if "\u0336" in line.text:  # Plain text strikes a letter out with this.
            doubts.append((index, Doubt.CROSSED))
        if UNDECODED.search(line.text):
            text, words = _without_unread(line.text)
            lines[index] = line._replace(text=text)
            place = next(iter(account.places[index]), None) if account.places else None
            unread += (Omission(Reason.UNREAD, word, place, index, at) for at, word in words)
            doubts.append((index, Doubt.UNREAD))
    if not doubts:
        return account
    return account._replace(
        left_out=sorted([*account.left_out, *unread], key=lambda omission: omission.line),
        doubts=sorted({*account.doubts, *doubts}),
    )


def _without_unread(text: str) -> tuple[str, Sequence[tuple[int, str]]]:
    kept, unread, column = [], [], 0
    for word in text.split(" "):
        if UNDECODED.search(word):
            body = word.rstrip(".,;:?!")
            unread.append((column, UNDECODED.sub("?", body)))
            word = UNREAD_MARK + word[len(body) :]
        kept.append(word)
        column += len(word) + 1
    return " ".join(kept), unread
