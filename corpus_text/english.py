"""Whether a word, a line or a text is English.

Names, addresses, codes and jargon belong to no language, so a line is foreign only if its
ordinary words say so. A line of one or two words seldom does, and then the text around it decides.
"""

import re
from collections import Counter
from collections.abc import Container, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

from corpus_text.errors import InputError
from corpus_text.forms import forms
from corpus_text.packed import find_value, table_sections
from corpus_text.words import SPELT, STOP_WORDS

FOREIGN_WORDS = Path(__file__).parent / "data/foreign_words.txt.gz"
NOT_ENGLISH = "not_english"
NOT_ENGLISH_MESSAGE = "{} is not English. Only English can be scored and simplified."
MAX_FOREIGN_SHARE = 0.7  # A notice in two languages is still read, by its English half.
LINES_SAMPLED = 500
JUDGED_CHARACTERS = 1000
LONGEST_PARTICLE = 3  # Names have words this short in lower case: "de la Cruz", "van der Berg".
MIN_UNKNOWN_WORDS = 8

# Most English lines have one of these and no other language does, so few lines need more work.
_PLAINLY_ENGLISH = re.compile(r" (?:the|and|your?|with|that|this|from|which|have|should) ")
_SPELT = re.compile(rf"(?<![\w@/.=&+]){SPELT}(?![\w@=]|\.\w)")  # No part of an address or code.
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u036f\u1e00-\u2bff\ufb00-\ufb06]")


@cache
def english_words() -> Container[str]:
    from spellchecker import SpellChecker  # Slow to load, and most documents never need it.

    return SpellChecker().word_frequency.dictionary


def is_foreign(line: str) -> bool:
    """Whether a line is in another language. Mashed keys are in none."""
    return (
        not _PLAINLY_ENGLISH.search(line)
        and sum(map(_doubts, line[:JUDGED_CHARACTERS].split())) > 1
        and _leaning(line) < 0
    )


def foreign_share(lines: Sequence[str]) -> float:
    """Return how much of a text is not English, of the lines whose language shows."""
    sizes: Counter[int] = Counter()
    for line in lines[:: 1 + len(lines) // LINES_SAMPLED]:
        sizes[_leaning(line) or -_is_unknown_language(line)] += len(line)
    # One foreign phrase must not outweigh a page of names and figures.
    return sizes[-1] / max(sizes[-1] + sizes[1] + sizes[0] / 10, 1)


def is_english(lines: Sequence[str]) -> bool:
    plain = accumulate(map(len, filter(_PLAINLY_ENGLISH.search, lines)), initial=0)
    enough = (1 - MAX_FOREIGN_SHARE) * sum(map(len, lines))
    is_plain = any(size >= enough for size in plain)
    return is_plain or foreign_share(lines) <= MAX_FOREIGN_SHARE


def require_english(lines: Sequence[str], name: str = "The text") -> None:
    if not is_english(lines):
        raise InputError(NOT_ENGLISH_MESSAGE.format(name))


def _leaning(line: str) -> int:
    """Return 1 for English, -1 for another language, and 0 if the line does not show."""
    if _PLAINLY_ENGLISH.search(line):
        return 1
    line = line[:JUDGED_CHARACTERS]
    if not line.isascii():
        other = len(_OTHER_SCRIPT.findall(line))
        if other > max(3, sum(map(str.isalpha, line)) / 2):
            return -1
    found = _words(line)
    ordinary = _ordinary(found)
    foreign = [word for word in ordinary if _languages(word)]
    english = sum(map(_is_english_word, map(str.lower, found)))
    if len(foreign) < 2 or len(foreign) <= english:
        return int(english > len(foreign))
    [(_, votes)] = Counter(code for w in foreign for code in _languages(w)).most_common(1)
    is_more_than_a_name = votes > LONGEST_PARTICLE or any(
        len(word) > LONGEST_PARTICLE and word in found and not _is_english_word(word)
        for word in ordinary
    )
    return -(is_more_than_a_name and votes > max(english, 1, len(ordinary) / 3))


@lru_cache(maxsize=2**15)
def _doubts(chunk: str) -> int:
    """Count what may be foreign between two spaces. Chunks recur, so this spares most lines."""
    foreign = sum(bool(_languages(word.lower())) for word in _words(chunk))
    return foreign + len(_OTHER_SCRIPT.findall(chunk))


def _words(line: str) -> list[str]:
    return [word for word in dict.fromkeys(_SPELT.findall(line)) if len(word) > 1]


def _ordinary(found: list[str]) -> list[str]:
    """Return the words that are not marked as names, in lower case."""
    is_shouted = len(found) >= MIN_UNKNOWN_WORDS and all(map(str.isupper, found))
    return [w.lower() for at, w in enumerate(found) if w.islower() or is_shouted or at == 0]


def _is_unknown_language(line: str) -> bool:
    """Whether a line has no English, but has the short words that a list of jargon lacks."""
    ordinary = _ordinary(_words(line[:JUDGED_CHARACTERS]))
    unknown = [word for word in ordinary if not _is_english_word(word)]
    short = {word for word in unknown if len(word) <= LONGEST_PARTICLE + 1}
    return len(unknown) >= max(MIN_UNKNOWN_WORDS, 0.8 * len(ordinary)) and len(short) >= 2


@lru_cache(maxsize=2**15)
def _is_english_word(word: str) -> bool:
    return (word in STOP_WORDS or bool(forms(word))) and not _languages(word)


@lru_cache(maxsize=2**15)
def _languages(word: str) -> list[str]:
    """Return the languages in which a word is common, and far commoner than in English."""
    return find_value(_foreign_words(), word).split()


@cache
def _foreign_words() -> list[str]:
    return table_sections(FOREIGN_WORDS)[0]
