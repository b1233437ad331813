"""The 24 features of Štajner and Saggion's Table 2, from Universal Dependencies tags.

spaCy's English pipelines do not use UD's relation names, so the features rest on parts of speech,
morphology and the side on which a word's head lies. Those mean the same in every pipeline.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_text.words import words

Token = Any  # spaCy is optional, so its types cannot be imported.
Features = NDArray[np.float64]

# A longer line is cut here, which bounds the parser's memory. It is a likely split all the same.
MAX_CHARACTERS = 2000
_NOMINALS = ("NOUN", "PROPN", "PRON")
_VERBS = ("VERB", "AUX")


def _is(*parts_of_speech: str) -> Callable[[Token], bool]:
    return lambda token: token.pos_ in parts_of_speech


def _has(token: Token, feature: str) -> bool:
    return feature in token.morph


def _is_indicative(token: Token) -> bool:
    # English pipelines leave the mood off most finite verbs.
    return _has(token, "Mood=Ind") or (_has(token, "VerbForm=Fin") and not token.morph.get("Mood"))


def _is_gerund(token: Token) -> bool:
    return _has(token, "VerbForm=Ger") or _has(token, "Aspect=Prog")


def _modifies_noun(token: Token) -> bool:
    return (
        token.head != token
        and token.head.pos_ in _NOMINALS
        and token.pos_ not in ("PUNCT", "CCONJ", "AUX")
        and token.dep_ not in ("conj", "case", "nsubj", "mark")
    )


def _is_premodifier(token: Token) -> bool:
    return _modifies_noun(token) and token.i < token.head.i


def _is_adverbial(token: Token) -> bool:
    return token.head.pos_ in _VERBS and token.dep_ in (
        "advmod",
        "advcl",
        "obl",
        "prep",
        "npadvmod",
    )


_COUNTS: dict[str, Callable[[Token], bool]] = {
    "v": _is(*_VERBS),
    "ind": _is_indicative,
    "sub": lambda token: _has(token, "Mood=Sub"),
    "inf": lambda token: _has(token, "VerbForm=Inf"),
    "pcp": lambda token: _has(token, "VerbForm=Part") and not _is_gerund(token),
    "ger": _is_gerund,
    "adj": _is("ADJ"),
    "adv": _is("ADV"),
    "pron": _is("PRON"),
    "det": _is("DET"),
    "n": _is("NOUN", "PROPN"),
    "prep": _is("ADP"),
    "cc": _is("CCONJ"),
    "cs": _is("SCONJ"),
    "prem": _is_premodifier,
    "postm": lambda token: _modifies_noun(token) and token.i > token.head.i,
    "main": lambda token: token.pos_ in _VERBS and not token.dep_.startswith("aux"),
    "nh": lambda token: token.pos_ in _NOMINALS and not _is_premodifier(token),
    "advl": _is_adverbial,
    "punc": _is("PUNCT"),
    "num": _is("NUM"),
}
NAMES = (*_COUNTS, "sent", "char", "words")


def extract_features(pipeline: Any, texts: Iterable[str], positions: Iterable[float]) -> Features:
    """Return a row for each text, in the order of NAMES. A document's first line has position 0."""
    docs: Iterator[Any] = pipeline.pipe(
        (text[:MAX_CHARACTERS] for text in texts), disable=["ner", "lemmatizer"], batch_size=64
    )
    rows = [
        [
            *(sum(map(counts, doc)) for counts in _COUNTS.values()),
            position,
            len(doc.text),
            len(words(doc.text)),
        ]
        for doc, position in zip(docs, positions, strict=True)
    ]
    return np.array(rows, dtype=float).reshape(-1, len(NAMES))
