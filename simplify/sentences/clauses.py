"""Finds a clause's opening, subject and verb from its words, with no parser."""

import re
from functools import lru_cache
from typing import NamedTuple

from corpus_text.forms import VERB
from corpus_text.word_classes import Tag, word_class
from corpus_text.words import COMPOUND, word_set
from simplify.sentences.wording import BRACKETS
from simplify.words.neighbours import OBJECT_STARTS, known_forms, likely_forms, neighbours

# Some corpora put spaces around an apostrophe.
_TOKEN = re.compile(rf"{COMPOUND}(?: ’ (?:s|t|ll|re|ve|d)\b)?|[,;:]")
_QUOTATION = re.compile(r'"[^"]*"|“[^“”]*”|‘[^‘’]*’(?!\w)')
AUXILIARIES = (Tag.BE, Tag.HAVE, Tag.DO, Tag.MODAL)
_NOT_FINITE = word_set("be been being having")
_CONTRACTED = re.compile(r"\w+'(?:ll|re|ve|d|m)|(?:it|there|that|he|she)'s")
_OPENERS = (Tag.IF, Tag.SUBORDINATOR, Tag.PREPOSITION, Tag.TO, Tag.ADVERB)
_OPENING_WORDS = word_set("instead where once due prior following subject according based")
_OUTSIDE_SUBJECTS = (
    *(Tag.RELATIVE, Tag.THAT, Tag.WH, Tag.SUBORDINATOR, Tag.IF, Tag.SUBJECT, Tag.OBJECT),
    *(Tag.COMMA, Tag.SEMICOLON, Tag.COLON, Tag.NOT),
)
_BEFORE_NOUN = (Tag.DETERMINER, Tag.PREPOSITION, Tag.OF, Tag.TO, Tag.AND)
_BEFORE_INNER_SUBJECT = (*_OUTSIDE_SUBJECTS, *_BEFORE_NOUN)
_MAIN_MODALS = word_set("will can must should")
_LABEL = re.compile(
    r"(?:[Bb]ut|So|And|[Hh]owever|[Tt]herefore|[Aa]lso|\(?\w{1,2}[.)]|[A-Z]\w+(?: \w+)?:),? "
)
_LONGEST_SUBJECT = 14  # Words
_SURE_READING = 0.6


class Word(NamedTuple):
    text: str  # In lower case
    tag: Tag
    start: int
    end: int


class Clause(NamedTuple):
    opening: str  # "If you move, "
    subject: str  # An order has none.
    predicate: str


def masked(text: str) -> str:
    """Hide what is in brackets or quotation marks, and keep every position."""
    text = BRACKETS.sub(lambda found: "\0" * len(found[0]), text)
    return _QUOTATION.sub(lambda found: "X" * len(found[0]), text)


@lru_cache(maxsize=2000)
def read(text: str) -> tuple[Word, ...]:
    return tuple(
        Word(word, word_class(word), *found.span())
        for found in _TOKEN.finditer(masked(text))
        for word in [found[0].lower().replace(" ", "").replace("’", "'")]
    )


def verb_tags(text: str, word: Word) -> set[str]:
    """Return the word's tags as a verb, if its neighbours make it likely to be one."""
    readings = likely_forms(word.text, neighbours(text, word.start, word.end))
    verbs = {form.tag: share for form, share in readings.items() if form.part == VERB}
    is_name = word.start > 0 and text[word.start].isupper()
    return set(verbs) if sum(verbs.values()) >= _SURE_READING and not is_name else set()


def opens_with_verb(text: str) -> bool:
    """Whether the words could follow "you must": "sign the form", but not "sign language"."""
    own = [word for word in read(text) if word.tag != Tag.ADVERB][:2]
    forms = known_forms(own[0].text) if own else ()
    if not any(form.tag == "VB" for form in forms) or own[0].tag == Tag.PREPOSITION:
        return False
    if own[0].text in ("be", "have") or own[-1].text in OBJECT_STARTS:
        return True
    return own[-1].tag != Tag.OF and "VB" in verb_tags(text, own[0])


def is_finite(text: str, place: int) -> bool:
    before, word = (None, *read(text))[place : place + 2]
    assert word is not None
    if _CONTRACTED.fullmatch(word.text):
        return True
    if before is None or before.tag in (Tag.TO, *AUXILIARIES) or word.text in _NOT_FINITE:
        return False
    if word.tag in AUXILIARIES:
        return not text[word.start].isupper() and before.text not in ("a", "the", "your")
    if before.tag in _BEFORE_NOUN and before.text not in ("this", "these"):
        return False
    if before.tag == Tag.SUBJECT and place == 1:
        return any(form.tag in ("VB", "VBZ", "VBD") for form in known_forms(word.text))
    tags = verb_tags(text, word)
    is_plural = before.text.endswith("s") or before.tag == Tag.SUBJECT
    takes_object = any(after.text in OBJECT_STARTS for after in read(text)[place + 1 : place + 2])
    return "VBZ" in tags or ("VB" in tags and is_plural) or ("VBD" in tags and takes_object)


def has_verb(text: str) -> bool:
    return any(is_finite(text, place) for place in range(len(read(text))))


def clause(text: str) -> Clause | None:
    """Return the parts of a text that can stand as a sentence."""
    if label := _LABEL.match(text):
        inner = clause(text[label.end() :])
        return inner and inner._replace(opening=label[0] + inner.opening)
    own, starts = read(text), [0]
    if own and (own[0].tag in _OPENERS or own[0].text in _OPENING_WORDS):
        starts = [word.end + 1 for word in own if word.tag == Tag.COMMA]
        # Where the comma was left out, a pronoun shows the start: "In May we will write".
        starts += [
            word.start
            for before, word, verb in zip(own[1:], own[2:], own[3:], strict=False)
            if word.text in ("we", "you", "they")
            and before.tag not in _BEFORE_INNER_SUBJECT
            and (verb.text in _MAIN_MODALS or not has_verb(text[: word.start]))
        ][:1]
    for start in starts:
        start += len("then ") * text.startswith("then ", start)
        if (verb := _verb_position(text[start:])) is not None:
            return Clause(text[:start], text[start : start + verb].strip(), text[start + verb :])
    return None


def _verb_position(text: str) -> int | None:
    own = read(text)
    if not own or own[0].tag in (*_OPENERS, *AUXILIARIES, Tag.AND, Tag.OF, Tag.ING):
        return None
    if own[0].text == "please" or (
        opens_with_verb(text) and own[1:] and own[1].text in OBJECT_STARTS
    ):
        return 0
    for place, word in enumerate(own[:_LONGEST_SUBJECT]):
        if place and word.tag == Tag.RELATIVE and own[place - 1].tag != Tag.COMMA:
            # "People who apply late must wait": the first verb is that of "who".
            later = own[place + 3 : _LONGEST_SUBJECT]
            return next((w.start for w in later if w.text in _MAIN_MODALS), None)
        if is_finite(text, place):
            clitic = re.search("['’]", text[word.start : word.end])  # The verb of "we'll"
            return word.start + (clitic.start() if clitic and word.tag == Tag.SUBJECT else 0)
        if word.tag in _OUTSIDE_SUBJECTS and not (place == 0 and word.tag == Tag.SUBJECT):
            return None
        if place and word.tag == Tag.DETERMINER and own[place - 1].tag not in _BEFORE_NOUN:
            return None  # A second noun phrase: "the form the office sent".
    return None
