"""Short explanations for terms that have no simple word (Shardlow 2014)."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from corpus_text.errors import InputError
from corpus_text.forms import NOUN, VERB, Form, lemmas
from corpus_text.frequency import zipf
from corpus_text.tables import read_rows, read_table
from corpus_text.words import STOP_WORDS, WORD, word_set, words
from readability.word_difficulty import word_difficulty
from simplify.words import wordnet
from simplify.words.data_files import data_lines
from simplify.words.edits import Edit
from simplify.words.headers import possible_headers
from simplify.words.neighbours import is_joined, is_name, likely_forms, neighbours
from simplify.words.phrases import plain_words
from simplify.words.vectors import MEANING, space
from simplify.words.vocabulary import Vocabulary, default_vocabulary

MAX_TERM_WORDS = 6
_TERM_HEADERS = {"term", "terms", "word", "words", "phrase"}
_EXPLANATION_HEADERS = {"explanation", "definition", "meaning", "description", "gloss"}
_SEPARATORS = (": ", " = ", " – ", " — ", " - ")
_STEM_LETTERS = 5
_USUAL_SENSE = 0.3
_LEAST_CLOSENESS = 0.35  # A cosine
_TYPE_OF = "a type of "
# "A type of thing" explains nothing.
_VAGUE = word_set(
    """
    abstraction act action activity artifact attribute being cognition communication condition
    content entity event form group individual matter measure object part person property quality
    relation somebody someone state thing unit whole
    """
)

Glossary = Mapping[str, str]  # From a term, as `term_key` spells it, to its explanation.
T = TypeVar("T")


@dataclass(frozen=True)
class Explanation:
    text: str
    source: str  # "glossary" (the user's), "built-in", "hypernym" or "definition"
    edit: Edit  # Keeps the term, and adds the explanation in brackets.


def term_key(term: str) -> str:
    return " ".join(words(term))


class _Sense(NamedTuple):
    explanation: str
    cues: frozenset[str]  # The sentence must have one of these words, if there are any.


@cache
def _built_in_senses() -> dict[str, list[_Sense]]:
    senses = defaultdict(list)
    for term, explanation, *cues in (line.split(" | ") for line in data_lines("glossary.txt")):
        senses[term_key(term)].append(_Sense(explanation, word_set(" ".join(cues))))
    return dict(senses)


@cache
def built_in_glossary() -> Glossary:
    return {term: senses[0].explanation for term, senses in _built_in_senses().items()}


def read_glossary(data: bytes, name: str) -> dict[str, str]:
    """Read rows of term and explanation from text, CSV or a workbook. A header is optional."""
    glossary: dict[str, str] = {}
    for number, term, explanation in _entries(data, name):
        key = term_key(term)
        if not key or not explanation:
            raise InputError(
                f"{name}, row {number} needs a term and an explanation. Put them in two columns, "
                "or write “term: explanation”."
            )
        if len(key.split()) > MAX_TERM_WORDS:
            raise InputError(
                f"{name}, row {number}: a term can have up to {MAX_TERM_WORDS} words. "
                "Put the term first and its explanation second."
            )
        if glossary.setdefault(key, explanation) != explanation:
            raise InputError(f"{name}, row {number} explains “{term}” a second time. Keep one.")
    if not glossary:
        raise InputError(f"{name} has no terms. Put a term and its explanation on each row.")
    return glossary


def _entries(data: bytes, name: str) -> list[tuple[int, str, str]]:
    rows = read_rows(data, name)
    for headers in possible_headers(rows):
        term = next((header for header in headers if header in _TERM_HEADERS), None)
        meaning = next((header for header in headers if header in _EXPLANATION_HEADERS), None)
        if term and meaning:
            table = read_table(data, name, [term, meaning])
            return [(row.number, row.cells[term], row.cells[meaning]) for row in table.rows]
    return [(row.number, *_entry(row.cells)) for row in rows]


def _entry(cells: list[str]) -> tuple[str, str]:
    first = cells[0] if cells else ""
    for separator in _SEPARATORS:
        if separator in first:  # Commas in the explanation may have been taken for delimiters.
            term, _, explanation = ", ".join(cells).partition(separator)
            return term, explanation
    return first, cells[1] if len(cells) > 1 else ""


def look_up(term_words: list[str], glossary: Mapping[str, T]) -> T | None:
    """Find a term, given as `words` splits it. Its last word may be inflected."""
    for ending in _endings(term_words[-1]) if term_words else ():
        if entry := glossary.get(" ".join([*term_words[:-1], ending])):
            return entry
    return None


def find_terms(sentence: str, glossary: Glossary, shortest: int) -> list[tuple[int, int, str]]:
    """Return the span and explanation of each term of so many words or more, the longest first."""
    tokens = list(WORD.finditer(sentence)) if glossary else []
    spelled = [token[0].lower().replace("’", "'") for token in tokens]
    found = [
        (tokens[first].start(), tokens[last].end(), explanation)
        for last in range(len(tokens))
        for first in range(max(0, last + 1 - MAX_TERM_WORDS), last + 2 - shortest)
        if (explanation := look_up(spelled[first : last + 1], glossary))
    ]
    return sorted(found, key=lambda term: term[0] - term[1])


@lru_cache(maxsize=50_000)
def _endings(word: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([word, *sorted(lemmas(word.removesuffix("'s")))]))


def explanations(
    sentence: str,
    start: int,
    end: int,
    vocabulary: Vocabulary | None = None,
    glossary: Glossary | None = None,
) -> list[Explanation]:
    """Return explanations of a span, best first. WordNet's serve only if no glossary has one."""
    term = sentence[start:end]
    readings = list(likely_forms(term.lower(), neighbours(sentence, start, end)))
    texts = {"glossary": look_up(words(term), glossary or {})}
    senses = look_up(words(term), _built_in_senses())
    if not is_joined(sentence, start, end):  # Brackets cannot go inside "royalty-free".
        if senses:
            texts["built-in"] = _fitting_sense(senses, readings, sentence)
        elif readings and not (texts["glossary"] or is_name(sentence, start, end)):
            texts |= _from_wordnet(readings[0], vocabulary or default_vocabulary())
    return [
        Explanation(text, source, Edit(start, end, f"{term} ({text.rstrip('.')})"))
        for source, text in texts.items()
        if text
    ]


def _fitting_sense(senses: list[_Sense], readings: list[Form], sentence: str) -> str | None:
    """The entry for "an appeal" does not explain "to appeal", nor does a tax deduction a guess."""
    is_verb = bool(readings) and readings[0].part == VERB
    said = {lemma for word in words(sentence) for lemma in lemmas(word)}
    for explanation, cues in senses:
        if explanation.startswith("to ") == is_verb and (not cues or cues & said):
            return explanation
    return None


def _from_wordnet(form: Form, vocabulary: Vocabulary) -> dict[str, str | None]:
    """Nothing here can tell senses apart, so only a noun with one sense is explained."""
    senses = list(wordnet.senses(form.lemma, form.part))
    if form.part != NOUN or len(senses) != 1 or plain_words(form.lemma, NOUN):
        return {}  # Beside a plain word, "a type of" adds nothing.
    texts = {
        "hypernym": _type_of(senses[0], vocabulary),
        "definition": wordnet.definition(form.lemma, NOUN),
    }
    limit = word_difficulty(form.lemma)
    return {
        source: text
        for source, text in texts.items()
        if text and text in vocabulary and max(map(word_difficulty, words(text))) < limit
        if form.lemma[:_STEM_LETTERS] not in text  # "Being eligible" does not explain eligibility.
        if _closeness(form.lemma, text.removeprefix(_TYPE_OF)) >= _LEAST_CLOSENESS
    }


def _closeness(word: str, text: str) -> float:
    """WordNet's one sense may not be today's. To it, a protector is always a person."""
    ours = space(MEANING).centre([word])
    theirs = space(MEANING).centre(w for w in words(text) if w not in STOP_WORDS)
    return 0 if ours is None or theirs is None else float(ours @ theirs)


def _type_of(sense: int, vocabulary: Vocabulary) -> str | None:
    """Only the nearest kind will do. Two steps up, aspirin is a type of salt."""
    known = [
        word
        for number in wordnet.synset(sense).hypernyms
        for word in wordnet.synset(number).words
        if word.isalpha() and word in vocabulary and word not in _VAGUE
        # Readers take a word in its usual sense, so this must be it.
        if wordnet.senses(word, NOUN).get(number, 0) > _USUAL_SENSE
    ]
    return _TYPE_OF + max(known, key=zipf) if known else None
