"""What held for some now holds for all: "unpaid fines" turned into "all fines"."""

from collections.abc import Iterator

from quality.checks.facts.messages import changed
from quality.checks.facts.passage import REACH, Passage
from quality.checks.finding import Finding

ADVICE = "Readers need to know who or what this applies to."
UNIVERSAL = ("everyone", "every")
PREPOSITIONS = {"at", "for", "in", "on", "of"}
LIMITING = ("not", "if", "when", "restriction")


def check_scope(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    if not rewrite.has(*UNIVERSAL) or original.has(*UNIVERSAL) or original.is_story:
        return
    if any(rewrite.new(mark, original) for mark in LIMITING) or "that" in rewrite.words:
        return
    if words := _opened_to_all(original, rewrite) or _lost_qualifier(original, rewrite):
        yield changed("lost_condition", words[:1], words[1:], ADVICE)


def _opened_to_all(original: Passage, rewrite: Passage) -> list[str]:
    """Find "is reserved for members" turned into "anyone can use it"."""
    for place in original.marked("restriction")[:REACH]:
        if not rewrite.content.issuperset(original.following(place)):
            universal = rewrite[rewrite.marked_any(UNIVERSAL)[0]]
            return [original.text(place, original.clause_end(place)), universal.text]
    return []


def _lost_qualifier(original: Passage, rewrite: Passage) -> list[str]:
    """Find a noun that has "all" or "every" in place of the word that narrowed it."""
    for new in rewrite.marked("every")[:REACH]:
        noun = rewrite[new + 1]
        if not noun.content or noun.unit or noun.key not in original.content:
            continue
        if rewrite[new + 2].word in ("you", "we", "still"):
            continue  # "Outstanding fees" are "all fees you owe".
        old = next(place for place, term in enumerate(original.terms) if term.key == noun.key)
        qualifier = original[old - 1]
        if _is_qualifier(original, old - 1) and qualifier.deed not in rewrite.deeds:
            return [original.text(old - 1, old + 1), rewrite.text(new, new + 2)]
    return []


def _is_qualifier(line: Passage, place: int) -> bool:
    """Whether the word before a noun narrows it, and is not the verb of "covers repairs"."""
    term = line[place]
    if term.word == "most":
        return True
    if line.starts_sentence(place):
        return term.content and not line.is_order
    return term.content and line[place - 1].word in PREPOSITIONS
