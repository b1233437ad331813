"""Builds the lexicon: each word's class, its frequencies and two fitted ratings."""

import re
from collections.abc import Mapping, Sequence
from math import log10
from typing import NamedTuple

import numpy as np
import wordfreq
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler
from spellchecker import SpellChecker

from corpus_text.forms import forms
from corpus_text.word_classes import CLOSED_TAGS, Tag, word_class
from corpus_text.words import SPELT
from readability.fitting.data_sets import Rated
from readability.lexicon import NUMBER, UNKNOWN, Lexicon, pack_columns
from readability.syllables import look_up

VOCABULARY_SIZE = 100_000
RAREST_SHARE = 0.05  # An unknown word is described as the mean of these.
UNTAUGHT = 7  # The CEFR level of a word that no list has.


class Vocabulary(NamedTuple):
    """Words and what dictionaries say of them."""

    words: list[str]
    tags: list[Tag]
    facts: dict[str, np.ndarray]
    spellings: sparse.csr_matrix

    def rows(self, words: Sequence[str]) -> np.ndarray:
        index = {word: row for row, word in enumerate(self.words)}
        return np.array([index.get(word, 0) for word in words])


def common_words(size: int = VOCABULARY_SIZE) -> list[str]:
    common = wordfreq.top_n_list("en", size)
    return [word for word in common if re.fullmatch(SPELT, word) and not word.endswith("'s")]


def spelling_features(words: Sequence[str]) -> sparse.csr_matrix:
    """Describe words by their runs of letters, so that one word's weight informs its relatives."""
    return TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), min_df=10).fit_transform(words)


def describe_words(common: Sequence[str], cefr_words: Mapping[str, int]) -> Vocabulary:
    """Look up each word. They come most frequent first."""
    words = list(dict.fromkeys([NUMBER, *CLOSED_TAGS, *common]))
    subtitles = SpellChecker().word_frequency
    per_billion = 1e9 / subtitles.total_words
    tags, rows = [], []
    for word in words:
        family = {word, *(form.lemma for form in forms(word))}
        tags.append(word_class(word))
        rows.append(
            {
                "zipf": wordfreq.zipf_frequency(word, "en"),
                "family_zipf": max(wordfreq.zipf_frequency(member, "en") for member in family),
                "spoken_zipf": log10(1 + subtitles[word] * per_billion),
                "family_spoken": log10(1 + max(map(subtitles.__getitem__, family)) * per_billion),
                "cefr": min(cefr_words.get(member, UNTAUGHT) for member in family),
                "easy": any(not look_up(member).is_unfamiliar for member in family),
                "syllables": look_up(word).syllables,
                "letters": len(word),
                "vowel_share": sum(letter in "aeiouy" for letter in word) / len(word),
            }
        )
    facts = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    facts |= {tag.name: np.array(tags) == tag for tag in Tag if tag not in CLOSED_TAGS.values()}
    rarest = int(RAREST_SHARE * len(words))
    facts = {name: np.r_[column[-rarest:].mean(), column] for name, column in facts.items()}
    words = [UNKNOWN, *words]
    return Vocabulary(words, [Tag.UNLISTED, *tags], facts, spelling_features(words))


def _regress(vocabulary: Vocabulary, examples: Sequence[Rated]) -> np.ndarray:
    """Predict every word: the mean of boosted trees and of a ridge that also sees spelling."""
    rows = vocabulary.rows([word for word, _ in examples])
    targets = np.array([rating for _, rating in examples])
    facts = np.column_stack(list(vocabulary.facts.values()))
    trees = HistGradientBoostingRegressor(
        max_iter=150, learning_rate=0.05, max_depth=4, min_samples_leaf=40, early_stopping=False
    ).fit(facts[rows], targets)
    both = sparse.hstack([StandardScaler().fit_transform(facts), vocabulary.spellings], "csr")
    ridge = Ridge(alpha=4).fit(both[rows], targets)
    return (trees.predict(facts) + ridge.predict(both)) / 2


def add_ratings(vocabulary: Vocabulary, ratings: Sequence[Rated]) -> Vocabulary:
    """Extend people's ratings to every word. A rated word gets the mean of theirs and ours."""
    rating = _regress(vocabulary, ratings)
    rows = vocabulary.rows([word for word, _ in ratings])
    given = np.array([value for _, value in ratings])[rows > 0]
    rating[rows[rows > 0]] = (rating[rows[rows > 0]] + given) / 2
    return vocabulary._replace(facts=vocabulary.facts | {"rating": rating})


def fit_lexicon(vocabulary: Vocabulary, complexities: Sequence[Rated]) -> Lexicon:
    columns = vocabulary.facts | {"difficulty": _regress(vocabulary, complexities)}
    tags = np.frombuffer("".join(vocabulary.tags).encode(), np.uint8)
    return Lexicon(vocabulary.words, tags, pack_columns(columns))
