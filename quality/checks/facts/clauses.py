"""Conditions and listed items that one text has, and of which the other has no word."""

from collections.abc import Iterator, Sequence

from quality.checks.facts.messages import dropped, invented
from quality.checks.facts.passage import REACH, Passage
from quality.checks.finding import Finding

CONDITION_ADVICE = "Readers need to know when this applies."
OPENERS = ("if", "when")
JOINS = ("and", "or")
QUOTED_TERMS = 8


def doubt_clauses(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    if lost := _lost_condition(original, rewrite):
        yield dropped("lost_condition", [lost], CONDITION_ADVICE)
    elif added := _lost_condition(rewrite, original):
        yield invented("added_condition", [added], "Do not add new rules.")
    if lost := _lost_item(original, rewrite):
        yield dropped("dropped_item", [lost])
    elif added := _lost_item(rewrite, original):
        yield invented("added_item", [added])


def _lost_condition(line: Passage, other: Passage) -> str:
    places = line.marked_any(OPENERS)
    if len(places) <= len(other.marked_any(OPENERS)) or "?" in other.words:
        return ""
    if "only" in line.words - other.words and other.content <= line.content:
        only = next(place for place, term in enumerate(line.terms) if term.word == "only")
        return line.text(only, only + 2)
    return _missing(line, [(place, line.clause_end(place)) for place in places[:REACH]], other)


def _lost_item(line: Passage, other: Passage) -> str:
    if len(_dividers(line)) <= len(_dividers(other)):
        return ""
    spans = []
    for join in [place for place in _dividers(line) if line[place].word in JOINS][:REACH]:
        first = join - (line[join - 1].word == ",")
        spans += [(join, min(line.clause_end(join), join + 4)), (join, join + 2)]
        spans += [(max(line.clause_start(first - 1), first - n), first) for n in (3, 1)]
    return _missing(line, spans, other)


def _dividers(line: Passage) -> list[int]:
    """Return the places that divide items or sentences. ", and" is one, and a last stop is none."""
    words = [term.word for term in line.terms]
    signs = (",", ";", ".", "?")
    return [
        place
        for place, word in enumerate(words[:-1])
        if word in JOINS or (word in signs and words[place + 1] not in JOINS)
    ]


def _missing(line: Passage, spans: Sequence[tuple[int, int]], other: Passage) -> str:
    """Quote the fullest span whose words are all gone, with too few new ones to stand for them."""
    if len(other.content) >= len(line.content):
        return ""
    for start, end in sorted(spans, key=lambda span: -len(line.keys(*span))):
        keys = line.keys(start, end)
        if keys and other.content.isdisjoint(keys):
            return line.text(start, min(end, start + QUOTED_TERMS))
    return ""
