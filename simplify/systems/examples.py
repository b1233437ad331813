"""The pairs that simplifiers learn from."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from corpus_text.errors import InputError
from corpus_text.files import read_file
from documents.licences import LICENCES
from evaluation.parallel_files import read_originals, read_parallel
from releases.frozen.reading import read_train_pairs

MAX_EXAMPLES = 100_000  # Keeps training within minutes, however the corpus grows.
MAX_CHARACTERS = 700  # Longer lines are seldom one sentence, and align badly.
_OPEN_LICENCES = {name for name, licence in LICENCES.items() if licence.redistributable}


class NothingToLearn(InputError):
    """The pairs are sound, but too few."""


class Example(NamedTuple):
    original: str
    simplified: str
    document: str = ""  # Its name in the corpus, which decides who may see the example.
    is_restricted: bool = False


def file_examples(paths: Sequence[str]) -> list[Example]:
    """Read a file of originals and the line-aligned files that simplify it."""
    first, *others = paths
    if not others:
        raise InputError(f"{first} has nothing to pair with. Name its simplified files after it.")
    originals = read_originals(read_file(first), first)
    return [
        Example(original, simplified)
        for path in others
        for original, simplified in zip(
            originals, read_parallel(read_file(path), path, originals), strict=True
        )
        if simplified
    ]


def release_examples(path: str | Path) -> list[Example]:
    """Read a release's train part. Its other parts are never opened."""
    return [
        Example(pair.original, pair.simplified, pair.document, pair.licence not in _OPEN_LICENCES)
        for pair in read_train_pairs(path)
    ]


def usable_examples(examples: Iterable[Example]) -> list[Example]:
    """Return up to MAX_EXAMPLES, an original's together, in a shuffled order that never varies."""
    groups = defaultdict(list)
    for example in examples:
        if max(len(example.original), len(example.simplified)) <= MAX_CHARACTERS:
            groups[example.original].append(example)
    order = sorted(groups, key=lambda original: (crc32(original.encode()), original))
    usable = [example for original in order for example in groups[original]][:MAX_EXAMPLES]
    if all(example.original == example.simplified for example in usable):
        raise NothingToLearn(
            "There is nothing to learn from: no line differs from its original. Give parallel "
            "files, or a release whose train part has simplified lines."
        )
    return usable
