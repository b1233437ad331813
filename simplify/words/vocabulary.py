"""The words that a group of readers knows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from corpus_text.errors import InputError
from corpus_text.forms import lemmas
from corpus_text.tables import read_rows, read_table
from corpus_text.words import STOP_WORDS, words
from simplify.words.data_files import data_lines
from simplify.words.headers import possible_headers
from simplify.words.spelling import american

DEFAULT_LIST = "vocabulary.txt"
MAX_ENTRIES = 100_000
_WORD_HEADERS = {"word", "words", "headword", "headwords", "lemma", "term", "vocabulary", "entry"}
_PARTS_OF_SPEECH = frozenset({"n", "noun", "v", "verb", "adj", "adjective", "adv", "adverb"})
_WIDEST_HEADER = 20
_ANNOTATION = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\s(?:n|v|adj|adv|prep|conj|pron)\.")
_CONTRACTION = re.compile(r"(?:'(?:s|d|m|ll|re|ve)|n't)$")
_IRREGULAR_CONTRACTIONS = frozenset({"can't", "cannot", "won't", "shan't"})


class Vocabulary:
    """A word list. Inflected forms, British spellings, stop words and numbers count as known."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.words = frozenset(word for entry in entries for word in words(entry))

    def __contains__(self, text: str) -> bool:
        return all(map(self._knows, words(text)))

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self.words))

    def __len__(self) -> int:
        return len(self.words)

    def _knows(self, word: str) -> bool:
        if word in self.words or word in _IRREGULAR_CONTRACTIONS or word[0].isdigit():
            return True
        word = _CONTRACTION.sub("", word)
        return word in STOP_WORDS or self._has_form(word) or self._has_form(american(word))

    def _has_form(self, word: str) -> bool:
        return not self.words.isdisjoint(lemmas(word))


@cache
def default_vocabulary() -> Vocabulary:
    return Vocabulary(data_lines(DEFAULT_LIST))


def read_vocabulary(data: bytes, name: str) -> Vocabulary:
    """Read a list from text, CSV or a workbook: its word column, if a header names one."""
    entries = [
        word
        for cell in _word_cells(data, name)
        for word in words(_ANNOTATION.sub(" ", cell))
        if not any(map(str.isdigit, word))
    ]
    vocabulary = Vocabulary(entries)
    if not vocabulary:
        raise InputError(f"{name} has no words. Put one word on each line.")
    if len(vocabulary) > MAX_ENTRIES:
        raise InputError(
            f"{name} has more than the limit of {MAX_ENTRIES:,} words. "
            "Keep only the words that your readers know."
        )
    return vocabulary


def _word_cells(data: bytes, name: str) -> list[str]:
    rows = [row for row in read_rows(data, name) if not "".join(row.cells).startswith("#")]
    for position, headers in enumerate(possible_headers(rows)):
        column = next((header for header in headers if header in _WORD_HEADERS), None)
        # In a plain list, "word" and "term" may be entries like any other.
        if column and len(headers) == 1 and position == 0:
            rows = rows[1:]
        elif column and 1 < len(headers) <= _WIDEST_HEADER:
            return [row.cells[column] for row in read_table(data, name, [column]).rows]
    by_column = defaultdict(list)
    for row in rows:
        for position, cell in enumerate(row.cells):
            by_column[position].append(cell)
    kept = (cells for i, cells in by_column.items() if i == 0 or _holds_words(cells))
    return [cell for cells in kept for cell in cells]


def _holds_words(cells: list[str]) -> bool:
    """Tell a further column of words from one of meanings or parts of speech."""
    filled = [words(cell) for cell in cells if cell]
    other = [cell for cell in filled if len(cell) > 2 or _PARTS_OF_SPEECH.issuperset(cell)]
    return 2 * len(other) < len(filled)
