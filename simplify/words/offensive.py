"""Words that the editor never puts in a writer's mouth."""

from functools import cache

from corpus_text.forms import lemmas
from simplify.words.data_files import data_lines


@cache
def _offensive() -> frozenset[str]:
    return frozenset(" ".join(data_lines("offensive.txt")).split())


def is_offensive(text: str) -> bool:
    return any(not _offensive().isdisjoint(lemmas(word)) for word in text.split())
