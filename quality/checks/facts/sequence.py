"""Steps whose order was turned round: "read it before you sign" and "sign it, then read it"."""

from collections.abc import Iterator
from typing import NamedTuple

from quality.checks.facts.passage import Passage
from quality.checks.finding import Finding


class Steps(NamedTuple):
    place: int
    earlier: set[str]
    later: set[str]


def check_sequence(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    if not (original.marked("sequence") and rewrite.marked("sequence")) or original.is_story:
        return
    # "Do not sign before you read" names its steps in the order that it forbids.
    if len(original.marked("not")) != len(rewrite.marked("not")):
        return
    old, new = _steps(original), _steps(rewrite)
    if not (old.earlier and old.later and new.earlier and new.later):
        return  # "After that, ..." names only one step.
    crossed = old.earlier & new.later or old.later & new.earlier
    if crossed and not (old.earlier & new.earlier or old.later & new.later):
        words = original[old.place].text, rewrite[new.place].text
        message = f"The order of the steps around “{words[1]}” has changed. Check what comes first."
        yield Finding("opposite", message, words)


def _steps(line: Passage) -> Steps:
    """Read the first "A before B", "after A, B" or "A, then B"."""
    place = line.marked("sequence")[0]
    word = line[place].word
    named, rest = set(line.following(place)), set(line.preceding(place))
    if not rest:  # The other step has a clause of its own.
        leads = word != "then" and line.starts_sentence(place)
        joint = line.clause_end(place) if leads else line.clause_start(place) - 1
        rest = set(line.following(joint) if leads else line.preceding(max(joint, 0)))
    earlier, later = (named, rest) if word == "after" else (rest, named)
    return Steps(place, earlier - later, later - earlier)
