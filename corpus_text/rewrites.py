"""A rewrite keeps the lists and line breaks that its writer gave it."""

import re

from corpus_text.kinds import BOXES, BULLET, is_marked
from corpus_text.normalise import clean
from corpus_text.sentences import split_sentences

_BREAK = re.compile("[\r\n\u2028\u2029]+")
_JOINED = (*".,;:!?…—", " and", " or")


def clean_rewrite(text: str) -> str:
    """Clean each line, and leave one line feed between those that are not empty."""
    return "\n".join(filter(None, map(clean, _BREAK.split(text))))


def without_bullet(text: str) -> str:
    """A box is kept, as it shows a choice."""
    bullet = BULLET.match(text)
    return text[bullet.end() :] if bullet and text[0] not in BOXES else text


def graded_lines(rewrite: str, *, is_prose: bool = True) -> list[str]:
    """Return the lines that an import would make: each sentence, and each item of a list."""
    parts = map(without_bullet, filter(None, rewrite.split("\n")))
    return [line for part in parts for line in (split_sentences(part) if is_prose else [part])]


def one_line(rewrite: str) -> str:
    """Run a cleaned rewrite together, for line-aligned files and for the checks.

    A list loses its bullets and gains the stops that its layout stood for: "Bring: a pen; a card."
    """
    if "\n" not in rewrite:
        return rewrite
    lines, pieces, in_list = rewrite.split("\n"), [], False
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        text, is_item = without_bullet(line), in_list or is_marked(line)
        goes_on = is_marked(following) or (in_list and bool(following) and not is_marked(line))
        if not text.endswith(_JOINED):
            text += (";" if goes_on else ".") if is_item else ":" * goes_on
        pieces.append(text)
        in_list = line.endswith(":") or (in_list and goes_on)
    return " ".join(filter(None, pieces))
