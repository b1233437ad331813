"""Which lines a grade rests on.

Every formula reads a short line as an easy sentence, so a form's headings, labels and table rows
would pull its grade down, and its blanks would count as long words. A line in another
language has no English grade.
"""

import re
from collections.abc import Iterable

from corpus_text.english import is_foreign
from corpus_text.kinds import without_marker
from corpus_text.lines import PROSE_KINDS, Kind, TextLine
from corpus_text.words import count_words

MIN_UNPUNCTUATED_WORDS = 5

_FILLER = re.compile(r"__+|\.(?: ?\.){3,}")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\] ]{0,4}$")
_LETTERS = re.compile(r"[^\W\d_]{2}")


def without_filler(text: str) -> str:
    """Drop fill-in blanks and dot leaders."""
    if "__" in text or "...." in text or ". . . ." in text:
        return _FILLER.sub(" ", text).strip()
    return text


def prose_of(lines: Iterable[TextLine]) -> list[str | None]:
    """Return the text to grade for each line, or None if the line is left out."""
    prose: list[str | None] = []
    for line in lines:
        text = without_filler(line.text)
        if line.kind == Kind.LIST_ITEM:
            text = without_marker(text)
        is_prose = line.kind in PROSE_KINDS and _is_sentence(text)
        prose.append(text if is_prose and not is_foreign(text) else None)
    return prose


def _is_sentence(text: str) -> bool:
    """Say whether a line reads as a sentence. A list item such as "Passport" does not."""
    if not _LETTERS.search(text):
        return False
    return bool(_SENTENCE_END.search(text[-5:])) or count_words(text) >= MIN_UNPUNCTUATED_WORDS
