"""A run of tagged words, which can be cut and written out again."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from simplify.sentences.tagger import MARKS, Word, tagged

_OPENING_MARKS = re.compile(r"(?<=\s)[^\s\w()]+$")


class Sentence(NamedTuple):
    source: str
    all_words: tuple[Word, ...]
    words: tuple[str, ...]
    tags: str  # Every infinitive's "to" is "t" here, and "please" is an adverb.


class Span:
    __slots__ = ("_sentence", "end", "start", "tags", "words")

    def __init__(self, sentence: Sentence, start: int, end: int) -> None:
        self._sentence, self.start, self.end = sentence, start, end
        self.words, self.tags = sentence.words[start:end], sentence.tags[start:end]

    @classmethod
    def of(cls, text: str) -> "Span":
        """The full stop is left out, so that the last words can move."""
        own, source = tagged(text), re.sub(r"(?<!\.) ?\.$", "", text)
        tags = "".join("a" if word.text == "please" else word.tag for word in own).replace("u", "t")
        return cls(Sentence(source, own, tuple(word.text for word in own), tags), 0, len(own))

    def __len__(self) -> int:
        return self.end - self.start

    def __getitem__(self, part: slice) -> "Span":
        places = range(self.start, self.end)[part]
        return Span(self._sentence, places.start, places.start + len(places))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Span) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> tuple[str, int, int]:
        return self._sentence.source, self.start, self.end

    def between(self, start: int, end: int) -> "Span":
        """Return another part of the same sentence."""
        return Span(self._sentence, start, end)

    @property
    def source(self) -> str:
        return self._sentence.source

    @property
    def all_words(self) -> tuple[Word, ...]:
        return self._sentence.all_words

    @property
    def gives_purpose(self) -> bool:
        return self.all_words[self.start].tag == "u"

    @property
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
        return bool(_compiled(tags).search(self.tags))

    def fits(self, tags: str) -> bool:
        return bool(_compiled(tags).fullmatch(self.tags))

    def says(self, words: str) -> bool:
        """Whether whole words match this pattern anywhere."""
        return bool(_whole(words).search(self.said))

    def around(self, words: str) -> Iterator[tuple["Span", "Span", "Span"]]:
        """Yield what comes before each match of whole words, the match, and what follows."""
        said = self.said
        for found in _whole(words).finditer(said):
            start = said.count(" ", 0, found.start())
            end = start + found[0].count(" ") + 1
            yield self[:start], self[start:end], self[end:]

    def _edge(self, place: int) -> int:
        if not 0 < place < len(self.all_words):
            return len(self.source) if place else 0
        start = self.all_words[place].start
        marks = _OPENING_MARKS.search(self.source, self.all_words[place - 1].end, start)
        return marks.start() if marks else start


_compiled = cache(re.compile)


@cache
def _whole(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{words})(?!\S)")
