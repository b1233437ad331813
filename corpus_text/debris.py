"""What is left of a form's boxes once it is read as text, with nothing in it to simplify."""

import re

from corpus_text.kinds import BOXES, has_verb, is_title_case, without_marker
from corpus_text.sentences import ends_with_stop
from corpus_text.words import STOP_WORDS, words

MAX_CAPTION_WORDS = 6
MIN_WORD_LETTERS = 3
_FIELD_END = re.compile(rf":(?= |$)|_{{3,}}|\.{{4,}}| \| |[{BOXES}]")
_ASIDE = re.compile(r"\([^()]*\)")


def is_debris(text: str) -> bool:
    return is_reference(text) or is_fields(text)


def has_word(text: str) -> bool:
    return any(word.isalpha() and len(word) >= MIN_WORD_LETTERS for word in words(text))


def is_reference(text: str) -> bool:
    """Whether it is only a reference or a figure."""
    if has_word(text) or "___" in text:
        return False
    return not has_verb(text) and STOP_WORDS.isdisjoint(words(_ASIDE.sub("", text)))


def is_fields(text: str) -> bool:
    """Whether it is a row of fields' captions, or a blank with its caption."""
    *fields, rest = _FIELD_END.split(text if text[0] in BOXES else without_marker(text))
    captions = [part for part in (*fields, rest) if words(part)]
    is_form = len(fields) > 1 or "___" in text
    return is_form and not ends_with_stop(rest) and all(map(_is_short_phrase, captions))


def is_caption(text: str) -> bool:
    """Whether it only names a field or a choice. In a list, such a line still has its meaning."""
    body = without_marker(text)
    is_named = body.endswith(":") or (not ends_with_stop(body) and is_title_case(body))
    return is_named and _is_short_phrase(body)


def _is_short_phrase(text: str) -> bool:
    plain = _ASIDE.sub("", text)
    return len(words(plain)) <= MAX_CAPTION_WORDS and not has_verb(plain)
