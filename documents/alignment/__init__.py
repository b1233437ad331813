"""Find which lines of an original became which sentences of a simplification."""

from documents.alignment.aligner import MAX_CHARACTERS, MAX_LINES, align
from documents.alignment.links import (
    LineRewrite,
    Link,
    links_from_corrections,
    rewrites_from_links,
)

__all__ = [
    "MAX_CHARACTERS",
    "MAX_LINES",
    "LineRewrite",
    "Link",
    "align",
    "links_from_corrections",
    "rewrites_from_links",
]
