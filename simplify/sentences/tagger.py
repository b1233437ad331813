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
from corpus_text.words import COMPOUND
from simplify.sentences.wording import masked
from simplify.words import wordnet

WEIGHTS = Path(__file__).with_name("tagger.npz")
TAGS = "nspr0dojacitkwmzvybegu"
MARKS = ",;:-"
_CLITIC = r"['’] ?(?:ll|re|ve|d|m|s)\b"
# The verb of "we'll" is a word of its own. Some corpora put spaces around an apostrophe.
_TOKEN = re.compile(
    rf"\b(?i:i|we|you|he|she|it|they|there|that)(?= ?{_CLITIC})|{_CLITIC}"
    rf"|[$£€§]?{COMPOUND}(?: ’ (?:s|t|ll|re|ve|d)\b|(?<=s)['’](?= )|%)?|[,;:&]|[–—]|(?<= )--?(?= )"
)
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


@lru_cache(maxsize=2000)
def tagged(text: str) -> tuple[Word, ...]:
    """Words in brackets are left out, and a quotation is one word."""
    (rows, weights), own, tags = _model(), tokens(text), ""
    for token in own:
        if token.text in MARKS:
            tags += token.text
        else:
            known = [rows[key] for key in features(own, tags) if key in rows]
            tags += TAGS[weights[known].sum(axis=0).argmax()]
    return tuple(Word(t.text, tag, t.start, t.end) for t, tag in zip(own, tags, strict=True))


def tokens(text: str) -> list[Token]:
    return [
        Token(word, _shape(found[0]), _readings(word, found[0].istitle()), *found.span())
        for found in _TOKEN.finditer(masked(text))
        for word in [_plain(found[0])]
    ]


def features(own: Sequence[Token], tags: str) -> list[int]:
    """Describe the first token that has no tag yet."""
    return [crc32(f"{at} {name}".encode()) for at, name in enumerate(_features(own, tags))]


def _features(own: Sequence[Token], tags: str) -> Iterator[str]:
    at, edge = len(tags), Token("", "", "", 0, 0)
    far, before, this, after, later = (
        own[place] if 0 <= place < len(own) else edge for place in range(at - 2, at + 3)
    )
    word, may_be, last = this.text, this.readings, tags[-1:]
    governor = tags.rstrip("a")[-1:]
    verbs = re.sub("[^mzvybegtukw]", "", tags)
    clause = re.sub("[^mzvykw;]", "", tags)
    helper = next((own[p].text for p in reversed(range(at)) if tags[p] in "mzvybegtu"), "")
    ahead = (token.text for token in own[at + 1 : at + 7] if _is_helper(token))
    yield from (word, word[-2:], word[-3:], word[-4:], may_be, this.shape + last, tags[-3:])
    yield from (far.text, before.text, after.text, later.text, after.readings, after.text[-3:])
    yield from (f"{before.text} {word}", f"{word} {after.text}", f"{word} {governor}")
    yield from (f"{word} {after.readings}", f"{word} {after.readings[:3]} {later.readings}")
    yield from (f"{may_be} {tags[-2:]}", f"{may_be} {before.text}", f"{may_be} {after.text}")
    yield from (f"{may_be} {governor} {after.readings}", f"{this.shape} {after.shape} {at == 0}")
    yield from (f"{may_be} {governor} {verbs[-2:]}", f"{may_be} {governor} {clause[-2:]}")
    yield from (f"{may_be} {governor} {helper}", f"{may_be} {last} {next(ahead, '')}")
    yield from (f"{this.shape} {may_be} {at == 0}", f"{before.shape} {this.shape} {after.shape}")
    yield from (f"{verb_share(word):.1f} {may_be} {near}" for near in (governor, after.readings))
    yield f"{this.shape} {at == 0} {after.text}"
    yield from (f"{word == 'to'} {near}" for near in (helper, tags[-4:], verbs[-3:]))
    yield f"{word} {any(map(_is_helper, own[at + 1 : at + 7]))} {bool(clause)}"


def _is_helper(token: Token) -> bool:
    return bool(
        re.fullmatch(r"is|are|was|were|ha[sd]|have|will|can|may|must|sh\w+l[dl]?", token.text)
    )


def _plain(word: str) -> str:
    word = word.lower().replace(" ", "").replace("’", "'")
    return "-" if _DASH.fullmatch(word) else re.sub(r"^x{3,}$", '"', word)


def _shape(word: str) -> str:
    return re.sub(
        r"(.)\1+", r"\1", re.sub(r"\d", "0", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", word)))
    )


@lru_cache(maxsize=2**16)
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
