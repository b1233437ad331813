"""Which of a test's ideas an answer has lost.

Counting shared words cannot tell "buy a pass" from "buy a dog", so the standard tests list their
ideas, each with the everyday ways to say it. An organiser's own tests have only the count.
"""

import re
from collections.abc import Mapping

from corpus_text.forms import stem
from corpus_text.qualifiers import NEGATIONS
from corpus_text.words import STOP_WORDS, words
from hits.training.material import STANDARD

# A free rewrite keeps few of the same words, so this only catches a part that is gone.
LEAST_SHARE_KEPT = 0.3
_BETWEEN_PARTS = re.compile(r"[,;:] (?:and |but |or )?")

_WORDS, _, _SPLIT, _CLAUSE = (test.sentence for test in STANDARD.tests)
_WAYS: dict[str, Mapping[str, str]] = {
    _WORDS: {
        "purchase": "buy, get, pay, pick up, order, take out, spend",
        "permit": "pass, license, licence, ticket, card, tag, sticker, paper, permission",
        "retain": "keep, save, hold, hang, store, file, carry, put, leave, safe, "
        "have the, have your, have it",
        "receipt": "slip, proof, paper, ticket, bill, record, stub, note",
    },
    _SPLIT: {
        "library": "we, we're, it, it's, building",
        "closed": "shut, open, locked, can't, cannot, not, no",
        "return": "bring, put, drop, leave, give, take, back, go, place, use",
        "books": "item",
        "box": "bin, slot, dropbox, book drop",
        "late": "overdue, due, on time, too long",
    },
    _CLAUSE: {
        "parking": "lot, garage",
        "costs": "pay, charge, fee, price, rate, is, it's, are, be, for, per, to park, need",
        "car": "vehicle, auto, automobile, driver",
    },
}
# Other ways to say an idea bring a "not" or a "must" that the fact checks would take for a change.
_NOT = rf"(?:{'|'.join(sorted(NEGATIONS))})(?: (?:can|be|ever))?".replace("'", "['’]")
_PARAPHRASES: dict[str, Mapping[str, str]] = {
    _WORDS: {"retain": rf"{_NOT} (?:throw|toss|lose|get rid of)"},
    _SPLIT: {
        "closed": rf"{_NOT} (?:open|enter|(?:go|get|come) (?:in|into|to)(?= the library))",
        "fee": r"(?:must|have to|need to) pay",
    },
}


def undo_paraphrases(sentence: str, answer: str) -> str:
    """Put the sentence's own word back, such as "retain" for "not lose"."""
    for idea, pattern in _PARAPHRASES.get(sentence, {}).items():
        answer = re.sub(rf"\b{pattern}\b", idea, answer, count=1, flags=re.IGNORECASE)
    return answer


def lost_ideas(sentence: str, rest: str, answer: str) -> list[str]:
    """Return the words of the sentence whose idea is not in the answer.

    `rest` is the sentence without the words that the test asks to be changed or left out.
    """
    if sentence not in _WAYS:
        parts = [(part, content(part)) for part in _BETWEEN_PARTS.split(rest)]
        return [
            " ".join(part.split()).strip(" .,")
            for part, needed in parts
            if len(needed & content(answer)) < LEAST_SHARE_KEPT * len(needed)
        ]
    written = _stems(answer)
    return [
        idea
        for idea, ways in _WAYS[sentence].items()
        if not any(_stems(way) in written for way in [idea, *ways.split(",")])
    ]


def content(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word not in STOP_WORDS}


def _stems(text: str) -> str:
    return f" {' '.join(map(stem, words(text)))} "
