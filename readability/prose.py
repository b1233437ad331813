"""Which lines a grade rests on.

Every formula reads a short line as an easy sentence, so a form's headings, labels and table rows
would pull its grade down, and its blanks would count as long words.
"""

import re

from corpus_text.lines import PROSE_KINDS, TextLine

MIN_UNPUNCTUATED_WORDS = 5

_FILLER = re.compile(r"__+|\.(?: ?\.){3,}")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\] ]{0,4}$")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_WORD = re.compile(r"\w\S*")


def without_filler(text: str) -> str:
    """Drop fill-in blanks and dot leaders."""
    if "__" in text or "...." in text or ". . . ." in text:
        return _FILLER.sub(" ", text).strip()
    return text


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def is_prose(line: TextLine) -> bool:
    """Say whether a line reads as a sentence. A list item such as "Passport" does not."""
    if line.kind not in PROSE_KINDS or not _LETTERS.search(line.text):
        return False
    return bool(_SENTENCE_END.search(line.text[-5:])) or (
        count_words(line.text) >= MIN_UNPUNCTUATED_WORDS
    )
