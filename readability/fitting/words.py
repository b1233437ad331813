"""Builds the lexicon: each word's class, its frequencies and two fitted ratings."""

import re
from collections.abc import Mapping, Sequence
from math import log10

import lemminflect
import numpy as np
import textstat
import wordfreq
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler
from spellchecker import SpellChecker

from readability import constructions
from readability.fitting.data_sets import Rated
from readability.lexicon import NUMBER, UNKNOWN, Lexicon

VOCABULARY_SIZE = 100_000
UNTAUGHT = 7  # The CEFR level of a word that no list has.

_WORD = re.compile(r"[^\W\d_]+(?:'(?:t|m|d|re|ve|ll))?")
_NOMINALISATION = re.compile(r".{3}(?:[ts]ion|ment|ness|ity|itie|[ae]nce|ism)s?$")
_OPEN_TAGS = "nvuyegjrzx"


def common_words(size: int = VOCABULARY_SIZE) -> list[str]:
    return [word for word in wordfreq.top_n_list("en", size) if _WORD.fullmatch(word)]


def _word_class(word: str, lemmas: Mapping[str, Sequence[str]]) -> str:
    if word in constructions.CLOSED_TAGS:
        return constructions.CLOSED_TAGS[word]
    if word == NUMBER:
        return constructions.NUMERAL
    for lemma in lemmas.get("VERB", ()):
        forms = lemminflect.getAllInflections(lemma, "VERB")
        # The dictionary lists a participle only where it differs from the past tense.
        if word in forms.get("VBN", forms.get("VBD", ())):
            return constructions.PARTICIPLE
        if word in forms.get("VBD", ()):
            return constructions.PAST
        if word in forms.get("VBG", ()):
            return constructions.GERUND
    if "NOUN" in lemmas and _NOMINALISATION.search(word):
        return constructions.NOMINALISATION
    if "ADJ" in lemmas:
        return constructions.ADJECTIVE
    if "VERB" in lemmas:
        return constructions.NOUN_OR_VERB if "NOUN" in lemmas else constructions.VERB
    if "ADV" in lemmas:
        return constructions.ADVERB
    return constructions.NOUN if "NOUN" in lemmas else constructions.OTHER


def _regress(
    numbers: np.ndarray, letters: sparse.csr_matrix, rows: np.ndarray, targets: np.ndarray
) -> np.ndarray:
    """Fit on some rows and predict all: the mean of boosted trees and a ridge with spelling."""
    trees = HistGradientBoostingRegressor(
        max_iter=150, learning_rate=0.05, max_depth=4, min_samples_leaf=40, early_stopping=False
    ).fit(numbers[rows], targets)
    both = sparse.hstack([StandardScaler().fit_transform(numbers), letters], format="csr")
    ridge = Ridge(alpha=4).fit(both[rows], targets)
    return (trees.predict(numbers) + ridge.predict(both)) / 2


def fit_lexicon(
    vocabulary: Sequence[str],
    cefr_words: Mapping[str, int],
    ratings: Mapping[str, float],
    complexities: Sequence[Rated],
) -> Lexicon:
    words = list(dict.fromkeys([UNKNOWN, NUMBER, *constructions.CLOSED_TAGS, *vocabulary]))
    subtitles = SpellChecker().word_frequency
    per_billion = 1e9 / subtitles.total_words
    tags, described = [], []
    for word in words:
        lemmas = lemminflect.getAllLemmas(word)
        family = {word, *(lemma for group in lemmas.values() for lemma in group)}
        tags.append(_word_class(word, lemmas))
        described.append(
            (
                wordfreq.zipf_frequency(word, "en") * (word != UNKNOWN),
                log10(1 + subtitles[word] * per_billion),
                textstat.syllable_count(word),
                min(cefr_words.get(member, UNTAUGHT) for member in family),
                max(wordfreq.zipf_frequency(member, "en") for member in family) * (word != UNKNOWN),
                log10(1 + max(subtitles[member] for member in family) * per_billion),
                len(word),
                sum(letter in "aeiouy" for letter in word) / len(word),
                any(not textstat.is_difficult_word(member, 0) for member in family),
                *(tags[-1] == tag for tag in _OPEN_TAGS),
            )
        )
    numbers = np.array(described)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), min_df=10).fit_transform(
        words
    )
    columns = dict(zip(("zipf", "spoken_zipf", "syllables", "cefr"), numbers.T, strict=False))
    lexicon = Lexicon(words, np.frombuffer("".join(tags).encode(), np.uint8), columns)

    rated = lexicon.rows(list(ratings))
    given = np.array(list(ratings.values()))[rated > 0]
    rated = rated[rated > 0]
    columns["rating"] = _regress(numbers, letters, rated, given)
    columns["rating"][rated] = (columns["rating"][rated] + given) / 2
    columns["difficulty"] = _regress(
        np.column_stack([numbers, columns["rating"]]),
        letters,
        lexicon.rows([word for word, _ in complexities]),
        np.array([complexity for _, complexity in complexities]),
    )
    return lexicon
