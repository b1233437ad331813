"""Changed and dropped pointers: web and email addresses, "line 4(c)" and "Form W-4"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from quality.checks.facts.messages import changed, dropped
from quality.checks.facts.passage import Passage
from quality.checks.finding import Finding

ADDRESS = re.compile(r"\.(?<=\w\.)(?:gov|com|org|net|edu|uk)\b")
# The number in a code is checked as a number. This is for the letters beside it.
CODE = re.compile(r"(?=[A-Z\d])\b(?:[A-Z]-?\d+\b|\d+ ?\([a-z]\)|\d+[a-f]\b)")
NOT_IN_CODE = re.compile(r"[-() ]")


def check_references(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    before = _references(original)
    if not before:
        return
    after = _references(rewrite)
    if was := [text for key, text in before.items() if key not in after]:
        now = [text for key, text in after.items() if key not in before]
        yield changed("changed_name", was, now) if now else dropped("dropped_name", was)


@lru_cache(maxsize=512)
def _references(line: Passage) -> dict[str, str]:
    """Map each reference, in a form that ignores its punctuation, to its text."""
    codes = CODE.findall(line.source) if line.has("digits") else []
    found = {NOT_IN_CODE.sub("", code).lower(): code for code in codes}
    if ADDRESS.search(line.source):
        words = (word.strip("()<>\"“”'.,;:!?/") for word in line.source.lower().split())
        for word in filter(ADDRESS.search, words):
            address = word.split("://")[-1].removeprefix("www.")
            found[address] = address
    return found
