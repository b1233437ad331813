"""Changed obligation: what one must do becomes what one may or should do, or the reverse."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from quality.checks.facts.messages import changed
from quality.checks.facts.passage import REACH, Passage
from quality.checks.finding import Finding

FORCES = ("must", "should", "may", "will", "forbid", "need_not")
CLASHES = {
    *(("must", "may"), ("must", "should"), ("may", "must"), ("should", "must")),
    *(("forbid", "need_not"), ("need_not", "forbid"), ("forbid", "should")),
}
# A chance is no promise, and advice is no mere choice. But people often let these pass.
SHIFTS = {("may", "will"), ("will", "may"), ("should", "may")}
ADVICE = "Keep clear what people must do, and what is up to them."


class Modal(NamedTuple):
    force: str
    text: str
    verb: str


def check_obligation(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    """Find a clash over one verb, or between the only modal of each text."""
    is_sole = len(modals(original)) == len(modals(rewrite)) == 1
    # A duty may be put as a condition: "you can apply only if you are 16".
    is_recast = any(
        len(original.marked(mark)) != len(rewrite.marked(mark)) for mark in ("if", "not")
    ) or ("only" in original.words) != ("only" in rewrite.words)
    for old, new in _changes(original, rewrite):
        is_reworded = is_sole and original.binds and old.verb not in rewrite.content
        is_same_deed = old.verb == new.verb != "" or is_reworded
        forces = old.force, new.force
        if forces in CLASHES and is_same_deed and (not is_recast or "forbid" in forces):
            yield changed("obligation", [old.text], [new.text], ADVICE)


def doubt_obligation(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    for old, new in _changes(original, rewrite):
        if (old.force, new.force) in CLASHES | SHIFTS:
            yield changed("obligation", [old.text], [new.text], ADVICE)


def _changes(original: Passage, rewrite: Passage) -> Iterator[tuple[Modal, Modal]]:
    """Pair each modal whose force became rarer with each whose force became commoner."""
    before, after = modals(original), modals(rewrite)

    def gain(modal: Modal) -> int:
        was, now = (sum(m.force == modal.force for m in side) for side in (before, after))
        return now - was

    return product((m for m in before if gain(m) < 0), [m for m in after if gain(m) > 0])


@lru_cache(maxsize=512)
def modals(line: Passage) -> list[Modal]:
    found = (_modal(line, place, force) for force in FORCES for place in line.marked(force)[:REACH])
    modals = [modal for modal in found if modal]
    for place in line.marked("not")[:REACH]:  # "Do not ..." and "Never ..." forbid.
        start = place - (line[place - 1].word == "do")
        if line[place].word in ("not", "don't", "never") and line.starts_sentence(start):
            verb = "".join(line.following(place)[:1])
            modals.append(Modal("forbid", line.text(start, place + 1), verb))
    return modals


def _modal(line: Passage, place: int, force: str) -> Modal | None:
    term = line[place]
    lead = line.terms[max(line.clause_start(place), place - 3) : place]
    # "So that you can pay", "if you need help" and "may be required" lay down nothing.
    if any(not t.marks.isdisjoint(("subordinate", "if", "when", "may")) for t in lead[-2:]):
        return None
    if "determiner" in line[place - 1].marks or (term.text == "May" and lead):
        return None  # A noun.
    verb = "".join(line.following(place)[:1])
    if force in ("must", "should", "may"):
        if line[place + 1].word in ("not", "never"):
            force = "need_not" if term.word == "need" else "forbid"
            return Modal(force, line.text(place, place + 2), verb)
        if back := next((n for n, t in enumerate(reversed(lead), 1) if "not" in t.marks), 0):
            excuses = force == "must" and term.word not in ("must", "shall")
            force = "need_not" if excuses else "forbid"
            return Modal(force, line.text(place - back, place + 1), verb)
    return Modal(force, term.text, verb)
