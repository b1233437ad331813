"""Chooses the words of the default vocabulary list."""

from collections.abc import Iterator

from wordfreq import top_n_list, zipf_frequency

from corpus_text.forms import ADJECTIVE, ADVERB, NOUN, VERB, forms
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
_KNOWN_TO_ALL_ZIPF, _IN_USE_ZIPF = 4.8, 2.5
_SUFFIXES = (
    *(("er", old, NOUN, VERB) for old in ("", "e")),
    *((new, old, ADVERB, ADJECTIVE) for new, old in (("ly", ""), ("ily", "y"), ("bly", "ble"))),
    *((new, old, NOUN, ADJECTIVE) for new, old in (("ness", ""), ("iness", "y"))),
)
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
    frequent = set(sorted(headwords, key=word_difficulty)[:SIZE])
    return sorted(frequent.union(_rare_but_easy(frequent)))


def _rare_but_easy(frequent: set[str]) -> Iterator[str]:
    """Print seldom has "wax" or "renter", but learners know the first and can work out the second.

    A word that has a plain equivalent or an explanation is left off, as one sense may be hard.
    """
    lexicon = shipped_lexicon()
    helped = {*built_in_glossary(), *(phrase.wording for phrase in phrases())}
    columns = (lexicon.columns[name] for name in ("cefr", "rating", "zipf"))
    for word, cefr, rating, zipf in zip(lexicon.words, *columns, strict=True):
        is_rated_easy = rating <= _MOST_RATING.get(round(cefr), 0)
        is_easy = is_rated_easy or (zipf > _IN_USE_ZIPF and _is_made_from(word, frequent))
        is_inflected = is_easy and any(form.lemma != word for form in forms(word))
        if is_easy and not is_inflected and word not in helped and _is_headword(word):
            yield word


def _is_made_from(word: str, known: set[str]) -> bool:
    """A word with many senses, such as "receiver", has some that its stem does not give away."""
    for ending, stem_ending, part, stem_part in _SUFFIXES:
        stem = word.removesuffix(ending) + stem_ending
        if word.endswith(ending) and stem in known:
            is_usual = wordnet.uses(stem, stem_part) > wordnet.uses(stem, NOUN)
            if is_usual and 0 < len(wordnet.senses(word, part)) <= 2:
                return True
    return False


def _is_headword(word: str) -> bool:
    if word in STOP_WORDS or word in _OTHER_WORDS:
        return True
    if len(word) < 3 or not word.isalpha() or is_offensive(word):
        return False
    if readings := forms(word):
        return any(form.lemma == word for form in readings)
    in_use = any(wordnet.uses(word, part) for part in (NOUN, ADJECTIVE, ADVERB))
    return in_use and not wordnet.is_mostly_a_name(word)
