"""Planting a fault in a sound text, to make a question whose answer is known."""

import re
from collections.abc import Iterator
from random import Random

from corpus_text.qualifiers import NEGATIONS
from corpus_text.words import words

# Not the number of a list's item, nor part of a name such as "W-4" or "401k".
_AMOUNT = re.compile(r"(?<=[ $£€])\d{1,9}(?![^\W\d]|\d|\))")
_NOT = re.compile(r"(?<!\bor)(?<!\bbut) (?:not|never)(?= (?!only))")
_VERB = re.compile(r"(?<=\w) (?:must|shall|should|will|may|is|are)(?= )")
_LAST_CONDITION = re.compile(r"(?<!\beven)(?<!\bas),? (?:if|unless) [^.,;:?!]+(?=\.$)")
LEAST_WORDS_LEFT = 4


def with_fault(text: str, random: Random) -> str | None:
    """Return the text with an amount, a "not" or a condition changed, if it has a place for one."""
    faulty = list(_faults(text, random))
    return random.choice(faulty) if faulty else None


def _faults(text: str, random: Random) -> Iterator[str]:
    def replacing(match: re.Match[str], new: str) -> str:
        return text[: match.start()] + new + text[match.end() :]

    if amounts := list(_AMOUNT.finditer(text)):
        amount = random.choice(amounts)
        yield replacing(amount, str(int(amount[0]) + random.randint(2, 9)))
    if denial := _NOT.search(text):
        yield replacing(denial, "")
    elif NEGATIONS.isdisjoint(words(text)) and "?" not in text and (verb := _VERB.search(text)):
        yield replacing(verb, f"{verb[0]} not")
    condition = _LAST_CONDITION.search(text)
    if condition and len(words(text[: condition.start()])) >= LEAST_WORDS_LEFT:
        yield replacing(condition, "")
