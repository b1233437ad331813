"""Items dropped from a rule, or added to it: "bring your ID and proof of address"."""

from collections.abc import Iterator

from quality.checks.facts.messages import dropped, invented
from quality.checks.facts.passage import Passage
from quality.checks.finding import Finding

# One word after "and" is often only a doublet, as in "null and void".
MIN_ITEM_WORDS = 2
ITEM_ENDS = {
    "and",
    "or",
    "to",
    "at",
    "in",
    "on",
    "with",
    "when",
    "that",
    "which",
    "before",
    "after",
}


def check_lists(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    if (item := _unmatched_item(original, rewrite)) and original.is_rule:
        yield dropped("dropped_item", [item])
    elif (item := _unmatched_item(rewrite, original)) and (original.is_rule or rewrite.binds):
        yield invented("added_item", [item])


def _joins(line: Passage) -> list[int]:
    return [place for place in line.marked("small_opposites") if line.terms[place].word == "and"]


def _unmatched_item(line: Passage, other: Passage) -> str:
    """Return an item after "and" for which the other passage has no words at all."""
    joins = _joins(line)
    if len(joins) <= len(_joins(other)):
        return ""
    own_words = len(line.content - other.content)
    other_words = len(other.content - line.content)
    for start in joins:
        limit = line.clause_end(start)
        end = next((p for p in range(start + 2, limit) if line[p].word in ITEM_ENDS), limit)
        keys = set(line.keys(start, end))
        is_missing = len(keys) >= MIN_ITEM_WORDS and keys.isdisjoint(other.content)
        # The other passage's own words may be this item reworded, unless they replace the rest.
        if is_missing and other_words <= own_words - len(keys) and start not in line.brackets:
            return line.text(start, end)
    return ""
