"""Swapped parties: who must do what, and for whom."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from quality.checks.facts.mentions import READER, Mention, find_mentions
from quality.checks.facts.messages import changed
from quality.checks.facts.pairings import find_traded
from quality.checks.facts.passage import REACH, Passage, Term
from quality.checks.finding import Finding

ADVICE = "Check who does what."
MODALS = ("must", "may", "will", "should")
AUXILIARIES = {"must", "shall", "should", "may", "might", "can", "could", "will"}


def check_parties(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    has_party = original.has("party")
    if swapped := (
        _swapped_roles(original, rewrite)
        or _swapped_sides(original, rewrite)
        or _swapped_ends(original, rewrite)
        or _changed_places(original, rewrite)
        or (has_party and _traded_duties(original, rewrite))
    ):
        message = f"“{swapped[0]}” and “{swapped[1]}” seem to have changed places. {ADVICE}"
        yield Finding("swapped_parties", message, tuple(swapped))
    elif has_party and (
        replaced := _other_side(original, rewrite)
        or _other_actor(original, rewrite)
        or _turned_round(original, rewrite)
    ):
        yield changed("swapped_parties", replaced[:1], replaced[1:], ADVICE)


def _roles(mentions: list[Mention]) -> dict[str, set[bool]]:
    roles = defaultdict(set)
    for mention in mentions:
        roles[mention.key].add(mention.acts)
    return roles


def _people(line: Passage, mentions: list[Mention]) -> set[str]:
    return {m.key for m in mentions if not line[m.place].marks.isdisjoint(("person", "capital"))}


def _swapped_roles(original: Passage, rewrite: Passage) -> list[str]:
    # Roles are read from word order, which is safe for unknown nouns only in plain lines.
    any_person = len(original.terms) <= REACH or original.is_rule
    if not (any_person or original.has("party")):
        return []
    mentions = find_mentions(original, any_person)
    if len({mention.acts for mention in mentions}) < 2:
        return []
    new_mentions = find_mentions(rewrite, any_person)
    before, after = _roles(mentions), _roles(new_mentions)
    lost = _people(original, mentions) - after.keys()
    new = _people(rewrite, new_mentions) - before.keys()
    if len(lost) == len(new) == 1:  # One party has another name now, often "you".
        after[lost.pop()] = after[new.pop()]
    texts = {mention.key: mention.text for mention in mentions}
    acted = [key for key, roles in before.items() if roles == {True} and after.get(key) == {False}]
    acts = [key for key, roles in before.items() if roles == {False} and after.get(key) == {True}]
    return [texts[acted[0]], texts[acts[0]]] if acted and acts else []


def _sides(line: Passage) -> tuple[dict[str, str], dict[str, str]]:
    """Return the words before and after the first "must" or "may", if its verb is active."""
    modal = next((p for p in line.marked_any(MODALS) if _leads_to_verb(line, p)), 0)
    verbs = line.terms[modal + 1 : modal + 3]
    if not modal or any(not verb.marks.isdisjoint(("be", "receive")) for verb in verbs):
        return {}, {}
    subject = line.terms[line.clause_start(modal) : modal]
    rest = line.terms[modal + 2 : line.clause_end(modal)]
    return {t.key: t.text for t in subject if t.content}, {t.key: t.text for t in rest if t.content}


def _leads_to_verb(line: Passage, place: int) -> bool:
    """Tell "must pay" and "is required to pay" from "requires approval" and "is optional"."""
    word = line[place].word
    if word in ("need", "needs"):
        return False  # "We need you to call" is "you must call us".
    takes_verb = word in AUXILIARIES or word.endswith(("'ll", " to", " for"))
    return takes_verb or line[place + 1].word == "to"


def _swapped_sides(original: Passage, rewrite: Passage) -> list[str]:
    """Find "A must yield to B" turned into "B must yield to A", whatever A and B are."""
    if not (original.has(*MODALS) and rewrite.has(*MODALS)):
        return []
    old_subject, old_rest = _sides(original)
    new_subject, new_rest = _sides(rewrite)
    if not old_subject.keys().isdisjoint(new_subject):
        return []
    went = [text for key, text in old_subject.items() if key in new_rest]
    came = [text for key, text in old_rest.items() if key in new_subject]
    return [went[0], came[0]] if went and came else []


def _ends(line: Passage) -> dict[str, dict[str, str]]:
    """Return what comes after each "from" and "to", by key."""
    ends: dict[str, dict[str, str]] = {"from": {}, "to": {}}
    for place, term in enumerate(line.terms):
        if term.word in ("from", "to", "into"):
            head = next((t for t in line.terms[place + 1 : place + 4] if t.content), None)
            if head:
                ends["from" if term.word == "from" else "to"][head.key] = head.text
    return ends


def _swapped_ends(original: Passage, rewrite: Passage) -> list[str]:
    """Find "from savings to checking" turned round."""
    if "from" not in original.words or "from" not in rewrite.words:
        return []
    before, after = _ends(original), _ends(rewrite)
    sources = [text for key, text in before["from"].items() if key in after["to"]]
    targets = [text for key, text in before["to"].items() if key in after["from"]]
    is_swapped = sources and targets and before["from"].keys().isdisjoint(after["from"])
    return [sources[0], targets[0]] if is_swapped else []


def _changed_places(original: Passage, rewrite: Passage) -> list[str]:
    """Find two words that only changed places."""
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
    new = {term.party: term for term in rewrite.new("party", original)}
    for term in original.new("party", rewrite)[:REACH]:
        successor = new.get(term.party.other()) if term.party else None
        if successor and not _is_other_end(original, term, rewrite, successor):
            return [term.text, successor.text]
    return []


def _is_other_end(original: Passage, old: Term, rewrite: Passage, new: Term) -> bool:
    """Whether one deed is told from both ends: "the tenant is told" and "the landlord tells"."""
    was, now = _roles(find_mentions(original)), _roles(find_mentions(rewrite))
    return was[old.key] == {False} and now[new.key] == {True}


def _traded_duties(original: Passage, rewrite: Passage) -> list[str]:
    """Find "A pays for water and B for gas" turned into "B pays for water and A for gas"."""
    if sum(m.acts for m in find_mentions(original)) < 2:
        return []
    old, new = (
        {m.key: m.place for m in find_mentions(line) if m.acts} for line in (original, rewrite)
    )
    return [original[place].text for place in find_traded(original, old, rewrite, new) or ()]


def _other_actor(original: Passage, rewrite: Passage) -> list[str]:
    """Find the same deed given to someone who is plainly not the same party."""
    actors = [m for m in find_mentions(original) if m.acts and m.verb][:REACH]
    if not actors or original.is_story:
        return []
    mentions = find_mentions(rewrite)[:REACH]
    if rewrite.is_order:
        verb = rewrite[rewrite.opening]
        mentions = [Mention("you:0", "you", -1, "receive" not in verb.marks, verb.deed), *mentions]
    old_deeds = {(m.key, m.verb) for m in actors}
    kept = {(m.key, m.verb) for m in mentions}
    for old, new in product(actors, mentions):
        if not new.acts or (old.key, old.verb) in kept or (new.key, new.verb) in old_deeds:
            continue
        takes_over = old.key not in rewrite.content | {m.key for m in mentions} and _have_same_task(
            original, old, rewrite, new
        )
        if (old.verb == new.verb or takes_over) and _are_distinct(original, old, rewrite, new):
            return [old.text, new.text]
    return []


def _turned_round(original: Passage, rewrite: Passage) -> list[str]:
    """Find "the agency must be told" turned into "the agency must tell", or the reverse."""
    if not (original.is_rule and any(m.verb for m in find_mentions(original))):
        return []
    before, after = (
        {(m.key, m.verb, m.acts): m for m in find_mentions(line) if m.verb}
        for line in (original, rewrite)
    )
    for (key, verb, acts), old in before.items():
        turned = key, verb, not acts
        if turned in after and turned not in before and (key, verb, acts) not in after:
            return [_clause(original, old), _clause(rewrite, after[turned])]
    return []


def _clause(line: Passage, mention: Mention) -> str:
    return line.text(line.clause_start(mention.place), line.clause_end(mention.place))


def _have_same_task(original: Passage, old: Mention, rewrite: Passage, new: Mention) -> bool:
    """Whether both must, or both will, do something. What "you will" do is often only a result."""
    if _has_duty(original, old) and _has_duty(rewrite, new):
        return True
    both_will = original[old.place + 1].word == rewrite[new.place + 1].word == "will"
    return both_will and new.text.lower() != "you"


def _has_duty(line: Passage, mention: Mention) -> bool:
    """Whether the party must do something. "You need a permit" does not say who issues it."""
    modal, following = line[mention.place + 1], line[mention.place + 2]
    return "must" in modal.marks and (following.word == "to" or not modal.content)


def _are_distinct(original: Passage, old: Mention, rewrite: Passage, new: Mention) -> bool:
    """Whether two parties cannot be one. Most can be the reader, so "you" seldom proves it."""
    if old.key == new.key:
        return False
    if {old.text.lower(), new.text.lower()} <= READER or new.key in original.content:
        return True
    was, now = original[old.place].marks, rewrite[new.place].marks
    if new.text.lower() == "you":
        # "Employers must ..." may be written to employers, but "the employer will ..." is not.
        # Leases leave out the article: "Landlord shall ...".
        is_particular = original[old.place - 1].word == "the" or (
            original.starts_sentence(old.place) and not old.text.endswith("s")
        )
        is_third_party = "serving" in was and is_particular
        return is_third_party or bool(original.words & {"you", "your"})
    return ("serving" in was and "served" in now) or ("served" in was and "serving" in now)
