"""Finds grammatical constructions with no parser.

Each word or mark of a line has a class, written as one character, so "The fee was paid" is `dnbe`.
A construction is a pattern in that string. A pattern names its classes, as in `{BE}{PARTICIPLE}`.
"""

import re

import numpy as np

from corpus_text.word_classes import Tag

_GROUPS = {
    "NOUNS": Tag.NOUN + Tag.NOUN_OR_VERB + Tag.NOMINALISATION,
    "VERBS": Tag.VERB + Tag.NOUN_OR_VERB + Tag.BE + Tag.HAVE + Tag.DO,
    "PREPOSITIONS": Tag.PREPOSITION + Tag.OF,
}
_PATTERNS = {
    "passive": "{BE}[{ADVERB}{NOT}]*{PARTICIPLE}",
    "perfect": "{HAVE}[{ADVERB}{NOT}]*[{PARTICIPLE}{BE}]",
    "progressive": "{BE}[{ADVERB}{NOT}]*{ING}",
    "past_tense": "{PAST}|[{SUBJECT}{ADVERB}]{PARTICIPLE}",
    "modal": "{MODAL}",
    "negation": "{NOT}",
    "copula": "{BE}[{ADVERB}{NOT}]?[{DETERMINER}{ADJECTIVE}]",
    "relative_clause": "{RELATIVE}(?<!{START}.)"
    "|{THAT}(?<=[{NOUNS}{UNLISTED}].){ADVERB}?[{VERBS}{MODAL}{PAST}{PARTICIPLE}]",
    "reduced_relative": "[{NOUN}{NOMINALISATION}{UNLISTED}]{PARTICIPLE}[{PREPOSITION}{TO}]",
    "fronted_preposition": "[{PREPOSITIONS}{TO}]{RELATIVE}",
    "that_clause": "{THAT}[{DETERMINER}{SUBJECT}]",
    "wh_clause": "{WH}(?<!{START}.)",
    "adverbial_clause": "{SUBORDINATOR}",
    "conditional": "{IF}",
    "infinitive": "{TO}{ADVERB}?[{VERBS}]",
    "participial_clause": "[{START}{COMMA}]{ADVERB}?[{ING}{PARTICIPLE}]",
    "gerund": "[{PREPOSITIONS}]{ING}",
    "coordination": "{AND}",
    "prepositional_phrase": "{PREPOSITION}",
    "of_phrase": "{OF}",
    "chained_phrase": "[{PREPOSITIONS}]{DETERMINER}?{ADJECTIVE}?[{NOUNS}](?=[{PREPOSITIONS}])",
    "fronted_phrase": "{START}[{PREPOSITION}{SUBORDINATOR}{IF}]",
    "nominalisation": "{NOMINALISATION}",
    "noun_compound": "[{NOUN}{NOMINALISATION}][{NOUNS}]",
    "modified_noun": "{ADJECTIVE}[{NOUNS}]",
    "adverb": "{ADVERB}",
    "determiner": "{DETERMINER}",
    "pronoun": "[{SUBJECT}{OBJECT}]",
    "pronoun_subject": "{START}{SUBJECT}",
    "comma": "{COMMA}",
    "semicolon": "{SEMICOLON}",
    "aside": "[{ASIDE}{COLON}]",
    "question_or_cry": "{CRY}",
}


def pattern_of(construction: str) -> re.Pattern[str]:
    return re.compile(_PATTERNS[construction].format(**Tag.__members__, **_GROUPS))


_COMPILED = [re.compile(pattern_of(name).pattern.encode()) for name in _PATTERNS]
# Most matches are of a single class, such as a comma, so these are looked up and not searched for.
_SINGLE = [n for n, pattern in enumerate(_COMPILED) if re.fullmatch(rb"\w|\[\w+]", pattern.pattern)]
_SEARCHED = [n for n in range(len(_COMPILED)) if n not in _SINGLE]
_COLUMN_OF_TAG = np.array(
    [next((n for n in _SINGLE if _COMPILED[n].match(bytes([tag]))), -1) for tag in range(256)]
)
CONSTRUCTIONS = (*_PATTERNS, "clause_depth")


def tag_mask(*tags: Tag) -> np.ndarray:
    """Return a table that, indexed by an array of tags, says which are among these."""
    return np.isin(np.arange(256), [ord(tag) for tag in tags])


_OPENS_CLAUSE = tag_mask(Tag.RELATIVE, Tag.THAT, Tag.WH, Tag.SUBORDINATOR, Tag.IF)
_STARTS_AFRESH = tag_mask(Tag.START, Tag.SEMICOLON, Tag.COLON)


def count_constructions(tags: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Return a row of counts for each line. `starts` says where each line's START tag is."""
    string = tags.tobytes()
    places: list[int] = []
    sizes = []
    for column in _SEARCHED:
        before = len(places)
        places += map(re.Match.start, _COMPILED[column].finditer(string))
        sizes.append(len(places) - before)
    first_cells = (np.cumsum(tags == ord(Tag.START)) - 1) * len(_COMPILED)
    searched = first_cells[np.fromiter(places, int, len(places))] + np.repeat(_SEARCHED, sizes)
    columns = _COLUMN_OF_TAG.take(tags)
    cells = np.concatenate([searched, (first_cells + columns)[columns >= 0]])
    counts = np.bincount(cells, minlength=len(starts) * len(_COMPILED))
    return np.column_stack([counts.reshape(len(starts), -1), _clause_depth(tags, starts)])


def _clause_depth(tags: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Return the most subordinate clauses that each line opens before it starts afresh."""
    opened = np.cumsum(_OPENS_CLAUSE.take(tags))
    closed = np.maximum.accumulate(opened * _STARTS_AFRESH.take(tags))
    return np.maximum.reduceat(opened - closed, starts)
