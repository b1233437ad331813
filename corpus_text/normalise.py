"""Text is normalised once, on the way in, so that a line can never break or shift later."""

import re
import unicodedata

# Controls that are not white space, soft hyphens, zero-width and direction marks, surrogates.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060"
    "\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")  # Such as a colour, in copied output.
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def clean(text: str) -> str:
    """Return the text as one line: NFC, single spaces and no invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = _TERMINAL_CODE.sub("", text)
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    elif "  " not in text:
        return text.strip()
    return " ".join(text.split())


def split_lines(text: str) -> list[str]:
    """Split at CR and LF only. `str.splitlines` also breaks at form feeds and U+2028."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n")
    return lines[:-1] if lines[-1] == "" else lines
