"""Parses a text as one sentence, either as written or with what misleads the parser hidden."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from corpus_text.optional_models import parser
from simplify.sentences.grammar import Doc, root_of, subject_of
from simplify.sentences.wording import BRACKETS

_HYPHENATED = re.compile(r"\w(?:-\w+)+")
_LOOSE_POSSESSIVE = re.compile(r"’ s\b")


def parse_all(texts: Iterable[str]) -> dict[str, Doc]:
    unique = sorted(set(texts))
    docs = (_as_one_sentence(_pipeline().make_doc(text)) for text in unique)
    return dict(zip(unique, _pipeline().pipe(docs, disable=["ner"]), strict=True))


@lru_cache(maxsize=500)
def parse_tidied(text: str) -> Doc:
    """Parse with hyphenated words whole, and each bracket hidden in the word before it."""
    pipeline = _pipeline()
    tokens = pipeline.make_doc(text)
    if len(tokens) > 1:
        _merge_clutter(tokens)
    written, spaces = [token.text for token in tokens], [bool(t.whitespace_) for t in tokens]
    shown = [re.sub("’ ?", "'", BRACKETS.sub("", word)) or word for word in written]
    make_doc = type(tokens)
    tidied = _as_one_sentence(make_doc(pipeline.vocab, shown, spaces))
    columns = ["TAG", "POS", "LEMMA", "HEAD", "DEP"]
    analysis = pipeline(tidied, disable=["ner"]).to_array(columns)
    doc = make_doc(pipeline.vocab, written, spaces).from_array(columns, analysis)
    root = root_of(doc)
    if (
        root.tag_ in ("VBN", "VBD")
        and root.i < 3
        and root.lower_ == root.lemma_
        and not subject_of(root)
    ):
        root.tag_ = "VB"  # The tagger has seen few orders such as "Set a date".
    return doc


def _merge_clutter(doc: Doc) -> None:
    joined = {
        place
        for pattern in (BRACKETS, _HYPHENATED, _LOOSE_POSSESSIVE)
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
