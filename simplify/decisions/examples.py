"""Reads editors' decisions off line-aligned texts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from corpus_text.sentences import split_sentences
from corpus_text.words import words

REDUCED_BY_WORDS = 10  # Štajner and Saggion (2013), section 3.1


class Example(NamedTuple):
    text: str
    document: int
    position: int
    label: bool


def split_examples(originals: Sequence[str], versions: Sequence[Sequence[str]]) -> list[Example]:
    """Label each line by whether most versions split it. Blank rewrites have no vote."""
    return _examples(originals, versions, _was_split)


def delete_examples(originals: Sequence[str], versions: Sequence[Sequence[str]]) -> list[Example]:
    """Label each line by whether most versions leave it blank."""
    return _examples(originals, versions, lambda original, rewrite: not rewrite)


def is_reduced(original: str, rewrite: str) -> bool:
    """A line that lost many words may have been split and half deleted, so it is in no class."""
    return len(words(original)) - len(words(rewrite)) >= REDUCED_BY_WORDS


def _was_split(original: str, rewrite: str) -> bool | None:
    if len(split_sentences(rewrite)) > len(split_sentences(original)):
        return True
    return None if not rewrite or is_reduced(original, rewrite) else False


def _examples(
    originals: Sequence[str],
    versions: Sequence[Sequence[str]],
    vote: Callable[[str, str], bool | None],
) -> list[Example]:
    """A blank original line starts a new document."""
    examples = []
    document = position = 0
    for original, *rewrites in zip(originals, *versions, strict=True):
        if not original:
            document, position = document + 1, 0
            continue
        votes = [vote(original, rewrite) for rewrite in rewrites]
        if votes.count(True) or votes.count(False):
            label = votes.count(True) > votes.count(False)
            examples.append(Example(original, document, position, label))
        position += 1
    if len({example.document for example in examples}) == 1:
        # One run of lines is most often a set of unrelated sentences, whose order means nothing.
        return [example._replace(position=0) for example in examples]
    return examples
