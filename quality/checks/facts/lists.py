"""Items dropped from a rule, or added to it: "bring your ID and proof of address"."""

from collections.abc import Iterator
from itertools import pairwise

from corpus_text.words import word_set
from quality.checks.facts.messages import dropped, invented
from quality.checks.facts.passage import Passage
from quality.checks.finding import Finding

# One word after "and" is often only a doublet, as in "null and void".
MIN_ITEM_WORDS = 2
MAX_SERIES_ITEM_TERMS = 5
DIVIDERS = {",", ";", ".", "and", "or"}
ITEM_ENDS = word_set("and or to at in on with when that which before after")


def check_lists(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    if original.is_rule and (
        item := _unmatched_item(original, rewrite)
        or _lost_from_series(original, rewrite)
        or _lost_manner(original, rewrite)
    ):
        yield dropped("dropped_item", [item])
    elif (item := _unmatched_item(rewrite, original)) and (original.is_rule or rewrite.binds):
        yield invented("added_item", [item])


def _joins(line: Passage) -> list[int]:
    return [place for place in line.marked("small_opposites") if line.terms[place].word == "and"]


def _unmatched_item(line: Passage, other: Passage) -> str:
    """Return an item after "and" for which the other passage has no words at all."""
    if "and" not in line.words:
        return ""
    joins = _joins(line)
    if len(joins) <= len(_joins(other)):
        return ""
    for start in joins:
        end = _item_end(line, start)
        if len(line.keys(start, end)) >= MIN_ITEM_WORDS and _is_missing(line, start, end, other):
            return line.text(start, end)
    return ""


def _lost_from_series(original: Passage, rewrite: Passage) -> str:
    """Return an item of "A, B or C" that is gone from a series which became shorter."""
    if "," not in original.words or original.has("example"):
        return ""
    if not (original.binds or original.has("forbid")):
        return ""
    dividers = _dividers(original)
    if len(_dividers(rewrite)) >= len(dividers):
        return ""
    for comma, join in pairwise(dividers):
        is_series = original[comma].word == "," and _joins_last_item(original, join)
        if is_series and join - comma <= MAX_SERIES_ITEM_TERMS:
            last = join + 1 + (original[join].word == ",")
            for start, end in ((comma + 1, join), (last, _item_end(original, last - 1))):
                if _is_missing(original, start, end, rewrite):
                    return original.text(start, end)
    return ""


def _dividers(line: Passage) -> list[int]:
    """Return the places that divide items. ", and" is one, and a last full stop is none."""
    places = (place for place, term in enumerate(line.terms[:-1]) if term.word in DIVIDERS)
    return [place for place in places if line[place - 1].word not in DIVIDERS]


def _joins_last_item(line: Passage, place: int) -> bool:
    return line[place + (line[place].word == ",")].word in ("and", "or")


def _lost_manner(original: Passage, rewrite: Passage) -> str:
    """Return what is gone from an order or a right: "by fax", "with a permit", "for members"."""
    if original.is_order:
        openers = {"with", "by"}
    elif original.marked("may") and rewrite.marked("may") and not rewrite.has("if", "when"):
        openers = {"with", "for"}
    else:
        return ""
    lost = (openers & original.words) - rewrite.words
    for start, term in enumerate(original.terms if lost else ()):
        # After a word that is gone too, it was part of that: "speak with", "a request for".
        if term.word in lost and (original.is_order or original[start - 1].key in rewrite.content):
            end = _item_end(original, start)
            if _is_missing(original, start, end, rewrite):
                return original.text(start, end)
    return ""


def _item_end(line: Passage, start: int) -> int:
    limit = line.clause_end(start)
    return next((p for p in range(start + 2, limit) if line[p].word in ITEM_ENDS), limit)


def _is_missing(line: Passage, start: int, end: int, other: Passage) -> bool:
    keys = set(line.keys(start, end))
    is_kept = any(term.deed in other.deeds for term in line.terms[start:end] if term.content)
    if not keys or is_kept or start in line.brackets:
        return False
    # The other passage's own words may be this item reworded, unless they replace the rest.
    return len(other.content) <= len(line.content) - len(keys)
