"""Exact changes to a sentence, with capitals and a/an put right."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

# A capital "A" inside a sentence is a label ("Part A"), unless the text is all in capitals.
_ARTICLE = re.compile(r"""(?<![\w'’./-])(an?)\s+["'“‘(]?$""", re.IGNORECASE)
_SILENT_H = re.compile(r"hour|honest|hono|heir")
_CONSONANT_SOUND = re.compile(r"eu|ewe|one\b|once|uni(?![mn]|d[ei])|unanim|u[bfklrstv][aeiou]")
_SENTENCE_START = re.compile(r"""(?:^|[.!?:]\s|["“•])[\W\d]*(?:\(?\w\)\s*)?$""")
_LOOK_BACK = 20


@dataclass(frozen=True)
class Edit:
    """Replace `sentence[start:end]`. Positions count code points."""

    start: int
    end: int
    replacement: str


def apply_edits(sentence: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap."""
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        pieces += [sentence[done : edit.start], edit.replacement]
        done = edit.end
    return "".join(pieces) + sentence[done:]


def article_for(text: str) -> str:
    text = text.lower()
    vowel = text[0] in "aeiou" and not _CONSONANT_SOUND.match(text)
    return "an" if vowel or _SILENT_H.match(text) else "a"


def starts_sentence(text: str, position: int) -> bool:
    since = max(0, position - _LOOK_BACK)
    return _SENTENCE_START.search(text, since, position) is not None


def match_case(text: str, model: str) -> str:
    if model.isupper() and len(model) > 1:
        return text.upper()
    return text[0].upper() + text[1:] if model[0].isupper() else text


def article_before(sentence: str, start: int) -> tuple[int, int] | None:
    """Return the span of the "a" or "an" that stands just before a position."""
    found = _ARTICLE.search(sentence, max(0, start - _LOOK_BACK), start)
    if not found:
        return None
    if found[1] == "A" and not (sentence.isupper() or starts_sentence(sentence, found.start())):
        return None
    return found.span(1)


def replace_span(sentence: str, start: int, end: int, text: str) -> Edit:
    """Return the edit that puts `text` in a span. It takes in an article that must change."""
    text = match_case(text, sentence[start:end])
    if span := article_before(sentence, start):
        old, new = sentence[span[0] : span[1]], article_for(text)
        if old.lower() != new:
            new = new.upper() if old.isupper() and text.isupper() else match_case(new, old[0])
            return Edit(span[0], end, new + sentence[span[1] : start] + text)
    return Edit(start, end, text)
