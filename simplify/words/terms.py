"""The wording that a document relies on, though its brief may not list it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from corpus_text.briefs import MAX_CHARACTERS, MAX_TERMS, Brief
from corpus_text.forms import stem
from corpus_text.lines import PROSE_KINDS, TextLine
from corpus_text.words import WORD, words
from simplify.words.edits import Edit
from simplify.words.neighbours import is_content_word, neighbours

_DEFINED = re.compile(
    r"[\"“](\w+)[,.]?[\"”](?:\)|(?: [\w\"“”]+){0,5}? (?:means?|refers? to|includes?)\b)"
)


def own_terms(lines: Sequence[TextLine]) -> frozenset[str]:
    """Return the stems of defined words, and of each pair of words in a label or a name."""
    defined = set(map(stem, defined_words(line.text for line in lines)))
    return frozenset(defined.union(*map(_named_pairs, lines)))


def defined_words(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(word.lower() for text in texts for word in _DEFINED.findall(text)))


def with_defined_words(brief: Brief, texts: Iterable[str]) -> Brief:
    """Return the brief for a word's menu, which must not replace what the document defines."""
    defined = (word for word in defined_words(texts) if word.isalpha())
    terms = (*brief.terms, *(word for word in defined if len(word) <= MAX_CHARACTERS))
    return brief._replace(terms=terms[:MAX_TERMS])


def breaks_term(line: str, edit: Edit, terms: frozenset[str]) -> bool:
    around = neighbours(line, edit.start, edit.end)
    old = words(line[edit.start : edit.end])
    pairs = pairwise([around.previous, *old, around.following])
    return not terms.isdisjoint([*map(stem, old), *(_pair(*pair) for pair in pairs)])


def _named_pairs(line: TextLine) -> Iterator[str]:
    for first, second in pairwise(WORD.finditer(line.text)):
        is_named = line.kind not in PROSE_KINDS or (first[0].istitle() and second[0].istitle())
        pair = first[0].lower(), second[0].lower()
        if is_named and second.start() == first.end() + 1 and all(map(is_content_word, pair)):
            yield _pair(*pair)


def _pair(first: str, second: str) -> str:
    return f"{stem(first)} {stem(second)}"
