"""Changed obligation: what one must do becomes what one may or should do, or the reverse."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from quality.checks.facts.messages import changed
from quality.checks.facts.passage import REACH, Passage
from quality.checks.facts.quantities import quantities
from quality.checks.finding import Finding

FORCES = ("must", "should", "may", "will", "forbid", "need_not", "discourage")
CLASHES = [
    ("must", "may"),
    ("must", "should"),
    ("may", "must"),
    ("should", "must"),
    ("should", "may"),
    ("forbid", "need_not"),
    ("need_not", "forbid"),
    ("forbid", "discourage"),
]
UNSURE = {"may", "might", "could"}
ADVICE = "Keep clear what people must do, and what is up to them."


@dataclass(frozen=True, slots=True)
class Modal:
    force: str
    text: str
    verb: str
    place: int = field(compare=False)


def check_obligation(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    if not rewrite.has(*FORCES, "not") or _modals(rewrite) in ([], _modals(original)):
        return
    if clash := _clash(original, rewrite) or _certainty(original, rewrite):
        yield changed("obligation", clash[:1], clash[1:], ADVICE)


@lru_cache(maxsize=512)
def _modals(line: Passage) -> list[Modal]:
    found = []
    for force in FORCES:
        for place in line.marked(force):
            if modal := _modal(line, place, force):
                found.append(modal)
    for place in line.marked("not"):  # "Do not ..." and "Never ..." forbid.
        start = place - (line[place - 1].word == "do")
        if line[place].word in ("not", "don't", "never") and line.starts_sentence(start):
            found.append(Modal("forbid", line.text(start, place + 1), _verb(line, place), place))
    return found


def _verb(line: Passage, place: int) -> str:
    following = line.terms[place + 1 : line.clause_end(place)]
    return next((term.deed for term in following if term.content), "")


def _modal(line: Passage, place: int, force: str) -> Modal | None:
    term = line[place]
    if term.text == "May" and not line.starts_sentence(place):
        return None
    start = line.clause_start(place)
    lead = line.terms[max(start, place - 3) : place]
    if _is_noun(line, place):
        return None
    # "So that you can pay" and "if you need help" lay down nothing.
    openers = (line[place - 2], line[place - 1])
    if "idiom" not in term.marks and any(
        not t.marks.isdisjoint(("subordinate", "if", "when")) and t.word != "failure to"
        for t in openers
    ):
        return None
    if force == "must" and any(t.word in UNSURE for t in lead):
        return None  # "A deposit may be required" is only a "may".
    verb = _verb(line, place)
    if force in ("forbid", "need_not", "discourage", "will"):
        return Modal(force, term.text, verb, place)
    if line[place + 1].word in ("not", "never"):
        force = "need_not" if term.word == "need" else "forbid"
        return Modal(force, line.text(place, place + 2), verb, place)
    denial = next((back for back, t in enumerate(reversed(lead), 1) if "not" in t.marks), 0)
    if denial:
        excuses = force == "must" and term.word not in ("must", "shall")
        force = "need_not" if excuses else "forbid"
    return Modal(force, line.text(place - denial, place + 1) if denial else term.text, verb, place)


def _is_noun(line: Passage, place: int) -> bool:
    """Whether this is the "need" of "a need" or "your health needs"."""
    word = line[place].word
    if word not in ("need", "needs") or line[place + 1].word == "to":
        return False
    is_described = word == "needs" and "determiner" in line[place - 2].marks
    return is_described or "determiner" in line[place - 1].marks


def _clash(original: Passage, rewrite: Passage) -> list[str]:
    before, after = _modals(original), _modals(rewrite)
    was, now = Counter(m.force for m in before), Counter(m.force for m in after)
    old_uses = {(m.force, m.verb): m.text for m in before}
    new_uses = {(m.force, m.verb): m.text for m in after}
    for old, new in CLASHES:
        if not (was[old] and now[new]):
            continue
        for (force, verb), text in old_uses.items():
            turned = (new, verb) in new_uses and (new, verb) not in old_uses
            if force == old and verb and turned and (old, verb) not in new_uses:
                return [text, new_uses[new, verb]]
        if now[old] < was[old] and now[new] > was[new] and not _is_recast(original, rewrite, new):
            olds = [m for m in before if m.force == old][:REACH]
            news = [m for m in reversed(after) if m.force == new][:REACH]
            for lost, added in product(olds, news):
                if not (
                    _belongs_elsewhere(rewrite, added, original, lost)
                    or _belongs_elsewhere(original, lost, rewrite, added)
                ):
                    return [lost.text, added.text]
    return []


def _belongs_elsewhere(line: Passage, modal: Modal, other: Passage, counterpart: Modal) -> bool:
    """Whether what a modal governs is mostly outside the sentence of its counterpart."""
    governed = line.terms[modal.place + 1 : line.clause_end(modal.place)]
    kept = {term.deed for term in governed if term.content} & other.deeds
    in_sentence = {term.deed for term in other.sentence(counterpart.place)}
    return len(kept - in_sentence) > len(kept & in_sentence)


def _is_recast(original: Passage, rewrite: Passage, new: str) -> bool:
    """Whether a duty became a condition, or the reverse: "you can apply only if you are 16"."""
    if new == "may":
        return "only" in rewrite.words or len(rewrite.marked("if")) > len(original.marked("if"))
    if new == "must":
        return "only" in original.words or len(original.marked("if")) > len(rewrite.marked("if"))
    return False


def _certainty(original: Passage, rewrite: Passage) -> list[str]:
    """Return the words if a chance became a promise, or a promise or an order became a chance."""
    was, now = _first_of_each(original), _first_of_each(rewrite)
    if "may" in was and "will" in now and "will" not in was:
        still_unsure = rewrite.marked("may") or rewrite.new("hedge", original)
        if was["may"].text.lower() in UNSURE and not still_unsure:
            return [was["may"].text, now["will"].text]
    if "may" not in now or original.marked("may") or original.new("hedge", rewrite):
        return []
    chance = now["may"]
    is_unsure = chance.text.lower() in UNSURE
    if "will" in was and "will" not in now and is_unsure:
        return [was["will"].text, chance.text]
    # "Call us" is fairly put as "you can call us", but an order with a limit in it is firm.
    is_firm = any(quantity.measure for quantity in quantities(original))
    verb = original[original.opening]
    if original.is_order and (is_unsure or (is_firm and verb.deed == chance.verb)):
        return [verb.text, chance.text] if rewrite[rewrite.opening + 1].text == chance.text else []
    return []


def _first_of_each(line: Passage) -> dict[str, Modal]:
    return {modal.force: modal for modal in reversed(_modals(line))}
