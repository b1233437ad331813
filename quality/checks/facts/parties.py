"""Swapped parties: who must do what, and for whom."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from quality.checks.facts.messages import changed
from quality.checks.facts.passage import REACH, Passage
from quality.checks.finding import Finding
from quality.checks.lexicon import BASE_FORMS

ADVICE = "Check who does what."
MODALS = ("must", "should", "may", "will", "not")
CLAUSE_OPENERS = ("break", "if", "when", "subordinate")
# After these a party is neither doing nor receiving: "a fee for tenants".
NEUTRAL = {"of", "for", "with", "about", "in", "on", "at", "as", "than", "between", "and", "or"}
READER = {"you", "we", "us"}


class Mention(NamedTuple):
    """`acts` is True for the party that acts, and False for the one on the receiving end."""

    key: str
    text: str
    acts: bool
    verb: str


def check_parties(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    if swapped := (
        _swapped_roles(original, rewrite)
        or _swapped_sides(original, rewrite)
        or _changed_places(original, rewrite)
    ):
        message = f"“{swapped[0]}” and “{swapped[1]}” seem to have changed places. {ADVICE}"
        yield Finding("swapped_parties", message, tuple(swapped))
    elif replaced := _other_side(original, rewrite) or _other_actor(original, rewrite):
        yield changed("swapped_parties", replaced[:1], replaced[1:], ADVICE)


@lru_cache(maxsize=512)
def _mentions(line: Passage, any_person: bool = False) -> list[Mention]:
    """Return the mentions of known parties, or else of anything that may be a person."""
    places = line.marked("party")
    if any_person:
        names = (place for place in line.marked("capital") if len(line[place].word) > 1)
        nouns = (place + 1 for place in line.marked("determiner") if not line[place + 2].content)
        places = sorted({*line.marked("person"), *names, *nouns})
    found = (_mention(line, place) for place in places if _is_party(line, place))
    return [mention for mention in found if mention]


def _is_party(line: Passage, place: int) -> bool:
    """Whether this is a known party, a name, or a noun like "the trustee"."""
    term, following = line[place], line[place + 1]
    if "possessive" in term.marks or following.party or following.marks & {"capital", "person"}:
        return term.word in READER
    is_noun = (
        "capital" in term.marks or "determiner" in line[place - 1].marks or term.word[-1] == "s"
    )
    return bool(term.party) or (term.content and is_noun)


def _mention(line: Passage, place: int) -> Mention | None:
    term = line[place]
    start = place
    if term.word not in READER:  # Step back over "the", or "the new".
        if line[start - 1].content and "determiner" in line[start - 2].marks:
            start -= 1
        start -= "determiner" in line[start - 1].marks
    lead = line[start - 1]
    if lead.word in ("by", "from") or (lead.word == "of" and "must" in line[start - 2].marks):
        acts = lead.word != "by" or "receive" not in line[start - 2].marks
        return Mention(term.key, term.text, acts, "".join(line.preceding(start)[-1:]))
    is_subject = term.word != "us" and (
        not lead.marks.isdisjoint(CLAUSE_OPENERS)
        or term.word == "we"
        or not line[place + 1].marks.isdisjoint(("may", "will", "should", "be"))
        or line[place + 1].word in ("must", "shall")
    )
    if is_subject:
        return _subject(line, place)
    if lead.word in NEUTRAL or (line[place + 1].word == "to" and not lead.marks.isdisjoint(MODALS)):
        return None
    return Mention(term.key, term.text, "receive" in lead.marks, "")


def _subject(line: Passage, place: int) -> Mention | None:
    term = line[place]
    passive = False
    for verb in line.terms[place + 1 : line.clause_end(place)]:
        if verb.word == "liable":
            return Mention(term.key, term.text, True, "")
        if verb.party:
            return None  # "We need you to ..."
        if verb.content or "receive" in verb.marks:
            if passive and not ("participle" in verb.marks or verb.word in BASE_FORMS):
                return None  # "The tenant is a student" has no one on the receiving end.
            return Mention(term.key, term.text, passive == ("receive" in verb.marks), verb.key)
        passive = "be" in verb.marks or (passive and "must" not in verb.marks)
    return None


def _roles(mentions: list[Mention]) -> dict[str, set[bool]]:
    roles = defaultdict(set)
    for mention in mentions:
        roles[mention.key].add(mention.acts)
    return roles


def _swapped_roles(original: Passage, rewrite: Passage) -> list[str]:
    # Roles are read from word order, which is safe for unknown nouns only in plain lines.
    any_person = original.is_rule or len(original.terms) <= REACH
    mentions = _mentions(original, any_person)
    if len(mentions) < 2:
        return []
    before, after = _roles(mentions), _roles(_mentions(rewrite, any_person))
    lost, new = before.keys() - after.keys(), after.keys() - before.keys()
    if len(lost) == len(new) == 1:  # One party has another name now, often "you".
        after[lost.pop()] = after[new.pop()]
    texts = {mention.key: mention.text for mention in mentions}
    acted = [key for key, roles in before.items() if roles == {True} and after.get(key) == {False}]
    acts = [key for key, roles in before.items() if roles == {False} and after.get(key) == {True}]
    return [texts[acted[0]], texts[acts[0]]] if acted and acts else []


@lru_cache(maxsize=512)
def _sides(line: Passage) -> tuple[dict[str, str], dict[str, str]]:
    """Return the words before and after the first "must" or "may", if its verb is active."""
    places = (p for mark in ("must", "may", "will", "should") for p in line.marked(mark))
    modal = min((p for p in places if line[p].word not in ("need", "needs", "always")), default=0)
    verbs = line.terms[modal + 1 : modal + 3]
    if not modal or any(not verb.marks.isdisjoint(("be", "receive")) for verb in verbs):
        return {}, {}
    subject = line.terms[line.clause_start(modal) : modal]
    rest = line.terms[modal + 2 : line.clause_end(modal)]
    return {t.key: t.text for t in subject if t.content}, {t.key: t.text for t in rest if t.content}


def _swapped_sides(original: Passage, rewrite: Passage) -> list[str]:
    """Find "A must yield to B" turned into "B must yield to A", whatever A and B are."""
    old_subject, old_rest = _sides(original)
    if not old_subject:
        return []
    new_subject, new_rest = _sides(rewrite)
    if not old_subject.keys().isdisjoint(new_subject):
        return []
    went = [text for key, text in old_subject.items() if key in new_rest]
    came = [text for key, text in old_rest.items() if key in new_subject]
    return [went[0], came[0]] if went and came else []


@lru_cache(maxsize=512)
def _ends(line: Passage) -> dict[str, dict[str, str]]:
    """Return what comes after each "from" and "to", by key."""
    ends: dict[str, dict[str, str]] = {"from": {}, "to": {}}
    for place, term in enumerate(line.terms if "from" in line.words else ()):
        if term.word in ("from", "to", "into"):
            head = next((t for t in line.terms[place + 1 : place + 4] if t.content), None)
            if head:
                ends["from" if term.word == "from" else "to"][head.key] = head.text
    return ends


def _changed_places(original: Passage, rewrite: Passage) -> list[str]:
    """Find "from savings to checking" turned round, or two words that only changed places."""
    before, after = _ends(original), _ends(rewrite)
    sources = [text for key, text in before["from"].items() if key in after["to"]]
    targets = [text for key, text in before["to"].items() if key in after["from"]]
    if sources and targets and before["from"].keys().isdisjoint(after["from"]):
        return [sources[0], targets[0]]
    if len(original.terms) != len(rewrite.terms):
        return []
    if rewrite.new("be", original) or rewrite.new("receive", original):
        return []
    pairs = enumerate(zip(original.terms, rewrite.terms, strict=True))
    moved = [(place, old, new) for place, (old, new) in pairs if old.key != new.key]
    if any("when" in old.marks for _, old, _ in moved):
        return []  # "A before B" is "B after A".
    sources_and_targets = {(old.key, new.key): place for place, old, new in moved if old.content}
    for (old_key, new_key), first in sources_and_targets.items():
        second = sources_and_targets.get((new_key, old_key), 0)
        between = {term.word for term in original.terms[first + 1 : min(second, first + REACH)]}
        listed = second - first <= 3 and between & {"and", "or", ",", "(", "of"}
        if between and not listed and len(moved) <= 4 and "digits" not in original[first].marks:
            return [original[first].text, original[second].text]
    return []


def _other_side(original: Passage, rewrite: Passage) -> list[str]:
    """Find a party that gave way to the other side of the deal: "seller" to "buyer"."""
    if not (original.marked("party") and rewrite.marked("party")):
        return []
    new = {term.party: term.text for term in rewrite.new("party", original)}
    for term in original.new("party", rewrite):
        if term.party and term.party.other() in new:
            return [term.text, new[term.party.other()]]
    return []


def _other_actor(original: Passage, rewrite: Passage) -> list[str]:
    """Find the same deed given to someone who is plainly not the same party."""
    actors = {m.verb: m for m in _mentions(original) if m.acts and m.verb}
    if not actors or original.is_story:
        return []
    kept = {(m.key, m.verb) for m in _mentions(rewrite)}
    old_deeds = {(m.key, m.verb) for m in _mentions(original) if m.acts}
    for new in _mentions(rewrite):
        old = actors.get(new.verb)
        if (
            not (old and new.acts)
            or (old.key, old.verb) in kept
            or (new.key, new.verb) in old_deeds
        ):
            continue
        pair = {old.text.lower(), new.text.lower()}
        is_reader = new.text.lower() == "you" and original.words & {"you", "your"}
        if pair <= READER or is_reader or new.key in original.content:
            return [old.text, new.text]
    return []
