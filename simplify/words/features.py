"""What the ranker is told about a candidate, beside where it came from."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from corpus_text.forms import BASE_TAGS, forms
from corpus_text.frequency import zipf
from corpus_text.words import STOP_WORDS
from readability.word_difficulty import word_difficulty
from simplify.words import wordnet
from simplify.words.vectors import MEANING, USAGE, space

Features = dict[str, float]  # One that is missing counts as 0.

_MIDDLE_ZIPF = 4.5
_STEM_LETTERS = 4

frequency = lru_cache(maxsize=100_000)(zipf)


def word_features(text: str, original: str, parts: frozenset[str]) -> Features:
    """Describe a candidate out of context. `parts` are the original's likely parts of speech."""
    head = _head(text)
    own_frequency, own_difficulty = frequency(text), word_difficulty(text)
    return {
        "frequency": own_frequency,
        "frequency_squared": (own_frequency - _MIDDLE_ZIPF) ** 2,
        "rarer": max(0, frequency(original) - own_frequency),
        "difficulty": own_difficulty,
        "harder": max(0, own_difficulty - word_difficulty(original)),
        "length": len(head),
        "several_words": float(head != text),
        "stop_word": float(text in STOP_WORDS),
        "same_stem": float(text[:_STEM_LETTERS] == original[:_STEM_LETTERS]),
        "same_part": _share_as(head, parts),
    }


def vector_features(
    texts: Collection[str], own_words: Sequence[str], context_words: Sequence[str]
) -> dict[str, Features]:
    """Compare each candidate with the original and with its context, in both spaces."""
    heads = {text: _head(text) for text in texts}
    # A rare word has no vector of usage, so its meaning has to count for both.
    is_rare = space(USAGE).centre(own_words) is None
    comparisons = [
        ("usage_of_word", USAGE, own_words),
        ("usage_of_context", USAGE, context_words),
        ("meaning_of_rare_word" if is_rare else "meaning_of_word", MEANING, own_words),
        ("meaning_of_context", MEANING, context_words),
    ]
    features: dict[str, Features] = {text: {} for text in texts}
    for feature, name, compared in comparisons:
        if (direction := space(name).centre(compared)) is None:
            continue
        similarities = space(name).similarities(heads.values(), direction)
        for text, head in heads.items():
            if head in similarities:
                features[text][feature] = similarities[head]
            else:
                features[text][f"outside_{name}"] = 1.0
    return features


def _head(text: str) -> str:
    return text.partition(" ")[0]


@lru_cache(maxsize=100_000)
def _share_as(word: str, parts: frozenset[str]) -> float:
    """Return how much of a word's use is as one of these parts of speech."""
    readings = {(form.lemma, form.part) for form in forms(word)} or {(word, p) for p in BASE_TAGS}
    uses = [(part, wordnet.uses(lemma, part) + 0.5) for lemma, part in sorted(readings)]
    return sum(count for part, count in uses if part in parts) / sum(count for _, count in uses)
