"""Names a thing a second time. A name or noun is repeated, because a pronoun would be a guess."""

import re

from corpus_text.words import word_set
from simplify.sentences.scope import QUANTIFIER
from simplify.sentences.spans import Span
from simplify.sentences.wording import BRACKETS
from simplify.words.neighbours import is_name

_LONGEST_REPEATED = 7  # Words
# "A number of tenants" cannot come back as "this number".
AMOUNTS = word_set(
    "number range variety lot series set couple majority kind type sort part half percent % "
    "amount total one"
)


def head_of(phrase: Span) -> Span:
    """Return "parking permit" for "a new parking permit for visitors"."""
    found = re.match("[dajego0c]*([nsp]+|r)", phrase.tags)
    return phrase[found.start(1) : found.end(1)] if found else phrase[:0]


def closing_phrase(span: Span) -> Span:
    """Return the noun that ends the span, with the words that lead up to it."""
    found = re.search("d?(?:a?j|[0onsp]|(?<=j)[c,](?=j))*[nsp]$", span.tags)
    return span[found.start() :] if found else span[:0]


def is_nested(noun: Span) -> bool:
    """After "forms of proof", an aside may be about either noun."""
    return noun.between(0, noun.start).has("[nsp][ic]$|p,$")


def is_plural(phrase: Span) -> bool:
    head = head_of(phrase)
    is_pair = phrase.between(head.end, phrase.end).first == "and"
    is_group = head.says("we|us|you|they|them|these|those|both")
    return head.has("s$") or is_pair or is_group


def is_indefinite(phrase: Span) -> bool:
    return phrase.first in ("a", "an", "another")


def mid_sentence(span: Span) -> str:
    """Return the text without a capital that only marked the start of the sentence."""
    text, word = span.text, span.all_words[span.start]
    if span.start or span.first == "i" or is_name(span.source, *word[2:]):
        return text
    return text[:1].lower() + text[1:]


def second_mention(phrase: Span) -> str:
    """Return words for what the phrase has already named, or "" if none are sure to fit."""
    head = head_of(phrase)
    if not head or phrase.first == "there" or QUANTIFIER.search(phrase.said):
        return ""
    has_short_form = (
        head.has("[ns]$") and phrase.has("^[^cp]*i[^cp]*$") and head.last not in AMOUNTS
    )
    is_unwieldy = has_short_form or is_indefinite(phrase) or phrase.has("^0|[,w]")
    if len(phrase) <= _LONGEST_REPEATED and not is_unwieldy:
        return BRACKETS.sub("", mid_sentence(phrase))
    if head.last in AMOUNTS or head.has("r") or phrase.has("[c,]"):
        return ""
    name = BRACKETS.sub("", mid_sentence(head))
    if is_indefinite(phrase):
        return f"the {name}" if len(phrase) <= _LONGEST_REPEATED else f"this {name}"
    return "" if head.has("p$") else f"{'these' if is_plural(phrase) else 'this'} {name}"


def pointer(phrase: Span) -> str:
    """Return "this impact statement" for "a detailed impact statement"."""
    name = BRACKETS.sub("", phrase[len(phrase.tags.rstrip("nsp")) :].text)
    return f"{'these' if phrase.has('s$') else 'this'} {name}"


def be(phrase: Span, *, past: bool) -> str:
    if is_plural(phrase):
        return "were" if past else "are"
    return "was" if past else "am" if phrase.said == "i" else "is"
