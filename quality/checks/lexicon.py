"""The class of a word, and which words are forms of one."""

from functools import lru_cache

from Stemmer import Stemmer

from corpus_text.english import english_words
from readability.constructions import Tag
from readability.lexicon import shipped_lexicon

# Forms that a stemmer cannot bring together, each after its base.
_IRREGULAR = """
    bear borne, begin began begun, break broke broken, bring brought, build built, buy bought,
    child children, choose chose chosen, come came, drive drove driven, eat ate eaten, find found,
    get got, give gave given, go went gone, hold held, keep kept, know knew known, lend lent,
    lose lost, make made, meet met, pay paid payment payments, repay repaid, say said, see saw seen,
    sell sold, send sent, show shown, spend spent, steal stole stolen, take took taken,
    teach taught, tell told, wear wore worn, withdraw withdrawn, write wrote written
"""
PROGRAMMES = {"medicare", "medicaid"}  # Names that the lexicon lists as common nouns.
BASE_FORMS = {
    form: base for base, *forms in map(str.split, _IRREGULAR.split(",")) for form in forms
}


def word_class(word: str) -> str:
    """Return a lower-case word's `Tag`."""
    lexicon = shipped_lexicon()
    return chr(lexicon.tags[lexicon.index.get(word, 0)])


@lru_cache(maxsize=2**16)
def is_base_verb(word: str) -> bool:
    """Whether a word can open an order: "pay", but not "pays" or "paid"."""
    is_inflected = word.endswith("s") and not word.endswith("ss")
    return word_class(word) in (Tag.VERB, Tag.NOUN_OR_VERB) and not is_inflected


@lru_cache(maxsize=2**16)
def is_proper(word: str) -> bool:
    """Whether a word is a name even where a capital proves nothing, as at a sentence's start."""
    if word in PROGRAMMES:
        return True
    if word.endswith(("tion", "tions", "ment", "ments", "ness", "ity", "able", "ship")):
        return False
    is_short_or_derived = len(word) < 4 or word.endswith(("ed", "ing", "ly", "s"))
    return word_class(word) == Tag.UNLISTED and not (
        is_short_or_derived and word in english_words()
    )


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """Return the Snowball stem of a lower-case word."""
    # A stemmer has state and may not be shared between threads. Making one is cheap.
    return Stemmer("english", 0).stemWord(BASE_FORMS.get(word, word))
