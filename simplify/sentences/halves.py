"""Tests whether part of a sentence stands alone. A parser finds a sentence in almost anything."""

import re

from corpus_text.words import word_set
from simplify.sentences.grammar import (
    Doc,
    Token,
    can_be_verb,
    children,
    is_sentence,
    root_of,
    tensed,
)
from simplify.sentences.parsing import parse_tidied
from simplify.sentences.wording import as_sentence, is_balanced

_SUBORDINATORS = word_set("if when because although though while whilst unless whereas where since")
_CUT_SHORT = re.compile(r"\b(?:(?:that|both) \w+|be|especially|particularly)\.$")
_INNER_CLAUSES = ("relcl", "advcl", "csubj", "acl", "pcomp", "ccomp")


def parse_alone(text: str) -> Doc | None:
    """Return the parse of the text, if it makes a whole sentence."""
    text = as_sentence(text)
    if not is_balanced(text) or not is_sentence(doc := parse_tidied(text)):
        return None
    root = root_of(doc)
    is_stranded = any(_opens_clause(word) for word in doc[: root.i]) and not any(
        word.dep_ in _INNER_CLAUSES for word in doc[: root.i]
    )
    is_cut_short = _CUT_SHORT.search(text) is not None
    return doc if can_be_verb(tensed(root)) and not (is_stranded or is_cut_short) else None


def parse_half(half: Doc) -> Doc | None:
    """Parse a span alone. Its main verb must also be a verb in the whole sentence."""
    doc = parse_alone(half.text)
    if doc is None:
        return None
    root = root_of(doc)
    is_verb = any(word.pos_ in ("VERB", "AUX") for word in half[tensed(root).i :][:1])
    is_two_sentences = any(word.i < root.i for word in children(root, "ccomp"))
    return doc if is_verb and not is_two_sentences else None


def _opens_clause(word: Token) -> bool:
    is_preposition = word.lower_ == "since" and word.dep_ == "prep" and "," in word.doc.text
    return word.tag_[0] == "W" or (word.lower_ in _SUBORDINATORS and not is_preposition)
