"""Finds the entries of the plain-language list, data/phrases.txt, in a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from corpus_text.forms import ADJECTIVE, ADVERB, BASE_TAGS, NOUN, TAGS, VERB, inflect
from corpus_text.words import WORD, word_set
from simplify.words.data_files import data_lines
from simplify.words.neighbours import is_joined
from simplify.words.spelling import american

HIDDEN_VERB, DOUBLE_NEGATIVE = "hidden verb", "double negative"
_CLASSES = "classes"
_SECTION_PARTS = {
    "fixed": None,
    DOUBLE_NEGATIVE: None,
    HIDDEN_VERB: VERB,
    "verb": VERB,
    "noun": NOUN,
    "adjective": ADJECTIVE,
    "adverb": ADVERB,
}


class Use(NamedTuple):
    replacement: str
    conditions: tuple[str, ...]


@dataclass(frozen=True)
class Phrase:
    wording: str
    section: str
    replacements: tuple[str, ...]
    safe_when: tuple[Use, ...]  # Empty if a person must decide.
    one_sense: frozenset[str]  # The replacements that fit only one of the wording's usual senses.

    @property
    def part(self) -> str | None:
        return _SECTION_PARTS[self.section]

    @property
    def is_single_word(self) -> bool:
        return self.part is not None and " " not in self.wording


@dataclass(frozen=True)
class Match:
    start: int
    end: int
    phrase: Phrase
    tags: tuple[str, ...]  # "obtained" is VBD or VBN. A fixed phrase has none.

    def replacements(self, tag: str | None) -> list[str]:
        return [inflect(text, tag) if tag else text for text in self.phrase.replacements]


def _rows() -> Iterator[tuple[str, list[str]]]:
    """Yield each row's section and columns."""
    section = ""
    for line in data_lines("phrases.txt"):
        if line.startswith("["):
            section = line.strip("[]")
        else:
            yield section, line.split(" | ")


@cache
def word_classes() -> dict[str, frozenset[str]]:
    """Return the groups of words that conditions may name."""
    return {row[0]: word_set(row[1]) for section, row in _rows() if section == _CLASSES}


@cache
def phrases() -> tuple[Phrase, ...]:
    return tuple(_phrase(section, *row) for section, row in _rows() if section != _CLASSES)


def _phrase(section: str, wording: str, replacements: str, *uses: str) -> Phrase:
    marked = replacements.split(", ")
    texts = tuple(text.removesuffix("?") for text in marked)
    safe_when = tuple(
        Use(named or texts[0], tuple(conditions.split("; ")))
        for named, _, conditions in (use.rpartition(": ") for use in uses)
    )
    return Phrase(wording, section, texts, safe_when, frozenset(texts) - set(marked))


def _spellings(phrase: Phrase) -> dict[str, list[str]]:
    """Return each way to write a phrase, with the tags that it has when written so."""
    articles = ("a", "an") if "a/an" in phrase.wording else ("",)
    if not phrase.part:
        return {phrase.wording: []}
    tags = TAGS[phrase.part] if phrase.part in (NOUN, VERB) else (BASE_TAGS[phrase.part],)
    spellings = defaultdict(list)
    for article, tag in product(articles, tags):
        spellings[inflect(phrase.wording.replace("a/an", article), tag)].append(tag)
    return spellings


@cache
def _by_opening() -> dict[str, list[tuple[str, Phrase, tuple[str, ...]]]]:
    """An opening is a spelling's first two words, or its only one."""
    index = defaultdict(list)
    for phrase in phrases():
        if phrase.safe_when or not phrase.is_single_word:
            for spelling, tags in _spellings(phrase).items():
                index[" ".join(WORD.findall(spelling)[:2])].append((spelling, phrase, tuple(tags)))
    return {word: sorted(found, key=lambda entry: -len(entry[0])) for word, found in index.items()}


@cache
def _pattern(spelling: str) -> re.Pattern[str]:
    return re.compile(r"\s+".join(map(re.escape, spelling.split())) + r"(?![\w'’])", re.IGNORECASE)


def find_phrases(sentence: str) -> Iterator[Match]:
    """Yield every match from left to right, the longest first where several start together.

    A single word that is only ever offered is not matched: `plain_words` looks it up.
    """
    index, own = _by_opening(), list(WORD.finditer(sentence))
    said = [word[0].lower() for word in own]
    for word, (first, second) in zip(own, pairwise([*said, ""]), strict=True):
        for spelling, phrase, tags in (*index.get(f"{first} {second}", ()), *index.get(first, ())):
            found = _pattern(spelling).match(sentence, word.start())
            if found and not is_joined(sentence, *found.span()):
                yield Match(found.start(), found.end(), phrase, tags)


@cache
def _by_wording() -> dict[tuple[str, str | None], Phrase]:
    return {(phrase.wording, phrase.part): phrase for phrase in phrases()}


def entry_for(lemma: str, part: str) -> Phrase | None:
    entries = _by_wording()
    return entries.get((lemma, part)) or entries.get((american(lemma), part))


def plain_words(lemma: str, part: str) -> tuple[str, ...]:
    """Return the list's replacements for a lemma, uninflected."""
    entry = entry_for(lemma, part)
    return entry.replacements if entry else ()
