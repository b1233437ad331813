"""Parses a text as one sentence, either as written or with what misleads the parser hidden."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from corpus_text.forms import is_base_verb
from corpus_text.models.parser import parser
from simplify.sentences.grammar import Doc, is_sentence
from simplify.sentences.wording import BRACKETS

_HYPHENATED = re.compile(r"\w(?:-\w+)+")
_LOOSE_APOSTROPHE = re.compile(r"’ (?:s|d|ll|re|ve)\b")


def parse_all(texts: Iterable[str]) -> dict[str, Doc]:
    unique = sorted(set(texts))
    docs = (_as_one_sentence(_pipeline().make_doc(text)) for text in unique)
    return dict(zip(unique, _pipeline().pipe(docs, disable=["ner"]), strict=True))


@lru_cache(maxsize=500)
def parse_tidied(text: str) -> Doc:
    """Parse with hyphenated words whole, and each bracket hidden in the word before it."""
    tokens = _pipeline().make_doc(text)
    if len(tokens) > 1:
        _merge_clutter(tokens)
    written, spaces = [token.text for token in tokens], [bool(t.whitespace_) for t in tokens]
    shown = [re.sub("’ ?", "'", BRACKETS.sub("", word)) or word for word in written]
    doc = _with_analysis(written, spaces, _analyse(shown, spaces))
    if not is_sentence(doc) and is_base_verb(shown[0].lower()) and len(shown) > 1:
        # The parser has seen few orders such as "Set a date", but it knows one after "Please".
        analysis = _analyse(["Please", shown[0].lower(), *shown[1:]], [True, *spaces])
        if analysis[1].dep_ == "ROOT" and not list(analysis[0].children):
            return _with_analysis(written, spaces, analysis, skip=1)
    return doc


def _analyse(words: list[str], spaces: list[bool]) -> Doc:
    return _pipeline()(_as_one_sentence(_new_doc(words, spaces)), disable=["ner"])


def _with_analysis(words: list[str], spaces: list[bool], analysis: Doc, skip: int = 0) -> Doc:
    columns = ["TAG", "POS", "LEMMA", "HEAD", "DEP"]
    return _new_doc(words, spaces).from_array(columns, analysis.to_array(columns)[skip:])


def _new_doc(words: list[str], spaces: list[bool]) -> Doc:
    from spacy.tokens import Doc  # spaCy is optional.

    return Doc(_pipeline().vocab, words, spaces)


def _merge_clutter(doc: Doc) -> None:
    joined = {
        place
        for pattern in (BRACKETS, _HYPHENATED, _LOOSE_APOSTROPHE)
        for found in pattern.finditer(doc.text)
        for place in range(found.start() + (pattern is not BRACKETS), found.end())
    }
    starts = [token.i for token in doc if token.i == 0 or token.idx not in joined]
    with doc.retokenize() as retokeniser:
        for start, end in zip(starts, [*starts[1:], len(doc)], strict=True):
            if end - start > 1:
                retokeniser.merge(doc[start:end])


def _as_one_sentence(doc: Doc) -> Doc:
    for token in doc[1:]:
        token.is_sent_start = False
    return doc


def _pipeline() -> Any:
    pipeline = parser()
    assert pipeline is not None
    return pipeline
