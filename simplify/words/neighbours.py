"""What the words on either side say about a word: its part of speech, and whether it is a name.

This needs no parser, so the default install has it, and it is fast enough to run while typing.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from corpus_text.forms import ADJECTIVE, ADVERB, NOUN, VERB, Form, forms, guessed_forms
from corpus_text.word_classes import Tag, members
from corpus_text.words import STOP_WORDS, WORD, word_set
from simplify.words import wordnet
from simplify.words.edits import starts_sentence

ARTICLES = word_set("a an the your our their his its my any each every no another")
DETERMINERS = ARTICLES | word_set("this these those all some such her both")
OBJECT_STARTS = DETERMINERS | word_set("it them us you him me")
SUBJECTS = word_set("i you we they he she who")
MODALS = members(Tag.MODAL, Tag.DO) | word_set("please we'll you'll")
BE = members(Tag.BE) | word_set("you're we're it's")
HAVE = members(Tag.HAVE) | word_set("you've we've")
PREPOSITIONS = members(Tag.PREPOSITION, Tag.OF)
_ADVERBS = word_set("not also never always often still then already just only now first otherwise")
_QUANTIFIERS = word_set("all such these those some both many several other")
_DEGREE_WORDS = word_set("very more most less least too so quite")
_PLURAL_IN_FORM_ONLY = word_set(
    "premises proceeds earnings arrears damages goods savings belongings"
)
_TOKEN = re.compile(rf"{WORD.pattern}|\S")
_REACH = 60  # Characters
_LONGEST_ABBREVIATION = 5
_JOINED_BEFORE = re.compile(r"(?:\w[-./@_=#]|[/\\@_#])$")
_JOINED_AFTER = re.compile(r"[-./@_]\w|[@_]|://")


@dataclass(frozen=True)
class Neighbours:
    """Words or punctuation marks in lower case. The edge of the text is an empty string."""

    previous: str
    governor: str  # The previous one that is no adverb: "must" in "must not knowingly remit".
    following: str

    @property
    def before_content_word(self) -> bool:
        return is_content_word(self.following)


def is_content_word(token: str) -> bool:
    return token[:1].isalpha() and token not in STOP_WORDS and token not in PREPOSITIONS


def neighbours(sentence: str, start: int, end: int) -> Neighbours:
    before = tokens(sentence[max(0, start - _REACH) : start])[::-1]
    after = tokens(sentence[end : end + _REACH])
    governor = next((word for word in before if not _is_adverb(word)), "")
    return Neighbours(before[0] if before else "", governor, after[0] if after else "")


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().replace("’", "'"))


def _is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and {f.part for f in forms(word)} == {ADVERB})


@lru_cache(maxsize=100_000)
def known_forms(word: str) -> tuple[Form, ...]:
    """Return the readings of a word that the inflection dictionary or WordNet knows."""
    known = list(forms(word))
    parts = {form.part for form in known}
    if all(form.lemma == word or form.part == VERB for form in known):
        known += [
            form
            for form in guessed_forms(word)
            if form.part not in parts and wordnet.senses(form.lemma, form.part)
        ]
    if NOUN in parts and word in _PLURAL_IN_FORM_ONLY:
        return (Form(word, NOUN, "NN"), *(form for form in known if form.part != NOUN))
    # The dictionary lets a mass noun be its own plural, which would give "helps" for "assistance".
    singular, plural = Form(word, NOUN, "NN"), Form(word, NOUN, "NNS")
    return tuple(form for form in known if form != plural or singular not in known)


def likely_forms(word: str, around: Neighbours) -> dict[Form, float]:
    """Return the readings of a word with their probabilities, likeliest first."""
    weights = {
        form: (1 + wordnet.uses(form.lemma, form.part)) ** 0.5 * _fit(form, around)
        for form in known_forms(word)
    }
    total = sum(weights.values())
    return {form: weights[form] / total for form in sorted(weights, key=lambda f: -weights[f])}


def _fit(form: Form, around: Neighbours) -> float:
    """Return how many times likelier the neighbours make this reading. The figures are rough."""
    governor, following = around.governor, around.following
    in_noun_phrase = governor in ARTICLES or governor.endswith("'s")
    if form.part == VERB:
        if in_noun_phrase:  # "the designated driver"
            return 0.1 if form.tag in ("VBN", "VBG") else 0.03
        return _verb_fit(form.tag, around)
    if governor in MODALS | SUBJECTS and form.part != ADVERB:
        return 0.1
    if form.part == NOUN:
        fit = 3.0 if in_noun_phrase or governor in PREPOSITIONS or following == "of" else 1.0
        if around.previous in _DEGREE_WORDS | BE or around.previous != governor:
            fit *= 0.3
        return fit * (0.5 if around.before_content_word and form.tag == "NN" else 1)
    if form.part == ADJECTIVE:
        if around.previous in _DEGREE_WORDS or governor in BE:
            return 0.7 if following == "by" else 3
        return 2 if around.before_content_word else 0.3
    return 0.2 if in_noun_phrase else 1


def _verb_fit(tag: str, around: Neighbours) -> float:
    governor = around.governor
    fit = 4.0 if around.following in OBJECT_STARTS else 1.0
    if governor in MODALS or governor == "to":
        return fit * (4 if tag == "VB" else 0.3)
    if governor in BE | HAVE:
        return fit * {"VBN": 4, "VBG": 3}.get(tag, 0.02)
    if governor in SUBJECTS | {"it", "which", "that"}:
        return fit * (0.2 if tag in ("VBN", "VBG") else 3)
    if governor in PREPOSITIONS:
        return fit * {"VBG": 3, "VBN": 0.4}.get(tag, 0.05)
    if tag == "VBN":
        return 3 if around.following == "by" else 0.7 if around.following in PREPOSITIONS else 0.4
    if tag in ("VB", "VBZ") and around.previous in _QUANTIFIERS:  # "all permits"
        return fit * 0.03
    if tag in ("VB", "VBZ") and _cannot_be_subject(around.previous, tag):
        return fit * 0.1
    return fit * 0.5


def _cannot_be_subject(word: str, tag: str) -> bool:
    """An adjective cannot, nor a singular noun before a bare verb: "a transfer request"."""
    tags = {form.tag for form in known_forms(word)} if is_content_word(word) else set()
    return tags == {"JJ"} or (tag == "VB" and "NN" in tags and "NNS" not in tags)


def is_joined(sentence: str, start: int, end: int) -> bool:
    """Is the span a piece of a compound, an address or a file name?"""
    before = _JOINED_BEFORE.search(sentence, max(0, start - 2), start)
    return bool(before or _JOINED_AFTER.match(sentence, end))


def is_name(sentence: str, start: int, end: int) -> bool:
    """Is the word a name, an abbreviation or a term that the document writes with a capital?"""
    word = sentence[start:end]
    if word.islower() or word == "I":
        return False
    ordinary = bool(known_forms(word.lower())) and not wordnet.is_mostly_a_name(word.lower())
    after = WORD.findall(sentence[end : end + _REACH])[:1]
    if word.isupper():  # Notices are often all in capitals; an abbreviation stands alone.
        nearby = sentence[max(0, start - _REACH // 2) : end + _REACH // 2]
        shouted = sum(map(str.isupper, nearby)) > sum(map(str.islower, nearby))
        return not (ordinary and (shouted or len(word) > _LONGEST_ABBREVIATION))
    if not starts_sentence(sentence, start):
        return True
    if word.lower() in STOP_WORDS:
        return False
    if not ordinary:
        return True
    if not after or not after[0].istitle() or len(after[0]) == 1:
        return False
    if sentence[end] == ",":  # "Garner, Bryan" is a name, but "However, Smith" is not.
        return all(form.part != ADVERB for form in known_forms(word.lower()))
    # "Social Security" is a name, but "Notify Smith" is an order.
    is_order = wordnet.uses(word.lower(), VERB) > wordnet.uses(word.lower(), NOUN)
    return sentence[end] == " " and not is_order
