"""Gives each word of a sentence its part of speech, with a small linear model that ships.

A tag is one character, so a run of words can be matched as a string. `benchmarks.tagger_fit`
makes the weights.

    n  noun           s  plural noun     p  name or quotation    r  pronoun      0  number
    d  determiner     o  possessive      j  adjective            a  adverb       c  conjunction
    i  preposition    t  infinitive "to" k  "if", "because"...   w  "which", "who"...
    m  modal          z  "pays"          v  "(we) pay"           y  "(we) paid"
    b  "(to) pay"     e  "(is) paid"     g  "paying"             , ; : and - stand for themselves
    u  an infinitive's "to" that gives a purpose
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from corpus_text.forms import NOUN, VERB, forms
from corpus_text.frequency import zipf
from corpus_text.words import COMPOUND, word_set
from simplify.sentences.wording import masked
from simplify.words import wordnet

WEIGHTS = Path(__file__).with_name("tagger.npz")
TAGS = "nspr0dojacitkwmzvybegu"
MARKS = ",;:-"
_CLITIC = r"['’] ?(?:ll|re|ve|d|m|s)\b"
# The verb of "we'll" is a word of its own. Some corpora put spaces around an apostrophe.
_TOKEN = re.compile(
    rf"\b(?i:i|we|you|he|she|it|they|there|that)(?= ?{_CLITIC})|{_CLITIC}"
    rf"|[$£€§]?{COMPOUND}(?:(?<=\d)–(?=\d){COMPOUND})*"  # A range or a code: "10–15"
    r"(?: ’ (?:s|t|ll|re|ve|d)\b|(?<=s)['’](?= )|%)?|[,;:&]|[–—]|(?<= )--?(?= )"
)
_HELPERS = word_set("is are was were has had have will can may must shall should")
# A third of all tokens are among these, which the model need not be asked about.
_ONE_TAG = {
    "d": "the an your our their its",
    "i": "of in with from by on under into",
    "c": "and or but",
    "r": "you we it they",
    "m": "must shall should would",
    "z": "is has",
    "v": "are",
    "b": "be",
    "a": "not also",
    "k": "if",
    "w": "which who when",
}
_SURE_TAGS = {word: tag for tag, said in _ONE_TAG.items() for word in said.split()}
_SURE_TAGS |= {mark: mark for mark in MARKS}
_SURE_KINDS = {("a", "NNS"): "s", ("a", "JJ"): "j", ("a", "a"): "d"}  # By shape and readings
_NOT_VERBS = "nspr0dojaci" + MARKS
_ONLY_VERBS = str.maketrans("", "", _NOT_VERBS)
_ONLY_CLAUSES = str.maketrans("", "", "nspr0dojacitubeg,:-")
_REACH = 100  # Earlier tags
_SEEDS = [crc32(f"{number} ".encode()) for number in range(64)]  # One for each kind of feature
_COMMON_ZIPF = 4.5
_DASH = re.compile(r"[–—]|--?")


class Word(NamedTuple):
    text: str  # In lower case
    tag: str
    start: int
    end: int


class Token(NamedTuple):
    text: str
    shape: str
    readings: str  # What the dictionary allows
    start: int
    end: int


_EDGE = Token("", "", "", 0, 0)


@lru_cache(maxsize=2000)
def tagged(text: str) -> tuple[Word, ...]:
    """Words in brackets are left out, and a quotation is one word."""
    (rows, weights), own, tags = _model(), tokens(text), ""
    for token in own:
        if sure := _SURE_TAGS.get(token.text) or _SURE_KINDS.get((token.shape, token.readings)):
            tags += sure
        else:
            known = [row for row in map(rows.get, features(own, tags)) if row is not None]
            tags += TAGS[weights.take(known, axis=0).sum(axis=0).argmax()]
    return tuple(Word(t.text, tag, t.start, t.end) for t, tag in zip(own, tags, strict=True))


def tokens(text: str) -> list[Token]:
    return [Token(*_described(found[0]), *found.span()) for found in _TOKEN.finditer(masked(text))]


def features(own: Sequence[Token], tags: str) -> Iterator[int]:
    """Describe the first token that has no tag yet."""
    return map(crc32, map(str.encode, _features(own, tags)), _SEEDS)


def _features(own: Sequence[Token], tags: str) -> tuple[str, ...]:
    at, tags = len(tags), tags[-_REACH:]
    far, before = (_EDGE, _EDGE, *own[max(0, at - 2) : at])[-2:]
    this, after, later = (*own[at : at + 3], _EDGE, _EDGE)[:3]
    word, may_be, last, governor = this.text, this.readings, tags[-1:], tags.rstrip("a")[-1:]
    verbs, clause = tags.translate(_ONLY_VERBS), tags.translate(_ONLY_CLAUSES)
    to_verb = tags.rstrip(_NOT_VERBS + "kw")
    helper = own[at - len(tags) + len(to_verb) - 1].text if to_verb else ""
    ahead = [token.text for token in own[at + 1 : at + 7] if token.text in _HELPERS]
    share, is_to = f"{verb_share(word):.1f} {may_be}", word == "to"
    return (
        *(word, word[-2:], word[-3:], word[-4:], may_be, this.shape + last, tags[-3:]),
        *(far.text, before.text, after.text, later.text, after.readings, after.text[-3:]),
        *(f"{before.text} {word}", f"{word} {after.text}", f"{word} {governor}"),
        *(f"{word} {after.readings}", f"{word} {after.readings[:3]} {later.readings}"),
        *(f"{may_be} {tags[-2:]}", f"{may_be} {before.text}", f"{may_be} {after.text}"),
        *(f"{may_be} {governor} {after.readings}", f"{this.shape} {after.shape} {at == 0}"),
        *(f"{may_be} {governor} {verbs[-2:]}", f"{may_be} {governor} {clause[-2:]}"),
        *(f"{may_be} {governor} {helper}", f"{may_be} {last} {''.join(ahead[:1])}"),
        *(f"{this.shape} {may_be} {at == 0}", f"{before.shape} {this.shape} {after.shape}"),
        *(f"{share} {governor}", f"{share} {after.readings}"),
        f"{this.shape} {at == 0} {after.text}",
        *(f"{is_to} {helper}", f"{is_to} {tags[-4:]}", f"{is_to} {verbs[-3:]}"),
        f"{word} {bool(ahead)} {bool(clause)}",
    )


@lru_cache(maxsize=2**16)
def _described(written: str) -> tuple[str, str, str]:
    """Return a token's text, shape and readings."""
    word = written.lower().replace(" ", "").replace("’", "'")
    word = "-" if _DASH.fullmatch(word) else re.sub(r"^x{3,}$", '"', word)
    shape = re.sub(r"\d", "0", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", written)))
    return word, re.sub(r"(.)\1+", r"\1", shape), _readings(word, written.istitle())


def _readings(word: str, has_capital: bool) -> str:
    """A short word stands for itself, as most that hold a sentence together are short."""
    if has_capital and _is_name(word):
        return "name"
    listed = {form.tag for form in forms(word.rpartition("-")[2])}
    return " ".join(sorted(listed)) or (word if len(word) <= 5 else "?")


def _is_name(word: str) -> bool:
    """A common word that the dictionary knows only as an unused verb is a name: "Peter"."""
    is_unused = {form.tag for form in forms(word)} == {"VB"} and not wordnet.uses(word, VERB)
    return wordnet.is_mostly_a_name(word) or (is_unused and zipf(word) > _COMMON_ZIPF)


@lru_cache(maxsize=2**16)
def verb_share(word: str) -> float:
    """Return how often the word is a verb and not a noun, from 0 to 1."""
    as_verb, as_noun = (
        max(
            (1 + wordnet.uses(form.lemma, part) for form in forms(word) if form.part == part),
            default=0,
        )
        for part in (VERB, NOUN)
    )
    return as_verb / (as_verb + as_noun or 1)


@cache
def _model() -> tuple[dict[int, int], np.ndarray]:
    with np.load(WEIGHTS) as saved:
        return {key: row for row, key in enumerate(saved["keys"].tolist())}, saved["weights"]
