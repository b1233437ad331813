"""Gathers possible substitutes, each with the evidence for it, as features for the ranker."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

from corpus_text.forms import Form, inflect, lemmas
from corpus_text.qualifiers import NEGATIONS
from corpus_text.words import STOP_WORDS, word_set, words
from simplify.words import wordnet
from simplify.words.features import Features, frequency, vector_features, word_features
from simplify.words.masked_model import Predictions, predict
from simplify.words.neighbours import known_forms, likely_forms, neighbours
from simplify.words.offensive import is_offensive
from simplify.words.opposites import are_opposite
from simplify.words.phrases import Phrase, entry_for, find_phrases
from simplify.words.spelling import american
from simplify.words.tone import reverses_tone
from simplify.words.vectors import MEANING, USAGE, space
from simplify.words.vetting import Swap

Evidence = tuple[str, str, float]  # A candidate, a feature of it, and how much to add to that.

_UNLIKELY_READING = 0.25  # As a share of the likeliest reading's probability
_RAREST_ZIPF = 2.5
_NEAREST = 25
_LEAST_SIMILARITY = {USAGE: 0.33, MEANING: 0.5}  # Below this, neighbours only look alike.
_CONTEXT_CHARACTERS = 100
# Grammar words fit many slots, but only these can mean what a hard word means.
_MEANINGFUL_STOP_WORDS = word_set(
    """
    about after again all also before below above did do does doing few had has have having just
    more most now once only other over own same so some then through too under very while
    """
)
# These fit many slots too, and each would change a fact.
_NEGATIONS_AND_NUMBERS = (NEGATIONS - {"no longer"}) | word_set(
    "without hardly zero one two three four five six seven eight nine ten"
)
_PERSONS = re.compile(r"\bpersons\b")  # The dictionary's plural is itself a formal word.
_PARTICIPLES = frozenset({"VBN", "VBG"})


@dataclass(frozen=True)
class Target:
    """The words to replace."""

    sentence: str
    start: int
    end: int

    @cached_property
    def text(self) -> str:
        return " ".join(self.sentence[self.start : self.end].lower().split())

    def forms(self) -> dict[Form, float]:
        """Return the likely readings, with every tag that each may have."""
        return _likely(self._all_forms)

    def readings(self) -> dict[Form, float]:
        """Return the likely readings. Of two tags for one lemma, only the likelier is kept."""
        readings: dict[Form, float] = {}
        for form, probability in self._all_forms.items():
            same = (kept for kept in readings if (kept.lemma, kept.part) == (form.lemma, form.part))
            form = next(same, form)
            readings[form] = readings.get(form, 0) + probability
        return _likely(readings)

    @cached_property
    def _all_forms(self) -> dict[Form, float]:
        first, space, rest = self.text.partition(" ")
        found = likely_forms(first, neighbours(self.sentence, self.start, self.end))
        return {form._replace(lemma=form.lemma + space + rest): p for form, p in found.items()}

    def swap(self, text: str) -> Swap:
        return Swap(self.sentence, self.start, self.end, text)

    def context_words(self) -> list[str]:
        before = self.sentence[max(0, self.start - _CONTEXT_CHARACTERS) : self.start]
        after = self.sentence[self.end : self.end + _CONTEXT_CHARACTERS]
        return [word for word in words(f"{before} {after}") if word not in STOP_WORDS]

    def predictions(self) -> Predictions | None:
        return predict(self.sentence, self.start, self.end)


def _likely(readings: dict[Form, float]) -> dict[Form, float]:
    floor = _UNLIKELY_READING * max(readings.values(), default=0)
    return {form: share for form, share in readings.items() if share >= floor}


class Listed(NamedTuple):
    """A word that the plain-language list gives for a target, inflected to match."""

    text: str
    rank: int  # From 1
    is_one_sense: bool
    part: str | None
    reading: float  # The probability that the target has this part of speech and inflection.

    @property
    def weight(self) -> float:
        return self.reading / self.rank


def listed_words(target: Target, readings: dict[Form, float]) -> Iterator[Listed]:
    entries: list[tuple[Phrase, str | None, float]] = [
        (match.phrase, None, 1.0)
        for match in find_phrases(target.text)
        if (match.start, match.end) == (0, len(target.text)) and not match.phrase.part
    ]
    for form, probability in readings.items():
        wording = " ".join("a/an" if w in ("a", "an") else w for w in form.lemma.split())
        if found := entry_for(wording, form.part):
            entries.append((found, form.tag, probability))
    for entry, tag, probability in entries:
        for rank, lemma in enumerate(entry.replacements, 1):
            if text := _inflected(lemma, tag) if tag else lemma:
                yield Listed(text, rank, lemma in entry.one_sense, entry.part, probability)


def _inflected(lemma: str, tag: str) -> str | None:
    """Return "husbands or wives" or "people who apply", but nothing that nobody writes."""
    last = lemma.split()[-1]
    is_plural = any(form.tag == "NNS" and form.lemma != last for form in known_forms(last))
    if tag == "NNS" and is_plural and " who " not in lemma:
        return lemma
    text = " or ".join(inflect(option, tag) for option in lemma.split(" or "))
    is_written = all(frequency(word) >= _RAREST_ZIPF for word in text.split())
    return _PERSONS.sub("people", text) if is_written else None


def candidate_features(
    target: Target,
    predictions: Predictions | None = None,
    extra: Mapping[str, float] | None = None,
) -> dict[str, Features]:
    """Return each candidate, inflected and in lower case, with its features.

    `extra` gives further candidates, already inflected, each with a confidence from 0 to 1.
    """
    readings = target.readings()
    own_words = _own_words(target, readings)
    found: dict[str, Features] = defaultdict(lambda: defaultdict(float))
    for text, feature, amount in _from_phrases(target, readings):
        found[text][feature] += amount
    for form, probability in readings.items():
        for text, feature, amount in _from_wordnet(form):
            found[text][feature] += probability * amount
    for text, confidence in (extra or {}).items():
        features = found[text.lower().strip()]
        features["extra"] = confidence  # For a ranker that is fitted with such candidates.
        features["listed"] = max(features["listed"], confidence)
    for word in (*(predictions.best_words() if predictions else ()), *_nearest_words(own_words)):
        if (inflected := _in_form(word, readings)) and not reverses_tone(target.text, word):
            found.setdefault(inflected, {})

    parts = frozenset(form.part for form in readings)
    candidates = {}
    for text, evidence in found.items():
        if _is_usable(text, target.text, trusted="listed" in evidence):
            # The first evidence counts for most.
            features = {name: sqrt(amount) for name, amount in evidence.items()}
            features |= word_features(text, target.text, parts)
            candidates[text] = features | (predictions.features(text) if predictions else {})
    for text, features in vector_features(candidates, own_words, target.context_words()).items():
        candidates[text] |= features
    return candidates


def _own_words(target: Target, readings: dict[Form, float]) -> tuple[str, ...]:
    """Return the words whose vectors stand for the target: its own, and its likeliest lemma."""
    other_lemmas = [form.lemma for form in readings if form.lemma != target.text]
    return (*words(target.text), *other_lemmas[:1])


def _from_phrases(target: Target, readings: dict[Form, float]) -> Iterator[Evidence]:
    likeliest = max(readings.values(), default=0)
    for word in listed_words(target, readings):
        yield word.text, "listed", word.weight
        if word.reading >= likeliest:
            yield word.text, "listed_for_likeliest", 1 / word.rank


@lru_cache(maxsize=5000)
def _from_wordnet(form: Form) -> tuple[Evidence, ...]:
    evidence = []
    for number, share in wordnet.senses(form.lemma, form.part).items():
        for relation, related in _related_synsets(number):
            for lemma in wordnet.synset(related).words:
                if "-" in lemma or lemma == form.lemma or frequency(lemma) < _RAREST_ZIPF:
                    continue
                text = inflect(lemma, form.tag)
                # The sense must be a usual one for both words.
                own_share = wordnet.senses(lemma, form.part).get(related, 0)
                evidence.append((text, relation, share))
                evidence.append((text, f"mutual_{relation}", share * own_share))
    return tuple(evidence)


def _related_synsets(number: int) -> Iterator[tuple[str, int]]:
    synset = wordnet.synset(number)
    yield "synonym", number
    for hypernym in synset.hypernyms:
        yield "hypernym", hypernym
    for similar in synset.similar:
        yield "head" if similar == synset.head else "similar", similar


@lru_cache(maxsize=5000)
def _nearest_words(own_words: tuple[str, ...]) -> tuple[str, ...]:
    nearest = []
    for name, least in _LEAST_SIMILARITY.items():
        if (direction := space(name).centre(own_words)) is not None:
            nearest += space(name).nearest(direction, _NEAREST, least)
    return tuple(nearest)


def _in_form(word: str, readings: dict[Form, float]) -> str | None:
    """Give a word the inflection of the target, or drop it if it cannot stand there."""
    own = known_forms(word)
    if not own or not readings:
        return word if own or word in STOP_WORDS else None
    wanted, tags = {form.tag for form in readings}, {form.tag for form in own}
    # An adjective and a participle stand in for each other, but "-ed" and "-ing" do not.
    if "JJ" in wanted:
        wanted |= _PARTICIPLES
    elif wanted & _PARTICIPLES:
        wanted.add("JJ")
    if wanted & tags:
        return word
    for form in readings:
        for reading in own:
            if reading.part == form.part:
                return inflect(reading.lemma, form.tag)
    return None


@lru_cache(maxsize=100_000)
def _is_usable(text: str, original: str, trusted: bool) -> bool:
    if not text or not lemmas(text).isdisjoint(lemmas(original)):
        return False
    if not trusted and (
        len(text) < 2
        or text in _NEGATIONS_AND_NUMBERS
        or american(text) == american(original)
        or (text in STOP_WORDS and text not in _MEANINGFUL_STOP_WORDS)
        or not lemmas(original).isdisjoint(text.split())
    ):
        return False
    return not (are_opposite(original, text) or is_offensive(text))
