"""Parses each text as one sentence."""

from collections.abc import Iterable

from corpus_text.models.parser import parser
from simplify.sentences.grammar import Doc


def parse_all(texts: Iterable[str]) -> dict[str, Doc]:
    pipeline, unique = parser(), sorted(set(texts))
    assert pipeline is not None
    docs = (_as_one_sentence(pipeline.make_doc(text)) for text in unique)
    return dict(zip(unique, pipeline.pipe(docs, disable=["ner"]), strict=True))


def _as_one_sentence(doc: Doc) -> Doc:
    for token in doc[1:]:
        token.is_sent_start = False
    return doc
