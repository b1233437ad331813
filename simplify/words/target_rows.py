"""Reads tables of sentence and word, with people's answers if there are any (as in LexMTurk)."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from corpus_text.errors import InputError
from corpus_text.limits import MAX_LINE_CHARACTERS
from corpus_text.tables import read_rows
from simplify.words.candidates import Target

_WORD_HEADER = re.compile(r"(?:(?:target|complex|hard)[ _]?)?word|target", re.IGNORECASE)
_WHOLLY_QUOTED = re.compile(r'^"([^"]*)"$')
_HEADER_SEARCH_ROWS = 10


class TargetRow(NamedTuple):
    word: str  # As the file spells it
    target: Target
    votes: Counter[str]

    @property
    def unquoted(self) -> Target:
        """Marks around a whole sentence come from the file. They do not make it a quotation."""
        sentence = self.target.sentence
        return replace(self.target, sentence=_WHOLLY_QUOTED.sub(r" \1 ", sentence))


def read_target_rows(data: bytes, name: str) -> list[TargetRow]:
    rows = read_rows(data, name)
    for position, row in enumerate(rows[:_HEADER_SEARCH_ROWS]):
        if len(row.cells) > 1:
            if _is_header(*row.cells[:2]):
                rows = rows[position + 1 :]
            break
    if not rows:
        raise InputError(f"{name} has no rows. Each needs a sentence, a tab and a word.")
    return [_target_row(cells, f"{name}, row {number}") for number, cells in rows]


def _is_header(first: str, second: str) -> bool:
    return bool(_WORD_HEADER.fullmatch(second)) and not _find(first, second)


def _find(sentence: str, word: str) -> re.Match[str] | None:
    pattern = rf"(?<!\w){re.escape(word)}(?!\w)"
    return re.search(pattern, sentence) or re.search(pattern, sentence, re.IGNORECASE)


def _target_row(cells: list[str], place: str) -> TargetRow:
    if len(cells) < 2 or not all(cells[:2]):
        raise InputError(f"{place} needs a sentence, a tab and a word of that sentence.")
    sentence, word, *answers = cells
    if len(sentence) > MAX_LINE_CHARACTERS:
        raise InputError(
            f"{place} is longer than the limit of {MAX_LINE_CHARACTERS:,} characters. "
            "Keep only the sentence that holds the word."
        )
    found = _find(sentence, word)
    if not found:
        raise InputError(
            f"{place}: “{word[:60]}” is not in the sentence. Put the sentence first, "
            "then the word as the sentence spells it."
        )
    votes = Counter(answer.lower() for answer in answers if answer)
    del votes[word.lower()]
    return TargetRow(word, Target(sentence, *found.span()), votes)
