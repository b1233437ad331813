"""Changed and dropped pointers: web and email addresses, "line 4(c)", "Form W-4" and blanks."""

import re
from collections.abc import Iterator
from functools import lru_cache

from quality.checks.facts.messages import changed, dropped, invented
from quality.checks.facts.passage import Passage
from quality.checks.finding import Finding

ADDRESS = re.compile(r"\.(?<=\w\.)(?:gov|com|org|net|edu|uk)\b")
# The number of "line 4(c)" is checked as a number. This is for the letter beside it.
LETTERED = re.compile(r"(?=\d)\b\d+(?: ?\([a-z]\)|[a-f]\b)")
BLANK = re.compile(r"[$£€]?_{3,}")
PUNCTUATION = re.compile(r"[() ]")


def check_references(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    before = _references(original)
    if not (before or rewrite.has("code")):
        return
    after = _references(rewrite)
    if was := [text for key, text in before.items() if key not in after]:
        now = [text for key, text in after.items() if key not in before]
        yield changed("changed_name", was, now) if now else dropped("dropped_name", was)
    elif codes := rewrite.new("code", original):
        yield invented("added_name", [code.text for code in codes])


def check_blanks(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    """A blank on a form stands for an amount, a date or a name."""
    blanks = BLANK.findall(original.source)
    if len(blanks) > len(BLANK.findall(rewrite.source)):
        yield dropped("dropped_blank", blanks[:1], "Readers need every blank, to fill it in.")


@lru_cache(maxsize=512)
def _references(line: Passage) -> dict[str, str]:
    """Map each reference, in a form that ignores its punctuation, to its text."""
    found = {line[place].key: line[place].text for place in line.marked("code")}
    if line.has("digits"):
        found |= {PUNCTUATION.sub("", text): text for text in LETTERED.findall(line.source)}
    if ADDRESS.search(line.source):
        # An address runs from space to space, whatever signs it holds.
        words = (word.strip("()<>\"“”'.,;:!?/") for word in line.source.lower().split())
        for word in filter(ADDRESS.search, words):
            address = word.split("://")[-1].removeprefix("www.")
            found[address] = address
    return found
