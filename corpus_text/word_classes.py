"""The class of a word, out of context. Each class is one character, so a line can be a string."""

import re
from enum import StrEnum
from functools import lru_cache

from corpus_text.forms import ADJECTIVE, ADVERB, NOUN, VERB, forms
from corpus_text.words import word_set


class Tag(StrEnum):
    # Open classes, which come from the table of forms.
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
_VERB_FORMS = {"VBN": Tag.PARTICIPLE, "VBD": Tag.PAST, "VBG": Tag.ING}
_NOMINALISATION = re.compile(r".{3}(?:[ts]ion|ment|ness|ity|itie|[ae]nce|ism)s?$")


def members(*tags: Tag) -> frozenset[str]:
    """Return the words of closed classes."""
    return word_set(" ".join(_FUNCTION_WORDS[tag] for tag in tags))


@lru_cache(maxsize=2**16)
def word_class(word: str) -> Tag:
    """Return the class of a lower-case word or a mark."""
    if word in CLOSED_TAGS:
        return CLOSED_TAGS[word]
    if word.isdecimal():
        return Tag.NUMERAL
    tags, parts = {form.tag for form in forms(word)}, {form.part for form in forms(word)}
    if inflected := next((_VERB_FORMS[tag] for tag in _VERB_FORMS if tag in tags), None):
        return inflected
    if NOUN in parts and _NOMINALISATION.search(word):
        return Tag.NOMINALISATION
    if ADJECTIVE in parts:
        return Tag.ADJECTIVE
    if VERB in parts:
        return Tag.NOUN_OR_VERB if NOUN in parts else Tag.VERB
    if ADVERB in parts:
        return Tag.ADVERB
    return Tag.NOUN if NOUN in parts else Tag.UNLISTED
