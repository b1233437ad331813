"""Whether an answer's words and sentences are easier or harder than its original's."""

from functools import lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from corpus_text.english import english_words
from quality.checks.facts.passage import SENTENCE_ENDS, Passage, passage
from readability.word_difficulty import word_difficulty

# On the scale of 0 to 1. A new word must be hard in itself, and harder than all that it replaced.
HARD_WORD = 0.2
HARDER_BY = 0.04


class Simplicity(NamedTuple):
    """`lengthened` is how many terms longer the longest sentence became: below 0 for a split.

    `eased` is the difficulty of the words taken out, less that of the words put in.
    `cut` is the logarithm of the original's length over the answer's.
    """

    harder_words: tuple[str, ...] = ()
    has_easier_word: bool = False
    lengthened: int = 0
    eased: float = 0.0
    cut: float = 0.0


def compare_simplicity(original: str, answer: str) -> Simplicity:
    before, after = passage(original), passage(answer)
    replaced, new = _own_words(before, after), _own_words(after, before)
    hardest = max(map(word_difficulty, replaced), default=0)
    difficulties = {
        word: word_difficulty(word) for word in new if len(word) > 1 and word in english_words()
    }
    limit = max(HARD_WORD, hardest + HARDER_BY)
    return Simplicity(
        tuple(word for word, difficulty in difficulties.items() if difficulty >= limit),
        len(difficulties) == len(new) and max(difficulties.values(), default=0) < hardest,
        _longest_sentence(after) - _longest_sentence(before),
        round(sum(map(word_difficulty, replaced)) - sum(map(word_difficulty, new)), 3),
        round(log(max(len(original), 1) / max(len(answer), 1)), 3),
    )


def _own_words(line: Passage, other: Passage) -> list[str]:
    own = line.content - other.content - {line[place].key for place in line.marked("unit")}
    return list({term.word: 0 for term in line.terms if term.key in own and term.word.isalpha()})


@lru_cache(maxsize=512)
def _longest_sentence(line: Passage) -> int:
    ends = [place for place in line.marked("break") if line.terms[place].word in SENTENCE_ENDS]
    return max(end - start for start, end in pairwise([-1, *ends, len(line.terms)]))
