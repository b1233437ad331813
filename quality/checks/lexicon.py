"""Which words exist, and which are forms of one word."""

from functools import cache, lru_cache

from spellchecker import SpellChecker
from Stemmer import Stemmer

# Forms that a stemmer cannot bring together, each after its base.
_IRREGULAR = """
    bear borne, begin began begun, break broke broken, bring brought, build built, buy bought,
    child children, choose chose chosen, come came, drive drove driven, eat ate eaten, find found,
    get got, give gave given, go went gone, hold held, keep kept, know knew known, lend lent,
    lose lost, make made, meet met, pay paid payment payments, repay repaid, say said, see saw seen,
    sell sold, send sent, show shown, spend spent, steal stole stolen, take took taken,
    teach taught, tell told, wear wore worn, withdraw withdrawn, write wrote written
"""
BASE_FORMS = {
    form: base for base, *forms in map(str.split, _IRREGULAR.split(",")) for form in forms
}


@cache
def dictionary() -> frozenset[str]:
    """Return pyspellchecker's English words, in lower case."""
    return frozenset(SpellChecker().word_frequency.dictionary)


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """Return the Snowball stem of a lower-case word."""
    # A stemmer has state and may not be shared between threads. Making one is cheap.
    return Stemmer("english", 0).stemWord(BASE_FORMS.get(word, word))
