"""Chooses the words of the default vocabulary list."""

from wordfreq import top_n_list, zipf_frequency

from corpus_text.forms import ADJECTIVE, ADVERB, NOUN, forms
from corpus_text.words import STOP_WORDS, word_set
from readability.word_difficulty import word_difficulty
from simplify.words import wordnet
from simplify.words.offensive import is_offensive
from simplify.words.phrases import phrases

SIZE = 4000
CREDIT = """\
# The easiest of the most frequent English words. Built by `corpus build_word_tables`.
# Frequencies are from wordfreq, by Robyn Speer. Licence of this list: CC BY-SA 4.0.
"""
_FREQUENT_FORMS = 12_000
_KNOWN_TO_ALL_ZIPF = 4.8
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
    return sorted(sorted(headwords, key=word_difficulty)[:SIZE])


def _is_headword(word: str) -> bool:
    if word in STOP_WORDS or word in _OTHER_WORDS:
        return True
    if len(word) < 3 or not word.isalpha() or is_offensive(word):
        return False
    if readings := forms(word):
        return any(form.lemma == word for form in readings)
    in_use = any(wordnet.uses(word, part) for part in (NOUN, ADJECTIVE, ADVERB))
    return in_use and not wordnet.is_mostly_a_name(word)
