"""Broken grammar: the slips that are plain without a parser.

A line becomes a string with one tag for each word or sign, and a slip is a pattern in that
string. Only sure patterns are listed, and none counts if the original has the same words.
"""

import re
from functools import lru_cache
from itertools import pairwise

from corpus_text.word_classes import Tag, word_class
from corpus_text.words import COMPOUND
from quality.checks.finding import Finding

TOKEN = re.compile(rf"\(\w\)|{COMPOUND}|[$£€#\"“‘]|[.,;:!?]")

# Agreement needs finer classes than `word_class` has: "is" and "are" are both forms of "be".
_CLASSES = {
    "A": "a",
    "N": "an",
    "D": "the your my our their its every",
    "I": "you we they",
    "H": "he she",
    "B": "is was isn't wasn't",
    "R": "are aren't",
    "W": "were weren't",
    "S": "has does doesn't hasn't",
    "V": "have do don't haven't",
    "E": "be",
    "M": "must should shall would could cannot can't won't shouldn't",
    "K": "can will may might",  # These are nouns too.
    "T": "to",
    "O": "of",
    "P": "for with from at into by",
    "C": "and or but",
    "F": "if unless because",
    "Q": "when",  # It may end a sentence.
    ".": ". ! ?",
    ",": ", ; :",
}
TAGS = {word: tag for tag, members in _CLASSES.items() for word in members.split()}
# Lower-case tags are those of `word_class`, and "s" is a verb such as "pays".
SLIP = re.compile(
    r"""
      [AND] [ANDIHBRWSVEMTOPCFQ.,]        # the of, a the, your.
    | (?<![^.CFQ]) (?: I [BSs] | H [RV] )  # you is, he have
    | (?: M | (?<=[IH]) K ) [TBRWSsgy]    # should to, you must pays
    | [BRW] [BRW] | [MK] M | [TP] O       # is are, can should, for of
    | (?<!,) [CF] \.                      # pay the fee and. A list item may end in ", and".
    | (?<![^.]) [OBRW] [CO.,]             # Of and
    """,
    re.VERBOSE,
)
A_BEFORE_VOWEL = re.compile(
    r"\ba (?!eu|one|once|and\b|or\b|is\b|in\b)[aeio][a-z]+|\ban [bcdfgjklmnpqrstvwyz][a-z]{3,}"
)
MAY_REPEAT = {"that", "had", "very", "do", "in", "on", "is", "so"}


def check_grammar(original: str, answer: str) -> Finding | None:
    for slip in _slips(answer):
        if slip not in _old_slips(original):
            return Finding("grammar", f"Check the grammar of “{slip}”.", (slip,))
    return None


@lru_cache(maxsize=512)
def _old_slips(original: str) -> frozenset[str]:
    return frozenset(_slips(original))


def _slips(text: str) -> list[str]:
    chunks = list(map(_tagged, text.split()))
    tokens = [token for chunk_tokens, _ in chunks for token in chunk_tokens]
    tags = "".join([chunk_tags for _, chunk_tags in chunks]) + "."
    slips = [" ".join(tokens[slip.start() : slip.end()]) for slip in SLIP.finditer(tags)]
    slips += [
        f"{a} {b}" for a, b in pairwise(tokens) if a == b and a.islower() and a not in MAY_REPEAT
    ]
    return slips + A_BEFORE_VOWEL.findall(text) if "A" in tags or "N" in tags else slips


@lru_cache(maxsize=2**16)
def _tagged(chunk: str) -> tuple[list[str], str]:
    """Return the tokens between two spaces, and their tags."""
    tokens = TOKEN.findall(chunk)
    return tokens, "".join(map(_tag, tokens))


def _tag(token: str) -> str:
    word = token.lower().replace("’", "'")
    if token.isupper() or token in ("May", "Will"):
        return Tag.UNLISTED  # "Plan A", "IT", and the month.
    if word in TAGS:
        return TAGS[word]
    tag = word_class(word)
    if tag == Tag.PARTICIPLE and word.endswith(("ed", "aid")) and not word.endswith("eed"):
        return Tag.PAST
    if tag == Tag.VERB and word.endswith("s") and not word.endswith(("ss", "us")):
        return "s"
    return tag if tag in (Tag.PAST, Tag.ING) else Tag.UNLISTED
