"""What a rewrite did to its line, by the definitions of Štajner and Saggion (2013), section 3."""

import re
from enum import StrEnum

from corpus_text.sentences import split_sentences
from corpus_text.words import words

LENGTH_CHANGE_WORDS = 10  # Section 3.1: "ten or more words".
_INNER_STOP = re.compile(r"[.!?…]\S{0,3}\s")


class Operation(StrEnum):
    DELETED = "deleted"
    SPLIT = "split"
    SAME = "same"
    REDUCED = "reduced"
    ENLARGED = "enlarged"
    MERGED = "merged"


def label(original: str, action: str, text: str, *, absorbs: bool = False) -> Operation:
    """Label one line. `action` is "rewritten", "deleted" or "merged".

    Both lines of a merge are merged: pass `absorbs` for the one that holds the text.
    """
    if action == "merged" or absorbs:
        return Operation.MERGED
    if action == "deleted" or not text.strip():
        return Operation.DELETED
    if is_split(original, text):
        return Operation.SPLIT
    growth = len(words(text)) - len(words(original))
    if growth <= -LENGTH_CHANGE_WORDS:
        return Operation.REDUCED
    return Operation.ENLARGED if growth >= LENGTH_CHANGE_WORDS else Operation.SAME


def is_split(original: str, text: str) -> bool:
    """Whether the rewrite has more sentences than its line."""
    sentences = sum(map(_count_sentences, text.split("\n")))
    return sentences > 1 and sentences > _count_sentences(original)


def _count_sentences(text: str) -> int:
    # Most lines have no stop before their end, and need no sentence splitter.
    return len(split_sentences(text)) if _INNER_STOP.search(text) else 1
