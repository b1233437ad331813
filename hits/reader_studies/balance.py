"""Which version a reader gets. No Django."""

from collections import Counter
from collections.abc import Sequence
from random import Random


def next_version(
    names: Sequence[str], of_passage: Counter[str], of_reader: Counter[str], chance: Random
) -> str:
    """The one with the fewest readers, then the one that this reader has met least, then by lot."""
    return min(names, key=lambda name: (of_passage[name], of_reader[name], chance.random()))
