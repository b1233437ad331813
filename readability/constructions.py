"""Finds grammatical constructions with no parser.

Each word or mark of a line has a class, written as one character, so "The fee was paid" is `dnbe`.
A construction is a pattern in that string. A pattern names its classes, as in `{BE}{PARTICIPLE}`.
"""

import re
from enum import StrEnum

import numpy as np


class Tag(StrEnum):
    # Open classes, which the lexicon takes from a dictionary of inflections.
    NOUN = "n"
    VERB = "v"
    NOUN_OR_VERB = "u"
    PAST = "y"
    PARTICIPLE = "e"  # Also the past tense, where the two are spelt alike.
    ING = "g"
    ADJECTIVE = "j"
    ADVERB = "r"
    NOMINALISATION = "z"
    UNLISTED = "x"
    # Closed classes.
    BE = "b"
    HAVE = "h"
    DO = "o"
    MODAL = "m"
    NOT = "k"
    DETERMINER = "d"
    SUBJECT = "i"
    OBJECT = "q"
    RELATIVE = "w"
    THAT = "a"
    WH = "l"
    SUBORDINATOR = "s"
    IF = "f"
    AND = "c"
    TO = "t"
    OF = "F"
    PREPOSITION = "p"
    NUMERAL = "0"
    # Marks.
    START = "S"
    COMMA = "C"
    SEMICOLON = "M"
    COLON = "L"
    ASIDE = "A"
    CRY = "Y"


# Quotation marks and dashes are left out: they vary with the typist and are lost in conversion.
MARKS = {
    "\n": Tag.START,
    ",": Tag.COMMA,
    ";": Tag.SEMICOLON,
    ":": Tag.COLON,
    "(": Tag.ASIDE,
    "?": Tag.CRY,
    "!": Tag.CRY,
}
_FUNCTION_WORDS = {
    Tag.BE: "am is are was were be been being isn't aren't wasn't weren't",
    Tag.HAVE: "have has had having hasn't haven't hadn't",
    Tag.DO: "do does did don't doesn't didn't",
    Tag.MODAL: """can cannot could may might must shall should will would ought can't couldn't
        won't wouldn't shouldn't mustn't""",
    Tag.NOT: "not never nor neither",
    Tag.DETERMINER: """a an the this these those my your his her its our their each every any some
        no all both such another either""",
    Tag.SUBJECT: """i you he she it we they i'm i've i'll i'd you're you've you'll you'd he'd he'll
        she'd she'll we're we've we'll we'd they're they've they'll they'd""",
    Tag.OBJECT: "me him us them myself yourself himself herself itself ourselves themselves",
    Tag.RELATIVE: "who whom whose which whereby wherein",
    Tag.THAT: "that",
    Tag.WH: "what how why where whatever whoever whichever",
    Tag.SUBORDINATOR: "because although though while whilst whereas when whenever until since",
    Tag.IF: "if unless whether",
    Tag.AND: "and or but",
    Tag.TO: "to",
    Tag.OF: "of",
    Tag.PREPOSITION: """about above across after against along among around as at before behind
        below beneath beside between beyond by despite down during except for from in inside into
        near off on onto out outside over per than through throughout toward towards under up upon
        via with within without""",
    Tag.ADVERB: "also already always often still then just only even ever now very so too",
}
CLOSED_TAGS = MARKS | {
    word: tag for tag, members in _FUNCTION_WORDS.items() for word in members.split()
}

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
_COMPILED = [
    re.compile(pattern.format(**Tag.__members__, **_GROUPS).encode())
    for pattern in _PATTERNS.values()
]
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
    columns: list[int] = []
    for column, pattern in enumerate(_COMPILED):
        found = [match.start() for match in pattern.finditer(string)]
        places += found
        columns += [column] * len(found)
    lines = np.searchsorted(starts, places, side="right") - 1
    cells = lines * len(_COMPILED) + np.array(columns, dtype=int)
    counts = np.bincount(cells, minlength=len(starts) * len(_COMPILED))
    return np.column_stack([counts.reshape(len(starts), -1), _clause_depth(tags, starts)])


def _clause_depth(tags: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Return the most subordinate clauses that each line opens before it starts afresh."""
    opened = np.cumsum(_OPENS_CLAUSE[tags])
    closed = np.maximum.accumulate(opened * _STARTS_AFRESH[tags])
    return np.maximum.reduceat(opened - closed, starts)
