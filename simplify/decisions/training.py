"""Fits a classifier to line-aligned files."""

from collections.abc import Callable, Sequence
from typing import Any

from tqdm import tqdm

from corpus_text.errors import InputError
from corpus_text.files import read_file, read_lines
from simplify.decisions.examples import Example
from simplify.decisions.features import Features, extract_features
from simplify.decisions.model import Classifier, fit_classifier

MIN_EXAMPLES_PER_CLASS = 10

Labeller = Callable[[Sequence[str], Sequence[Sequence[str]]], list[Example]]


def read_examples(paths: Sequence[str], label: Labeller) -> list[Example]:
    """Read an original, which comes first, and its simplified versions."""
    if len(paths) < 2:
        raise InputError(f"{paths[0]} has no simplified file. Name one or more after it.")
    originals, *versions = (read_lines(read_file(path), path) for path in paths)
    while originals and not originals[-1]:
        originals.pop()
    for path, version in zip(paths[1:], versions, strict=True):
        if len(version) < len(originals) or any(version[len(originals) :]):
            raise InputError(
                f"{paths[0]} has {len(originals)} lines and {path} has {len(version)}. "
                "Give each line its rewrite, or an empty line, on the same line number."
            )
    return label(originals, [version[: len(originals)] for version in versions])


def check_classes(examples: Sequence[Example], decision: str) -> None:
    positive = sum(example.label for example in examples)
    if min(positive, len(examples) - positive) < MIN_EXAMPLES_PER_CLASS:
        raise InputError(
            f"In these files {positive} lines were {decision} and {len(examples) - positive} were "
            f"not. Add files until there are at least {MIN_EXAMPLES_PER_CLASS} of each."
        )


def features_of(pipeline: Any, examples: Sequence[Example]) -> Features:
    texts = tqdm([example.text for example in examples], "Parsing", unit="line", disable=None)
    return extract_features(pipeline, texts, (example.position for example in examples))


def train_classifier(pipeline: Any, examples: Sequence[Example]) -> Classifier:
    return fit_classifier(features_of(pipeline, examples), [example.label for example in examples])
