"""Chooses the words of the default vocabulary list."""

from collections.abc import Iterator

from wordfreq import top_n_list, zipf_frequency

from corpus_text.forms import ADJECTIVE, ADVERB, NOUN, forms
from corpus_text.words import STOP_WORDS, word_set
from readability.lexicon import shipped_lexicon
from readability.word_difficulty import word_difficulty
from simplify.words import wordnet
from simplify.words.glossary import built_in_glossary
from simplify.words.offensive import is_offensive
from simplify.words.phrases import phrases

SIZE = 4000
CREDIT = """\
# Frequent and easy English words. Built by `corpus build_word_tables`. Licence: CC BY-SA 4.0.
# Frequencies are from wordfreq, by Robyn Speer. Levels are from the CEFR-J Wordlist 1.5, by Yukio
# Tono, and ratings from the Word Complexity Lexicon, by Mounica Maddela and Wei Xu.
"""
_FREQUENT_FORMS = 12_000
_KNOWN_TO_ALL_ZIPF = 4.8
# By the level at which a word is taught: A1, A2, B1 or none. Ratings are from 1 to 6, and those of
# three in four frequent words on the list are under 2.5.
_MOST_RATING = {1: 3.0, 2: 3.0, 3: 2.8, 7: 2.5}
# Grammar words and new words that the dictionaries lack, and real words of two letters.
_OTHER_WORDS = word_set(
    """
    although among anybody anyone anything beside despite else everybody everyone everything go
    oh ok onto ought per since somebody someone something toward towards tv unless upon whatever
    whenever wherever whether whichever whoever within without website
    """
)


def common_words() -> list[str]:
    # Frequent in print is not plain: "obtain" and "numerous" have everyday equivalents.
    formal = {
        phrase.wording
        for phrase in phrases()
        if phrase.safe_when and phrase.part and phrase.replacements[0] not in phrase.one_sense
    }
    formal -= {text for phrase in phrases() for text in phrase.replacements[:1]}
    headwords = [
        word
        for word in top_n_list("en", _FREQUENT_FORMS)
        if _is_headword(word)
        and (word not in formal or zipf_frequency(word, "en") >= _KNOWN_TO_ALL_ZIPF)
    ]
    return sorted({*sorted(headwords, key=word_difficulty)[:SIZE], *_rare_but_easy()})


def _rare_but_easy() -> Iterator[str]:
    """Print seldom has "stove" or "wax", but learners are taught them early or rate them simple.

    A word that has a plain equivalent or an explanation is left off, as one sense may be hard.
    """
    lexicon = shipped_lexicon()
    helped = {*built_in_glossary(), *(phrase.wording for phrase in phrases())}
    columns = (lexicon.columns[name] for name in ("cefr", "rating"))
    for word, cefr, rating in zip(lexicon.words, *columns, strict=True):
        if rating <= _MOST_RATING.get(round(cefr), 0) and word not in helped:
            is_inflected = any(form.lemma != word for form in forms(word))
            if _is_headword(word) and not is_inflected:
                yield word


def _is_headword(word: str) -> bool:
    if word in STOP_WORDS or word in _OTHER_WORDS:
        return True
    if len(word) < 3 or not word.isalpha() or is_offensive(word):
        return False
    if readings := forms(word):
        return any(form.lemma == word for form in readings)
    in_use = any(wordnet.uses(word, part) for part in (NOUN, ADJECTIVE, ADVERB))
    return in_use and not wordnet.is_mostly_a_name(word)
