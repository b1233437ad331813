"""Findings on a line, seen against the whole document. A fact that only moved is not lost."""

import re
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from corpus_text.kinds import ENUMERATOR
from quality.checks.brief import merged
from quality.checks.catalogue import FACT_CHECKS
from quality.checks.facts import check_facts
from quality.checks.facts.messages import changed, dropped, invented
from quality.checks.facts.obligation import ADVICE, CLASHES, Modal, modals
from quality.checks.facts.passage import Passage, Term, passage
from quality.checks.facts.quantities import Quantity, quantities
from quality.checks.finding import Finding, quote

# Each check of a thing that can move, with what it becomes if the thing is only lost or only new.
_MOVABLE = {
    check: (f"dropped_{thing}", f"added_{thing}")
    for thing, checks in {
        "number": ("changed_number", "dropped_number", "added_number", "changed_unit"),
        "name": ("changed_name", "dropped_name", "added_name"),
    }.items()
    for check in checks
}
_CLAUSES = ("lost_condition", "dropped_item", "added_item", "added_condition")
_DENIALS = ("forbid", "need_not")
_CHANCES = ("could", "might")
_CLASHES = CLASHES | {("must", denial) for denial in _DENIALS}
_SECTION = r"(?:§|Sec\.|Section) ?\d[\d.-]*|\d+(?:\.\d+)+\.?(?= [A-Z])"
_LABEL = re.compile(rf"^(?:(?:{_SECTION}|{ENUMERATOR.pattern}) )+")
_QUESTION_WORD = re.compile(r"\b(?:What|Which|Who|How|When)\b(?=[^.?]{0,200}\?)")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
LIKE_LINES = 5
LISTED_UNITS = 2
SAME_STATEMENT = 0.5  # Two texts that share this much of the shorter's words say the same thing.
MOSTLY_KEPT = 0.4  # Plain language replaces many words, so this share shows that a text is there.


class Unit(NamedTuple):
    """Linked lines and their rewrite. A deletion has no rewrite, and a new sentence no original."""

    original: str
    rewrite: str


class _Side:
    """What one of the two texts holds. `accounted` leaves out what a line's counterpart has."""

    def __init__(self, pairs: Iterable[tuple[str, str]], *, accounted: bool) -> None:
        self.lines: list[Passage] = []
        self.keys: set[str] = set()
        self.forms: set[object] = set()
        for text, counterpart in pairs:
            line, other = passage(text), passage(counterpart if accounted else "")
            self.lines.append(line)
            self.keys |= _keys(line) - _keys(other)
            self.forms |= _forms(quantities(line)) - _forms(quantities(other))

    def has(self, words: str, source: Passage) -> bool:
        """Whether a number or name, as `source` wrote it, is here."""
        if same := [q for q in quantities(source) if source.text(q.start, q.end) == words]:
            is_bare = not same[0].measure  # It may be part of a code here, as in "x3333".
            found = (not self.forms.isdisjoint({q.value} if is_bare else q.forms) for q in same)
            return any(found) or (is_bare and words in self.keys)
        wanted = passage(words).content or _keys(passage(words))
        return bool(wanted) and wanted <= self.keys

    def share_of(self, text: str) -> float:
        wanted = passage(text).content
        return len(wanted & self.keys) / len(wanted) if wanted else 1.0

    def most_like(self, content: set[str]) -> list[Passage]:
        best = nlargest(LIKE_LINES, self.lines, key=lambda line: len(line.content & content))
        return [line for line in best if line.content & content]


class Whole:
    """`is_free`: the version came unaligned, so its writer was not rewriting line for line.

    Otherwise a fact has moved only if it turns up in a line that had no call for it.
    """

    def __init__(self, units: Sequence[Unit], *, is_free: bool) -> None:
        self.is_free = is_free
        self.original = _Side(units, accounted=not is_free)
        self.rewrite = _Side(((new, old) for old, new in units), accounted=not is_free)
        self.forces = {modal.force for line in self.original.lines for modal in modals(line)}
        self.limits = [limit for line in self.original.lines for limit in _limits(line)]
        self.items_of = {
            new: " ".join(item.rewrite for item in units[place + 1 : place + 1 + LISTED_UNITS])
            for place, (_, new) in enumerate(units)
            if new.endswith(":")
        }

    def sift(self, unit: Unit, findings: Sequence[Finding]) -> list[Finding]:
        """Return those of a unit's findings that hold across the whole document."""
        kept = [left for finding in findings if (left := self._left_of(unit, finding))]
        if not self.is_free:
            return merged(kept)
        return _joined([*kept, *self._changed_duties(unit), *self._turned_limits(unit)])

    def _left_of(self, unit: Unit, finding: Finding) -> Finding | None:
        if finding.check in _MOVABLE:
            return self._nowhere(unit, finding)
        if not self.is_free or finding.check in ("empty", "garbage", "not_english"):
            return finding
        return finding if self._holds(unit, finding) else None

    def _holds(self, unit: Unit, finding: Finding) -> bool:
        check, _, words = finding
        if check == "dropped_term":
            return any(self.rewrite.share_of(term) < 1 for term in words)
        if check == "low_meaning" or not unit.rewrite:
            is_gone = self.rewrite.share_of(unit.original) < MOSTLY_KEPT
            return is_gone and check in ("low_meaning", "obligation", "dropped_blank")
        # What is left compares two wordings, which says something only of one statement.
        if not (_is_same_statement(unit) and (check in FACT_CHECKS or check == "contradiction")):
            return False
        other = self.original if check.startswith("added") else self.rewrite
        return check not in _CLAUSES or any(other.share_of(text) < MOSTLY_KEPT for text in words)

    def _nowhere(self, unit: Unit, finding: Finding) -> Finding | None:
        before, after = map(passage, unit)
        if not finding.words or (finding.check.startswith("changed") and not self.is_free):
            return finding
        is_added = finding.check.startswith("added")
        was = [w for w in finding.words if not is_added and _says(before, w)]
        now = [words for words in finding.words if words not in was]
        lost = [words for words in was if not self.rewrite.has(words, before)]
        new = [words for words in now if not self.original.has(words, after)]
        is_replaced = finding.check.startswith("changed") and len(was) + len(now) == 2
        if (lost, new) == (was, now) or (is_replaced and _is_same_statement(unit)):
            return finding
        if lost and new:
            return changed(finding.check, lost, new)
        if lost:
            return dropped(_MOVABLE[finding.check][0], lost)
        return invented(_MOVABLE[finding.check][1], new) if new else None

    def _changed_duties(self, unit: Unit) -> Iterator[Finding]:
        """Find a duty or a choice for which all that the original says of it has another force."""
        before = passage(unit.original)
        after = passage(_QUESTION_WORD.sub("", unit.rewrite))  # "What must I do?" tells of a duty.
        for new in modals(after):
            # A lead-in, such as "You must:", is about the items that follow it.
            about = after.content | passage(self.items_of.get(unit.rewrite, "")).content
            near = [before, *self.original.most_like(about)]
            said = _of_deed(new, [before]) or _of_deed(new, near)
            # With no shared verb to go by, only a weakened duty is worth a doubt.
            is_weak = new.force != "must" and new.text.lower() not in _CHANCES
            if not said and is_weak:
                said = _forces(before) or [old for line in near for old in _forces(line)]
                # Another deed's choice is no excuse, unless the duty is still there too.
                if not (_forces(before) and any(m.force == "must" for m in _forces(after))):
                    said = [old for old in said if old.force == "must"] or said
            if new.force in {old.force for old in said}:
                continue
            if clash := next((old for old in said if (old.force, new.force) in _CLASHES), None):
                yield changed("obligation", [clash.text], [new.text], ADVICE)
            elif self._is_unfounded(new, near):
                yield invented("obligation", [new.text], ADVICE)

    def _turned_limits(self, unit: Unit) -> Iterator[Finding]:
        """Find "after 30 days" where the original only ever says "within 30 days"."""
        for forms, new in _limits(passage(unit.rewrite)):
            said = [old for its, old in self.limits if not forms.isdisjoint(its)]
            if said and all(_is_opposite(old, new) for old in said):
                yield changed("opposite", [said[0].text], [new.text])

    def _is_unfounded(self, new: Modal, near: Sequence[Passage]) -> bool:
        """Whether it denies what no like line does, or gives a choice amid nothing but duties."""
        if new.force in _DENIALS:
            return not any(line.has("not", "forbid") for line in near[:3])
        is_choice = ("must", new.force) in CLASHES and new.text.lower() not in _CHANCES
        is_given = any(old.force == new.force for line in near for old in modals(line))
        return is_choice and "must" in self.forces and not is_given


def unnumbered(text: str) -> str:
    """A writer who reorganises numbers the parts afresh, so their labels are no facts."""
    return "\n".join(_LABEL.sub("", line) or line for line in text.split("\n"))


def check_deleted(line: str) -> list[Finding]:
    lost = {finding.check: finding.words for finding in check_facts(line, "")}
    parsed = passage(line)
    if duties := [*parsed.marked("must"), *parsed.marked("forbid")]:
        lost["obligation"] = tuple(parsed[place].text for place in duties)
    return [
        Finding(check, f"This line was deleted, and with it {quote(words) or 'a fact'}.", words)
        for check, words in lost.items()
    ]


def check_inserted(sentence: str) -> list[Finding]:
    return [finding for finding in check_facts("", sentence) if finding.check == "added_number"]


def _joined(findings: Sequence[Finding]) -> list[Finding]:
    """One link may hold many sentences, and a first changed duty must not hide a second."""
    found: dict[str, Finding] = {}
    quoted = set()
    for new in findings:
        if (old := found.setdefault(new.check, new)) is not new and new.words[-1:] not in quoted:
            message = f"{old.message.removesuffix(ADVICE).rstrip()} {new.message}"
            found[new.check] = Finding(new.check, message, (*old.words, *new.words))
        quoted.add(new.words[-1:])
    return list(found.values())


def _limits(line: Passage) -> Iterator[tuple[set[object], Term]]:
    """Yield the forms of each measured number, and the word before it. "Not" turns a limit."""
    for q in quantities(line):
        before = line.terms[line.clause_start(q.start) : q.start]
        if q.measure and before and not any("not" in term.marks for term in before):
            yield set(q.forms), before[-1]


def _is_opposite(one: Term, other: Term) -> bool:
    is_apart = set(one.poles).isdisjoint(other.poles)
    return is_apart and not {p.axis for p in one.poles}.isdisjoint(p.axis for p in other.poles)


def _of_deed(new: Modal, lines: Sequence[Passage]) -> list[Modal]:
    return [old for line in lines for old in _forces(line) if old.verb == new.verb != ""]


def _forces(line: Passage) -> list[Modal]:
    verb = line[line.opening]
    is_plain_order = line.is_order and verb.content
    return [*modals(line), *[Modal("must", verb.text, verb.key)] * is_plain_order]


def _says(line: Passage, words: str) -> bool:
    """Whether these very words are there. "$50" is no part of "$500" or of "$50.25"."""
    pattern = rf"(?<!\w)(?<!\d[.,]){re.escape(words)}(?!\w|[.,]\d)"
    return bool(re.search(pattern, line.source, re.IGNORECASE))


def _keys(line: Passage) -> set[str]:
    return {*(term.key for term in line.terms), *_DIGITS.findall(line.source)}


def _forms(found: Sequence[Quantity]) -> set[object]:
    return {each for quantity in found for each in (*quantity.forms, quantity.value)}


def _is_same_statement(unit: Unit) -> bool:
    before, after = (passage(text).content for text in unit)
    return len(before & after) >= SAME_STATEMENT * max(min(len(before), len(after)), 1)
