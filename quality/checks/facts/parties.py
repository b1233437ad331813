"""Swapped parties: who must do what, and for whom. Entailment models are nearly blind to this."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from corpus_text.word_classes import Tag, word_class
from quality.checks.facts.messages import changed
from quality.checks.facts.pairings import find_traded
from quality.checks.facts.passage import REACH, Passage
from quality.checks.finding import Finding

ADVICE = "Check who does what."
MODALS = {"must", "should", "may", "will", "forbid"}
JOINS = {"and", "or", ",", "of"}
MAX_COMPARED = 40  # Words in one line.


def doubt_parties(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    if swapped := _changed_places(original, rewrite) or _traded_roles(original, rewrite):
        was, now = (original[place].text for place in swapped)
        message = f"“{was}” and “{now}” seem to have changed places. {ADVICE}"
        yield Finding("swapped_parties", message, (was, now))
    elif replaced := _other_side(original, rewrite) or _turned_round(original, rewrite):
        yield changed("swapped_parties", replaced[:1], replaced[1:], ADVICE)


def _changed_places(original: Passage, rewrite: Passage) -> tuple[int, int] | None:
    """Find two words of which each now stands between the other's neighbours."""
    if len(original.marked("be")) != len(rewrite.marked("be")):
        return None  # A passive made active moves its words, and keeps its meaning.
    before, after = _settings(original), _settings(rewrite)
    moved = [key for key in before if key in after and before[key][1] != after[key][1]]
    for one, other in combinations(moved[:MAX_COMPARED], 2):
        (first, of_one), (second, of_other) = before[one], before[other]
        only_one, only_other = of_one - of_other, of_other - of_one
        by_one, by_other = after[one][1], after[other][1]
        between = {term.word for term in original.terms[first + 1 : second]}
        is_listed = not between or (second - first <= 3 and between & JOINS)
        is_crossed = only_one & by_other and only_other & by_one and after[other] < after[one]
        if is_crossed and not (only_one & by_one or only_other & by_other or is_listed):
            return first, second
    return None


def _settings(line: Passage) -> dict[str, tuple[int, set[tuple[int, str]]]]:
    """Map each word that comes once to its place, and to the words on either side of it."""
    places = [p for p, term in enumerate(line.terms) if "determiner" not in term.marks]
    keys = ["", *(line[place].key for place in places), ""]
    found = {}
    for index, place in enumerate(places[: 4 * MAX_COMPARED]):
        if (line[place].content or line[place].party) and keys.count(line[place].key) == 1:
            found[line[place].key] = place, {(-1, keys[index]), (1, keys[index + 2])}
    return found


@lru_cache(maxsize=512)
def _roles(line: Passage) -> tuple[dict[str, int], dict[str, int]]:
    """Return the places of the parties that act, and of those that are only acted on."""
    actors: dict[str, int] = {}
    others: dict[str, int] = {}
    for place in line.marked("party")[:REACH]:
        if "possessive" not in line[place].marks:
            (actors if _acts(line, place) else others).setdefault(line[place].key, place)
    return actors, {key: place for key, place in others.items() if key not in actors}


def _acts(line: Passage, place: int) -> bool:
    lead = line[place - 1 - ("determiner" in line[place - 1].marks)]
    if lead.word in ("by", "from"):
        return True
    opens_clause = lead.word == "and" or not lead.marks.isdisjoint(("break", "if", "when"))
    if not opens_clause and line[place + 1].marks.isdisjoint(MODALS):
        return False
    for verb in range(place + 1, line.clause_end(place)):
        if line[verb].content and line[verb].marks.isdisjoint(MODALS):
            is_passive = "be" in line[verb - 1].marks and (
                word_class(line[verb].word) == Tag.PARTICIPLE
            )
            return is_passive == ("receive" in line[verb].marks)
    return False


def _traded_roles(original: Passage, rewrite: Passage) -> tuple[int, int] | None:
    (acted, underwent), (acts, undergoes) = _roles(original), _roles(rewrite)
    demoted = [place for key, place in acted.items() if key in undergoes]
    promoted = [place for key, place in underwent.items() if key in acts]
    if demoted and promoted:
        return demoted[0], promoted[0]
    return find_traded(original, acted, rewrite, acts)


def _turned_round(original: Passage, rewrite: Passage) -> list[str]:
    """Find "you will be billed by the lab" turned into "you will bill the lab"."""
    (acted, underwent), (acts, undergoes) = _roles(original), _roles(rewrite)
    for before, after in ((acted, undergoes), (underwent, acts)):
        for key in filter(after.__contains__, before):
            old, new = before[key], after[key]
            has_same_verb = _verb(original, old) == _verb(rewrite, new) != ""
            was_agent = "by" in (original[old - 1].word, original[old - 2].word)
            is_bare = not original[old + 1].content
            voices = {line.has("be") for line in (original, rewrite)}
            if len(voices) == 2 and (has_same_verb or (was_agent and is_bare)):
                return [_clause(original, old), _clause(rewrite, new)]
    return []


def _verb(line: Passage, place: int) -> str:
    return "".join(line.following(place)[:1])


def _clause(line: Passage, place: int) -> str:
    return line.text(line.clause_start(place), line.clause_end(place))


def _other_side(original: Passage, rewrite: Passage) -> list[str]:
    """Find a party that gave way to the other side of the deal: "the tenant must" to "we must"."""
    actors = [[line[p] for p in _roles(line)[0].values()] for line in (original, rewrite)]
    new = {term.party: term for term in rewrite.new("party", original)}
    for term in original.new("party", rewrite)[:REACH]:
        successor = new.get(term.party.other()) if term.party else None
        # "The tenant is told" is fairly put as "the landlord tells".
        if successor and (term in actors[0]) == (successor in actors[1]):
            return [term.text, successor.text]
    was, now = ({"serving", "served"} & set().union(*(t.marks for t in side)) for side in actors)
    # "Employers must ..." may be written to employers, but "the employer must ..." is not.
    may_be_reader = was == {"serving"} and all(term.word.endswith("s") for term in actors[0])
    if was and now and was.isdisjoint(now) and not (rewrite.is_order or may_be_reader):
        return [side[0].text for side in actors]
    return []
