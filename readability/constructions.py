"""Finds grammatical constructions with no parser.

A line becomes a string with one character, its tag, for each word or mark: "The fee was paid."
is `dnbe`. A construction is a pattern in that string.
"""

import re

import numpy as np

# Open classes, which the lexicon assigns from a dictionary of inflections.
NOUN, VERB, NOUN_OR_VERB, PAST, PARTICIPLE, GERUND = "n", "v", "u", "y", "e", "g"
ADJECTIVE, ADVERB, NOMINALISATION, OTHER, NUMERAL = "j", "r", "z", "x", "0"

MARKS = {"\n": "\n", ",": ",", ";": ";", ":": ":", "(": "(", "—": "-", '"': '"', "?": "?", "!": "!"}

_CLOSED_CLASSES = {
    "b": "am is are was were be been being isn't aren't wasn't weren't",
    "h": "have has had having hasn't haven't hadn't",
    "m": "can cannot could may might must shall should will would ought can't couldn't won't "
    "wouldn't shouldn't mustn't",
    "o": "do does did don't doesn't didn't",
    "k": "not never nor neither",
    "d": "a an the this these those my your his her its our their each every any some no all both "
    "such another either",
    "i": "i you he she it we they i'm i've i'll i'd you're you've you'll you'd he'd he'll she'd "
    "she'll we're we've we'll we'd they're they've they'll they'd",
    "q": "me him us them myself yourself himself herself itself ourselves themselves",
    "w": "who whom whose which whereby wherein",
    "a": "that",
    "l": "what how why where whatever whoever whichever",
    "s": "because although though while whilst whereas when whenever wherever until since",
    "f": "if unless whether",
    "c": "and or but",
    "t": "to",
    "F": "of",
    "p": "about above across after against along among around as at before behind below beneath "
    "beside between beyond by despite down during except for from in inside into near off on "
    "onto out outside over per than through throughout toward towards under up upon via with "
    "within without",
    ADVERB: "also already always often still then just only even ever now very so too",
}
CLOSED_TAGS = MARKS | {
    word: tag for tag, members in _CLOSED_CLASSES.items() for word in members.split()
}

_PATTERNS = {
    "passive": r"b[rk]{0,3}e",
    "perfect": r"h[rk]{0,3}[eb]",
    "progressive": r"b[rk]{0,3}g",
    "modal": r"m",
    "negation": r"k",
    "relative_clause": r"w(?<!\nw)|a(?<=[nuzx]a)(?=r?[bhmoveyu])",
    "fronted_preposition": r"[pFt]w",
    "that_clause": r"a(?=[di])",
    "wh_clause": r"l(?<!\nl)",
    "adverbial_clause": r"s",
    "conditional": r"f",
    "infinitive": r"tr?[vubho]",
    "participial_clause": r"[\n,]r?[ge]",
    "reduced_relative": r"[nzx]e[pt]",
    "gerund": r"[pF]g",
    "coordination": r"c",
    "prepositional_phrase": r"p",
    "of_phrase": r"F",
    "chained_phrase": r"[pF]d?j?[nuz](?=[pF])",
    "nominalisation": r"z",
    "noun_compound": r"[nz][nuz]",
    "modified_noun": r"j[nuz]",
    "adverb": r"r",
    "determiner": r"d",
    "pronoun": r"[iq]",
    "pronoun_subject": r'\n"?i',
    "copula": r"b[rk]?[dj]",
    "past_tense": r"y|e(?<=[ir]e)",
    "fronted_phrase": r"\n[psf]",
    "comma": r",",
    "semicolon": r";",
    "aside": r"[(:-]",
    "quotation": r'"',
    "question_or_cry": r"[?!]",
}
_COMPILED = [re.compile(pattern.encode()) for pattern in _PATTERNS.values()]
CONSTRUCTIONS = (*_PATTERNS, "clause_depth")

_SUBORDINATES = np.isin(np.arange(256), list(b"walsf"))
_RETURNS_TO_MAIN_CLAUSE = np.isin(np.arange(256), list(b"\n;:"))


def count_constructions(tags: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Return a row of counts for each line. Each line's tags begin with a newline, at `starts`."""
    string = tags.tobytes()
    places: list[int] = []
    columns: list[int] = []
    for column, pattern in enumerate(_COMPILED):
        found = [match.start() for match in pattern.finditer(string)]
        places += found
        columns += [column] * len(found)
    lines = np.searchsorted(starts, places, side="right") - 1
    cells = lines * len(CONSTRUCTIONS) + np.array(columns, dtype=int)
    counts = np.bincount(cells, minlength=len(starts) * len(CONSTRUCTIONS))
    counts = counts.reshape(len(starts), -1)
    counts[:, -1] = _clause_depth(tags, starts)
    return counts


def _clause_depth(tags: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Return the most subordinate clauses that each line opens before it starts afresh."""
    opened = np.cumsum(_SUBORDINATES[tags])
    closed = np.maximum.accumulate(opened * _RETURNS_TO_MAIN_CLAUSE[tags])
    return np.maximum.reduceat(opened - closed, starts)
