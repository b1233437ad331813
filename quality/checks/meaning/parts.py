"""Cuts a passage and its rewrite into parts that match. The model learned from single sentences."""

from collections.abc import Sequence

from corpus_text.sentences import split_sentences
from documents.alignment import align
from quality.checks.meaning.features import Pair

MAX_WHOLE_CHARACTERS = 200


def changed_parts(original: str, rewrite: str) -> list[Pair]:
    """Return at least one pair. Sentences may have been moved, split or joined."""
    lines = split_sentences(original) if len(original) > MAX_WHOLE_CHARACTERS else []
    sentences = split_sentences(rewrite) if len(lines) > 1 else []
    links = align(lines, sentences) if len(sentences) > 1 else []
    links = [link for link in links if link.original and link.simplified]
    if len(links) < 2:
        return [(original, rewrite)]
    before = _gathered(lines, [link.original for link in links])
    after = _gathered(sentences, [link.simplified for link in links])
    parts = list(zip(before, after, strict=True))
    return [part for part in parts if part[0] != part[1]] or parts[:1]


def _gathered(sentences: list[str], linked: Sequence[Sequence[int]]) -> list[str]:
    """A sentence with no match goes with the one before it, where it shows as lost or added."""
    owners = {index: owner for owner, indexes in enumerate(linked) for index in indexes}
    groups: list[list[str]] = [[] for _ in linked]
    owner = owners[min(owners)]
    for index, sentence in enumerate(sentences):
        owner = owners.get(index, owner)
        groups[owner].append(sentence)
    return list(map(" ".join, groups))
