"""Fits the sentence splitter's tagger to spaCy's labels, and compares it with people's.

    python -m benchmarks.tagger_fit DATA_FOLDER

It writes the weights in place. docs/sentence-suggestions.md lists the texts that it learns from.
"""

import json
import sys
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import SGDClassifier

from benchmarks.data import argument_parser, lines_of
from corpus_text.models.parser import parser
from corpus_text.reading import read_document
from corpus_text.sentences import split_sentences
from simplify.sentences import tagger

# The Penn Treebank's tags, by how they start. The first match holds, and the rest are nouns.
_PENN = {
    "NNP": "p",
    "NNS": "s",
    "PRP$": "d",
    "PRP": "r",
    "EX": "r",
    "DT": "d",
    "PDT": "d",
    "JJ": "j",
    "RB": "a",
    "CD": "0",
    "CC": "c",
    "IN": "i",
    "RP": "i",
    "TO": "t",
    "W": "w",
    "MD": "m",
    "VBZ": "z",
    "VBP": "v",
    "VBD": "y",
    "VBN": "e",
    "VBG": "g",
    "VB": "b",
}
_LEAST_USES = 6
_LEAST_WEIGHT = 0.15  # Smaller ones are dropped, to keep the file small.
_STEPS = 25  # Whole steps in a weight of 1
_EVERYDAY_WEIGHT = 2.0
_TERMS = ("github-terms-of-service.md", "apache-license-2.0.txt")


def from_penn(tag: str) -> str:
    return next((ours for penn, ours in _PENN.items() if tag.startswith(penn)), "n")


def label(doc: Any, token: tagger.Token) -> str:
    if token.text in tagger.MARKS:
        return token.text
    span = doc.char_span(token.start, token.end, alignment_mode="expand")
    if token.text == '"' or not span:
        return "p"
    if span[-1].tag_ == "POS":
        return "o"
    word = span[0] if token.text.endswith(("n't", "cannot")) else span.root
    tag = from_penn(word.tag_)
    if word.dep_ == "mark":
        return "k"
    if tag == "t" and word.head.dep_ == "advcl":
        return "u"
    if tag == "d" and word.dep_ not in ("det", "poss", "predet", "preconj"):
        return "r"
    return "j" if tag in "eg" and word.dep_ in ("amod", "compound") else tag


def sources(data: Path) -> Iterator[tuple[str, float]]:
    """Yield each text with its weight. Few of them address a reader, so those count more."""
    terms = (data / "everyday-documents" / name for name in _TERMS)
    for path in (*sorted((data / "plainlanguage-gov").glob("*/**/*-*.md")), *terms):
        lines = read_document(path.read_bytes(), path.name).lines
        yield from ((line.text, _EVERYDAY_WEIGHT) for line in lines)
    for path in sorted((data / "onestopenglish/Texts-SeparatedByReadingLevel").glob("[AE]*/*.txt")):
        yield from ((line, 1.0) for line in lines_of(path))
    decisions = json.loads((data / "legal-sbd/bva.json").read_bytes()).values()
    yield from ((" ".join(decision["text"].split()), 1.0) for decision in decisions)
    for pair in json.loads((data / "swipe/swipe_test_id.json").read_text(encoding="utf-8")):
        yield from ((pair[side], 1.0) for side in ("r_content", "s_content"))


def fit(data: Path) -> None:
    weighted = {part: weight for text, weight in sources(data) for part in split_sentences(text)}
    pipeline, keys, labels, importance = parser(), array("I"), [], []
    if pipeline is None:
        sys.exit("Fitting needs spaCy. Run `corpus fetch_models`.")
    for doc in pipeline.pipe(weighted, disable=["ner", "lemmatizer"]):
        own = tagger.tokens(doc.text)
        tags = "".join(label(doc, token) for token in own)
        for at, tag in enumerate(tags):
            if tag not in tagger.MARKS:
                keys.extend(tagger.features(own, tags[:at]))
                labels.append(tagger.TAGS.index(tag))
                importance.append(weighted[doc.text])
    names, columns, uses = np.unique(keys, return_inverse=True, return_counts=True)
    starts = np.arange(0, len(keys) + 1, len(keys) // len(labels))
    is_common = uses >= _LEAST_USES
    table = csr_matrix((np.ones(len(keys), np.float32), columns, starts))[:, is_common]
    model = SGDClassifier(
        alpha=2e-6, max_iter=6, tol=None, average=True, fit_intercept=False, random_state=0
    )
    weights = model.fit(table, labels, sample_weight=importance).coef_.T
    steps = np.where(abs(weights) < _LEAST_WEIGHT, 0, weights * _STEPS).round().clip(-127, 127)
    kept = steps.any(axis=1)
    np.savez_compressed(
        tagger.WEIGHTS, keys=names[is_common][kept], weights=steps[kept].astype(np.int8)
    )
    print(f"{len(labels)} words, {kept.sum()} features")


def compare(data: Path) -> None:
    """The treebank's tags do not tell these kinds apart, so each counts as one."""
    merged, agreed = str.maketrans("kru", "idt"), []
    treebank = (data / "ud-english-ewt/en_ewt-ud-test.conllu").read_text(encoding="utf-8")
    for block in treebank.strip().split("\n\n"):
        text = block.partition("# text = ")[2].partition("\n")[0]
        ours, end = {(word.start, word.end): word.tag for word in tagger.tagged(text)}, 0
        for number, form, _, _, penn, *_ in (r.split("\t") for r in block.split("\n") if "\t" in r):
            if number.isdecimal() and (start := text.find(form, end)) >= 0:
                end = start + len(form)
                if form.isalpha() and (tag := ours.get((start, end))):
                    agreed.append(tag.translate(merged) == from_penn(penn).translate(merged))
    print(f"{np.mean(agreed):.1%} of {len(agreed)} words have the tag that UD English EWT gives")


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    fit(data)
    compare(data)


if __name__ == "__main__":
    main()
