"""Lost and invented conditions and exceptions.

A condition is kept if its words are still there, or if the rewrite has a new way to say "if".
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from quality.checks.facts.messages import dropped, invented
from quality.checks.facts.passage import Passage
from quality.checks.finding import Finding

ADVICE = "Readers need to know when this applies."
JOINS = ("and", "or")
QUOTED_TERMS = 8
SPANS = ("during", "while")
TIMINGS = ("early", "late", "first", "ahead")  # These may stand for a "before" or an "unless".
# An "only" in a rewrite may stand for any of these.
LIMITING = ("not", "must", "if", "when", "stands_for_not", "ceiling", "digits", "numbers")
# Any of these keeps "in writing", "in person" and the like.
MEANS = {"write", "letter", "mail", "person", "visit", "come", "certifi", "notari", "paper", "sign"}


class Condition(NamedTuple):
    """`keys` are the deeds of words that only it has. A `firm` one opens with a plain "if"."""

    start: int
    end: int
    keys: frozenset[str]
    firm: bool


def check_conditions(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    if (
        lost := _lost(original, rewrite)
        or _lost_requirement(original, rewrite)
        or _lost_only(original, rewrite)
    ):
        yield dropped("lost_condition", [lost], ADVICE)
    elif added := _added(original, rewrite) or _added_only(original, rewrite):
        yield invented("added_condition", [added], "Do not add new rules.")


@lru_cache(maxsize=512)
def _conditions(line: Passage) -> list[Condition]:
    is_inverted = line[0].word in ("should", "provided") and "?" not in line.words
    if not (is_inverted or line.has("if", "when") or "that" in line.words):
        return []
    places = set(line.marked("if"))
    weak = [place for place in line.marked("when") if not _only_describes(line, place)]
    weak += [place + 1 for place in _groups(line) if line[place + 1].word == "that"]
    if weak and not line.is_story:
        places.update(weak)
    if is_inverted:
        places.add(0)
    if not places:
        return []
    counts = Counter(term.deed for term in line.terms if term.content)
    found = []
    for start in sorted(places):
        end = _end(line, start)
        firm = "when" not in line[start].marks and line[start].word != "that"
        content = [term for term in line.terms[start:end] if term.content]
        if content and not firm and all(t.value or t.unit or "digits" in t.marks for t in content):
            continue  # "Before the tenth" is for the check on numbers.
        if end == start + 1:  # "Weather permitting", "for adults only"
            start = max(line.clause_start(start), start - 2)
        # "If A and B" is two conditions.
        joins = [p for p in range(start + 2, end - 2) if line[p].word in JOINS] if firm else []
        for left, right in zip([start, *joins], [*joins, end], strict=True):
            deeds = (term.deed for term in line.terms[left:right] if term.content)
            keys = frozenset(deed for deed in deeds if counts[deed] == 1)
            if keys:
                found.append(Condition(left, right, keys, firm and left == start))
    return found


def _groups(line: Passage) -> list[int]:
    """Return the nouns that a "that" can narrow down: "households that meet the limit"."""
    people = line.marked_any(("party", "group"))
    return [place for place in people if line.terms[place].word not in ("you", "we", "us")]


def _end(line: Passage, start: int) -> int:
    """A condition with no comma after it ends where the rule begins: "who rent may ..."."""
    end = line.clause_end(start)
    rule = (p for p in range(start + 3, end) if line[p].word in ("must", "shall", "may", "should"))
    return next(rule, end)


def _only_describes(line: Passage, place: int) -> bool:
    word = line[place].word
    if word in ("who", "whose", "where", "while") and line[place - 1].word == ",":
        return True
    return not line.is_rule and word in ("who", "whose", "where", "while", "during", "once")


def _quote(line: Passage, condition: Condition) -> str:
    return line.text(condition.start, min(condition.end, condition.start + QUOTED_TERMS))


def _openers(line: Passage) -> int:
    return len(line.marked("if")) + len(line.marked("when"))


def _lost(original: Passage, rewrite: Passage) -> str:
    conditions = [c for c in _conditions(original) if not c.keys <= rewrite.deeds]
    if not conditions:
        return ""
    new_words = len(rewrite.content - original.content)
    lost_words = len(original.content - rewrite.content)
    has_plain_opener = _openers(rewrite) >= _openers(original) or rewrite.new("when", original)
    tells_time = any(term.word in TIMINGS for term in rewrite.new("opposites", original))
    has_link = "?" in rewrite.words or any(
        rewrite[place].word not in original.words
        and not original.content.issuperset(rewrite.following(place)[:3])
        for place in rewrite.marked("link")
    )
    # "Show us a reason and you won't pay", "You must live here to qualify"
    may_imply = "and" in rewrite.words - original.words or (
        len(rewrite.marked("must")) > len(original.marked("must"))
    )
    has_place = _has_new_place(original, rewrite)
    for condition in conditions:
        has_opener = has_plain_opener or (tells_time and not _is_case(original, condition))
        size = len(condition.keys)
        kept = len(condition.keys & rewrite.deeds)
        # Half of its words will do, if something still marks them as a condition.
        is_enough = 2 * kept >= size if has_opener or has_link else 2 * kept > size
        if is_enough or (kept and not condition.firm):
            continue
        # New words may say the same thing, unless they only replace other words of the original.
        spare = new_words - (lost_words - (size - kept))
        if original[condition.start].word in JOINS:
            is_reworded = spare >= 1 or (new_words > 0 and bool(rewrite.words & {*JOINS, "but"}))
        elif has_opener or has_link or (has_place and original[condition.start].word in SPANS):
            is_reworded = new_words > 0 or kept > 0
        else:
            is_reworded = spare >= min(size - kept, 2) and (
                kept > 0 or may_imply or not condition.firm
            )
        if not is_reworded:
            return _quote(original, condition)
    return ""


def _has_new_place(original: Passage, rewrite: Passage) -> bool:
    """Whether the rewrite has a place that may stand for a time: "during lessons" is "in class"."""
    return any(
        term.word in ("in", "at", "on")
        and term.word not in original.words
        and not original.content.issuperset(rewrite.following(place)[:1])
        for place, term in enumerate(rewrite.terms)
    )


def _is_case(line: Passage, condition: Condition) -> bool:
    """Whether it opens like "in case" or "in the event", which a mere "first" cannot replace."""
    return condition.firm and line[condition.start].word.startswith("in ")


def _lost_requirement(original: Passage, rewrite: Passage) -> str:
    if not (original.marked("requirement") and original.is_rule):
        return ""
    if rewrite.content & MEANS or rewrite.marked("requirement") or "yourself" in rewrite.words:
        return ""
    for place in original.marked("requirement"):
        term = original[place]
        if "be" not in original[place - 1].marks and original[place + 1].word not in ("by", "in"):
            return term.text
    return ""


def _lost_only(original: Passage, rewrite: Passage) -> str:
    """Find "only adults may enter" turned into "adults may enter"."""
    if "only" not in original.words or not original.is_rule:
        return ""
    if any(word.startswith(("only", "just")) for word in rewrite.words):
        return ""
    if any(rewrite.new(mark, original) for mark in ("not", "must", "if", "stands_for_not")):
        return ""
    place = next(place for place in original.marked("when") if original[place].word == "only")
    return original.text(place, place + 2) if original[place + 1].content else ""


def _added_only(original: Passage, rewrite: Passage) -> str:
    """Find "you can pay online" turned into "you can only pay online"."""
    if "only" not in rewrite.words or not original.is_rule:
        return ""
    if original.has(*LIMITING) or original.words & {"just", "but"}:
        return ""
    place = next(place for place in rewrite.marked("when") if rewrite[place].word == "only")
    return rewrite.text(place, place + 2) if rewrite[place + 1].content else ""


def _added(original: Passage, rewrite: Passage) -> str:
    if len(rewrite.marked("if")) <= _openers(original):
        return ""
    lost_words = len(original.content - rewrite.content)
    for condition in _conditions(rewrite):
        is_new = condition.firm and condition.keys.isdisjoint(original.deeds)
        other_new_words = len(rewrite.content - original.content) - len(condition.keys)
        # An "if" often recasts the subject. After a subject that stayed, it has less to stand for.
        follows_subject = condition.start > 0 and original[original.opening].key == rewrite[0].key
        if is_new and lost_words <= other_new_words + follows_subject:
            return _quote(rewrite, condition)
    return ""
