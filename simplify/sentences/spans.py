"""A run of tagged words, which can be cut and written out again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from simplify.sentences.tagger import MARKS, Word, tagged

_OPENING_MARKS = re.compile(r"(?<=\s)[^\s\w()]+$")


@dataclass(frozen=True)
class Span:
    source: str
    all_words: tuple[Word, ...]
    start: int
    end: int

    @classmethod
    def of(cls, sentence: str) -> "Span":
        """The full stop is left out, so that the last words can move."""
        words = tagged(sentence)
        return cls(re.sub(r"(?<!\.) ?\.$", "", sentence), words, 0, len(words))

    def __len__(self) -> int:
        return self.end - self.start

    def __getitem__(self, part: slice) -> "Span":
        start, end, _ = part.indices(len(self))
        return self.between(self.start + start, self.start + max(start, end))

    def between(self, start: int, end: int) -> "Span":
        """Return another part of the same sentence."""
        return Span(self.source, self.all_words, start, end)

    @cached_property
    def words(self) -> list[str]:
        return [word.text for word in self.all_words[self.start : self.end]]

    @cached_property
    def tags(self) -> str:
        """Every infinitive's "to" is "t" here."""
        return "".join(word.tag for word in self.all_words[self.start : self.end]).replace("u", "t")

    @property
    def gives_purpose(self) -> bool:
        return self.all_words[self.start].tag == "u"

    @cached_property
    def said(self) -> str:
        """The words and marks in lower case, with a space between each two."""
        return " ".join(self.words)

    @property
    def text(self) -> str:
        """As it was written. What is in brackets goes with the word before."""
        return self.source[self._edge(self.start) : self._edge(self.end)].strip()

    @property
    def first(self) -> str:
        return "".join(self.words[:1])

    @property
    def last(self) -> str:
        return "".join(self.words[-1:])

    def trimmed(self) -> "Span":
        """Leave out the marks at either end."""
        return self[len(self) - len(self.tags.lstrip(MARKS)) : len(self.tags.rstrip(MARKS))]

    def has(self, tags: str) -> bool:
        """Whether the tags match this pattern anywhere."""
        return bool(re.search(tags, self.tags))

    def fits(self, tags: str) -> bool:
        return bool(re.fullmatch(tags, self.tags))

    def says(self, words: str) -> bool:
        """Whether whole words match this pattern anywhere."""
        return bool(re.search(_whole(words), self.said))

    def around(self, words: str) -> Iterator[tuple["Span", "Span", "Span"]]:
        """Yield what comes before each match of whole words, the match, and what follows."""
        for found in re.finditer(_whole(words), self.said):
            start = self.said.count(" ", 0, found.start())
            end = start + found[0].count(" ") + 1
            yield self[:start], self[start:end], self[end:]

    def _edge(self, place: int) -> int:
        if not 0 < place < len(self.all_words):
            return len(self.source) if place else 0
        start = self.all_words[place].start
        marks = _OPENING_MARKS.search(self.source, self.all_words[place - 1].end, start)
        return marks.start() if marks else start


def _whole(words: str) -> str:
    return rf"(?<!\S)(?:{words})(?!\S)"
