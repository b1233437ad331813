"""A line of a document, before it is stored."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    SENTENCE = "sentence"
    HEADING = "heading"
    LIST_ITEM = "list_item"
    TABLE_ROW = "table_row"
    LABEL = "label"  # The caption of a form field, an address or a like fragment.


PROSE_KINDS = (Kind.SENTENCE, Kind.LIST_ITEM)


class TextLine(NamedTuple):
    text: str
    kind: Kind = Kind.SENTENCE
    paragraph: int = 1
