"""Gathers possible substitutes, each with the evidence for it, as features for the ranker."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import sqrt

import numpy as np

from corpus_text.frequency import zipf
from corpus_text.words import STOP_WORDS, words
from readability.word_difficulty import word_difficulty
from simplify.words import wordnet
from simplify.words.forms import BASE_TAGS, Form, forms, inflect, lemmas
from simplify.words.masked_model import Predictions, predict
from simplify.words.neighbours import known_forms, likely_forms, neighbours
from simplify.words.offensive import is_offensive
from simplify.words.opposites import are_opposite
from simplify.words.phrases import find_phrases, plain_words
from simplify.words.tone import reverses_tone
from simplify.words.vectors import MEANING, USAGE, space

Features = dict[str, float]  # One that is missing counts as 0.

_UNLIKELY_READING = 0.25  # As a share of the likeliest reading's probability
_RAREST_ZIPF = 2.5
_NEAREST = 25
_LEAST_SIMILARITY = {USAGE: 0.33, MEANING: 0.5}  # Below this, neighbours only look alike.
_CONTEXT_CHARACTERS = 100
# Grammar words fit many slots, but only these can mean what a hard word means.
_MEANINGFUL_STOP_WORDS = frozenset(
    """
    about after again all also before below above did do does doing few had has have having just
    more most now once only other over own same so some then through too under very while
    """.split()  # noqa: SIM905
)
# These fit many slots too, and each would change a fact.
_NEGATIONS_AND_NUMBERS = frozenset(
    """
    never none nothing neither nobody without hardly zero one two three four five six seven eight
    nine ten
    """.split()  # noqa: SIM905
)
_BRITISH_SPELLING = re.compile(r"(?<=[iy])s(?=e|ing|ation)|(?<=o)u(?=r)|(?<=l)l(?=ed|ing)")


@dataclass(frozen=True)
class Target:
    """The words to replace."""

    sentence: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return " ".join(self.sentence[self.start : self.end].lower().split())

    def readings(self) -> dict[Form, float]:
        """Return the likely readings. Of two tags for one lemma, only the likelier is kept."""
        first, space, rest = self.text.partition(" ")
        found = likely_forms(first, neighbours(self.sentence, self.start, self.end))
        readings: dict[Form, float] = {}
        for form, probability in found.items():
            form = form._replace(lemma=form.lemma + space + rest)
            form = next((kept for kept in readings if kept[:2] == form[:2]), form)
            readings[form] = readings.get(form, 0) + probability
        floor = _UNLIKELY_READING * max(readings.values(), default=0)
        return {form: share for form, share in readings.items() if share >= floor}

    def context_words(self) -> list[str]:
        before = self.sentence[max(0, self.start - _CONTEXT_CHARACTERS) : self.start]
        after = self.sentence[self.end : self.end + _CONTEXT_CHARACTERS]
        return [word for word in words(f"{before} {after}") if word not in STOP_WORDS]

    def predictions(self) -> Predictions | None:
        return predict(self.sentence, self.start, self.end)


def candidate_features(
    target: Target,
    predictions: Predictions | None = None,
    extra: Mapping[str, float] | None = None,
) -> dict[str, Features]:
    """Return each candidate, inflected and in lower case, with its features.

    `extra` gives further candidates, already inflected, each with a confidence from 0 to 1.
    """
    readings = target.readings()
    found: dict[str, Features] = defaultdict(lambda: defaultdict(float))
    for text, feature, amount in (*_from_phrases(target, readings), *_from_wordnet(readings)):
        found[text][feature] += amount
    for text, confidence in (extra or {}).items():
        features = found[text.lower().strip()]
        features["extra"] = confidence  # For a ranker that is fitted with such candidates.
        features["listed"] = max(features["listed"], confidence)
    directions = _directions(target, readings)
    proposed = predictions.best_words() if predictions else []
    for name, least in _LEAST_SIMILARITY.items():
        if (name, "word") in directions:
            proposed += space(name).nearest(directions[name, "word"], _NEAREST, least)
    for word in proposed:
        if (inflected := _in_form(word, readings)) and not reverses_tone(target.text, word):
            found.setdefault(inflected, {})

    candidates = {}
    for text, evidence in found.items():
        if _is_usable(text, target.text, trusted="listed" in evidence):
            # The first evidence counts for most.
            features = {name: sqrt(amount) for name, amount in evidence.items()}
            features |= _word_features(text, target.text, readings)
            features |= _vector_features(text, directions)
            candidates[text] = features | (predictions.features(text) if predictions else {})
    return candidates


def _from_phrases(target: Target, readings: dict[Form, float]) -> Iterator[tuple[str, str, float]]:
    for match in find_phrases(target.text):
        if (match.start, match.end) == (0, len(target.text)) and not match.phrase.part:
            for rank, text in enumerate(match.replacements(None), 1):
                yield text, "listed", 1 / rank
    for form, probability in readings.items():
        wording = " ".join("a/an" if w in ("a", "an") else w for w in form.lemma.split())
        for rank, lemma in enumerate(plain_words(wording, form.part), 1):
            yield inflect(lemma, form.tag), "listed", probability / rank


def _from_wordnet(readings: dict[Form, float]) -> Iterator[tuple[str, str, float]]:
    for form, probability in readings.items():
        for number, share in wordnet.senses(form.lemma, form.part).items():
            for relation, related in _related_synsets(number):
                for lemma in wordnet.synset(related).words:
                    rare = zipf(lemma) < _RAREST_ZIPF
                    if rare or "-" in lemma or lemma == form.lemma:
                        continue
                    text = inflect(lemma, form.tag)
                    # The sense must be a usual one for both words.
                    own_share = wordnet.senses(lemma, form.part).get(related, 0)
                    yield text, relation, probability * share
                    yield text, f"mutual_{relation}", probability * share * own_share


def _related_synsets(number: int) -> Iterator[tuple[str, int]]:
    synset = wordnet.synset(number)
    yield "synonym", number
    for hypernym in synset.hypernyms:
        yield "hypernym", hypernym
    for similar in synset.similar:
        yield "head" if similar == synset.head else "similar", similar


def _directions(target: Target, readings: dict[Form, float]) -> dict[tuple[str, str], np.ndarray]:
    """Return the vectors with which candidates are compared, by space and by what they describe."""
    own = words(target.text)
    described = {
        "word": own + [form.lemma for form in readings if form.lemma != target.text][:1],
        "context": target.context_words(),
    }
    return {
        (name, subject): vector
        for name in (USAGE, MEANING)
        for subject, found in described.items()
        if (vector := space(name).centre(found)) is not None
    }


def _vector_features(text: str, directions: dict[tuple[str, str], np.ndarray]) -> Features:
    features = {}
    for (name, subject), vector in directions.items():
        similarity = space(name).similarity(text.partition(" ")[0], vector)
        if similarity is None:
            features[f"outside_{name}"] = 1.0
        elif name == MEANING and subject == "word" and (USAGE, "word") not in directions:
            features["meaning_of_rare_word"] = similarity  # It has to count for both spaces.
        else:
            features[f"{name}_of_{subject}"] = similarity
    return features


def _in_form(word: str, readings: dict[Form, float]) -> str | None:
    """Give a word the inflection of the target, or drop it if it cannot stand there."""
    own = known_forms(word)
    if not own or not readings:
        return word if own or word in STOP_WORDS else None
    if any(reading.tag == form.tag for form in readings for reading in own):
        return word
    if any(form.tag in ("JJ", "VBN", "VBG") for form in readings) and any(
        reading.tag in ("JJ", "VBN", "VBG") for reading in own
    ):
        return word  # Participles and adjectives stand in for each other.
    for form in readings:
        for reading in own:
            if reading.part == form.part:
                return inflect(reading.lemma, form.tag)
    return None


def _is_usable(text: str, original: str, trusted: bool) -> bool:
    if not text or not lemmas(text).isdisjoint(lemmas(original)):
        return False
    if not trusted and (
        len(text) < 2
        or text in _NEGATIONS_AND_NUMBERS
        or text == _BRITISH_SPELLING.sub(lambda found: "z" * (found[0] == "s"), original)
        or (text in STOP_WORDS and text not in _MEANINGFUL_STOP_WORDS)
        or not lemmas(original).isdisjoint(text.split())
    ):
        return False
    return not (are_opposite(original, text) or is_offensive(text))


def _word_features(text: str, original: str, readings: dict[Form, float]) -> Features:
    head = text.partition(" ")[0]
    frequency = zipf(text)
    return {
        "frequency": frequency,
        "frequency_squared": (frequency - 4.5) ** 2,
        "rarer": max(0, zipf(original) - frequency),
        "difficulty": word_difficulty(text),
        "harder": max(0, word_difficulty(text) - word_difficulty(original)),
        "length": len(head),
        "several_words": float(head != text),
        "stop_word": float(text in STOP_WORDS),
        "same_stem": float(text[:4] == original[:4]),
        "same_part": _share_as(head, {form.part for form in readings}),
    }


def _share_as(word: str, parts: set[str]) -> float:
    """Return how much of a word's use is as one of these parts of speech."""
    readings = {(form.lemma, form.part) for form in forms(word)} or {(word, p) for p in BASE_TAGS}
    uses = [(part, wordnet.uses(lemma, part) + 0.5) for lemma, part in sorted(readings)]
    return sum(count for part, count in uses if part in parts) / sum(count for _, count in uses)
