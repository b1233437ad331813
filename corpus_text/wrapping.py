"""Putting back together what the end of a line broke."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile

from corpus_text.english import english_words
from corpus_text.kinds import is_marked
from corpus_text.sentences import CLOSERS, NEVER_LAST, ends_with_stop
from corpus_text.words import word_set

SOFT_HYPHEN = "\xad"
RECENT_LINES = 16  # Several rules in a row ask the same of one line.
_CONNECTIVES = word_set(
    """
    a an the and or nor but of to in on at by for from with without into under over between per than
    that which who whose if unless because as is are was were be been has have must shall will may
    can not your our their its this these any each see & within until upon during including through
    against among whether § §§
    """
)
_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]++)[-‐]\n([^\W\d_]+)")
_PREFIXES = frozenset(["anti", "co", "e", "mid", "multi", "non", "post", "pre", "re", "sub"])
_ADDRESS = re.compile(r"https?:|www\.|@")


@lru_cache(RECENT_LINES)
def is_finished(line: str) -> bool:
    return (ends_with_stop(line) or line.rstrip(CLOSERS).endswith(":")) and not dangles(line)


def ends_clause(line: str) -> bool:
    return is_finished(line) or line.endswith((";", "; or", "; and", ", or", ", and", "—"))


@lru_cache(RECENT_LINES)
def dangles(line: str) -> bool:
    """Does the line end in a way that no sentence, heading or caption does?"""
    last = line.rpartition(" ")[2]
    if last.endswith("."):
        return last[:-1].lstrip("(") in NEVER_LAST or last.endswith("www.")
    if len(last) > 1 and line.isupper() and line.count(" ") > 3:
        last = last.lower()  # A notice in capitals. A shorter line may be a caption: "SIGN IN".
    return last in _CONNECTIVES or (last.endswith(("-", SOFT_HYPHEN)) and last[0].isalnum())


def breaks_address(line: str, following: str) -> bool:
    last, first = line.rpartition(" ")[2], following.partition(" ")[0]
    return bool(_ADDRESS.search(last)) and _address_goes_on(last, first)


def starts_mid_sentence(line: str) -> bool:
    return line.lstrip("(\"'“‘")[:1].islower() and not is_marked(line)


def runs_on(line: str, following: str) -> bool:
    """Do the words alone show that a sentence crosses from one line to the next?"""
    if is_marked(following) or is_finished(line):
        return False
    return starts_mid_sentence(following) or dangles(line) or following.startswith("/")


class Joiner:
    """Joins the wrapped lines of one document, whose own spelling settles doubtful hyphens."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    @cached_property
    def _spellings(self) -> set[str]:
        """The document's words, less those that the end of a line may have cut."""
        unbroken = _BROKEN_WORD.sub(" ", "\n".join(self._lines).lower())
        return set(_COMPOUND.findall(unbroken))

    @cached_property
    def _breaks_words(self) -> bool:
        """Was the document set with hyphenation? Most word processors break only at hyphens."""
        return any(
            not self._is_word(tail) and self._is_word(head + tail)
            for head, tail in _BROKEN_WORD.findall("\n".join(self._lines).lower())
        )

    def join(self, lines: Sequence[str]) -> str:
        return "".join([*(self._ending(*pair) for pair in pairwise(lines)), lines[-1]])

    def _ending(self, line: str, following: str) -> str:
        """Return the line as it should end when the next one is added to it."""
        last, first = line.rpartition(" ")[2], following.partition(" ")[0]
        if last.endswith(SOFT_HYPHEN):
            return line[:-1]
        if _ADDRESS.search(last):
            return line if breaks_address(line, following) else line + " "
        if len(last) < 2 or last[-1] not in "-‐–—/":
            return line + " "
        if last[-1] not in "-‐":
            return line
        head = "".join(takewhile(str.isalpha, reversed(last[:-1])))[::-1]
        tail = "".join(takewhile(str.isalpha, first))
        if head and tail and self._is_one_word(head, tail):
            return line[:-1]
        return line + " " if first in ("and", "or") else line  # As in "full- or part-time".

    def _is_one_word(self, head: str, tail: str) -> bool:
        if tail[0].isupper() and not head.isupper():
            return False
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._spellings:
            return False
        if head + tail in self._spellings:
            return True
        if head in _PREFIXES and self._is_word(tail) and not self._breaks_words:
            return False
        return self._is_word(head + tail) or not (self._is_word(head) and self._is_word(tail))

    def _is_word(self, text: str) -> bool:
        return text in self._spellings or text in _PREFIXES or text in english_words()


def _address_goes_on(last: str, first: str) -> bool:
    looks_like_more = any(mark in first.rstrip(".,)") for mark in "./_=")
    if last.endswith(("//", "www.", "-", "_", "@", "=")) or first.startswith("/"):
        return True
    return last.endswith(("/", ".")) and looks_like_more and not _ADDRESS.match(first)
