"""The items of a campaign that asks for a word's definition (Kauchak's familiarity study)."""

import random

from corpus_text.errors import InputError
from corpus_text.tables import read_table
from quality.items import NewItem

OPTIONS = 4


def definition_items(data: bytes, name: str) -> list[NewItem]:
    """Read a table of words and definitions. The wrong options are other words' definitions."""
    definitions: dict[str, str] = {}
    for row in read_table(data, name, ["word", "definition"]).rows:
        word, definition = row.cells["word"], row.cells["definition"]
        if not word or not definition:
            raise InputError(f"{name}, row {row.number}: give both a word and its definition.")
        if definitions.setdefault(word, definition) != definition:
            raise InputError(f"{name}, row {row.number}: “{word}” already has a definition.")
    distinct = list(dict.fromkeys(definitions.values()))
    if len(distinct) < OPTIONS:
        raise InputError(f"{name} needs at least {OPTIONS} different definitions.")
    items = []
    for word, right in definitions.items():
        options = random.sample(distinct, OPTIONS)
        if right not in options:
            options[random.randrange(OPTIONS)] = right
        items.append(NewItem(word, details={"options": options, "definition": right}))
    return items
