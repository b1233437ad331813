"""Tokens that remember their place, so that a line changes only where it is edited."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corpus_text.words import COMPOUND
from simplify.words.edits import Edit, article_before, article_for, match_case

ASIDE = "(…)"
# An aside in brackets is one token, so that what is learned about one holds for the others.
# "(a)" and "form(s)" are no asides.
_TOKEN = re.compile(rf"(?P<aside>(?<=\s)\([^()]{{4,300}}\))|{COMPOUND}|\S")
_QUOTATION = re.compile(r'"[^"]*"|“[^“”]*”')
_CLOSING = tuple(",.;:!?)")


class Token(NamedTuple):
    text: str  # In lower case
    start: int
    end: int
    is_fixed: bool  # A name, a number or a quoted word, which no rule may reword.


def tokenise(line: str) -> list[Token]:
    quoted = {place for found in _QUOTATION.finditer(line) for place in range(*found.span())}
    matches = list(_TOKEN.finditer(line))
    tokens = []
    for index, found in enumerate(matches):
        written = found[0]
        text = ASIDE if found["aside"] else written.lower().replace("’", "'")
        opens = index == 0 or matches[index - 1][0] in ".!?"
        before_name = index + 1 < len(matches) and matches[index + 1][0][0].isupper()
        if opens and not (before_name and len(written) > 3):
            written = written[0].lower() + written[1:]
        is_name = written != written.lower() or any(map(str.isdigit, written))
        is_fixed = found.start() in quoted or (is_name and text != ASIDE)
        tokens.append(Token(text, *found.span(), is_fixed))
    return tokens


def spans(length: int, longest: int) -> Iterator[tuple[int, int]]:
    for start in range(length):
        for end in range(start + 1, min(start + longest, length) + 1):
            yield start, end


def overlap(edit: Edit, others: Iterable[Edit]) -> bool:
    return any(edit.start < other.end and other.start < edit.end for other in others)


def rewrite(line: str, edits: Iterable[Edit]) -> str:
    """Apply replacements and deletions, and mend capitals, commas and a/an where they join."""
    text, done, needs_capital = "", 0, False
    for edit in sorted(edits, key=lambda edit: edit.start):
        kept = line[done : edit.start]
        text = _join(text, kept, needs_capital) if done else kept
        needs_capital = needs_capital and not kept.strip()
        opens = not text.strip() or text.rstrip().endswith((".", "!", "?"))
        needs_capital |= opens and line[edit.start].isupper()
        if new := re.sub(r" (?=[,.;:])", "", edit.replacement):
            new = re.sub(r"(?<=\. )[a-z]", lambda letter: letter[0].upper(), new)
            text = _join(text, new, needs_capital)
            needs_capital = new.endswith(".")
        done = edit.end
    return _join(text, line[done:], needs_capital).rstrip() if done else line


def _join(left: str, right: str, needs_capital: bool) -> str:
    touches = left == left.rstrip() and right == right.lstrip()  # As in "tenants’" or "[fee]"
    left, right = left.rstrip(), right.lstrip()
    if not left or needs_capital:
        right = right.lstrip(",; ")
    if not right:
        return left if touches or not left else f"{left} "
    if needs_capital:
        right = right[0].upper() + right[1:]
    if right.startswith(_CLOSING):
        return left.rstrip(",;") + right
    if right[0].isalpha() and (span := article_before(f"{left} ", len(left) + 1)):
        article = match_case(article_for(right), left[span[0]])
        left = left[: span[0]] + article + left[span[1] :]
    is_tight = not left or left.endswith("(") or (touches and not (left[-1] + right[0]).isalnum())
    return left + right if is_tight else f"{left} {right}"
