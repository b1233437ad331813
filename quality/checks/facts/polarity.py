"""Flipped negation, and words turned into their opposites.

They are checked together because two flips cancel: "not more than 6" is "at most 6".
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from quality.checks.facts.messages import changed, dropped, invented
from quality.checks.facts.passage import REACH, Passage
from quality.checks.facts.vocabulary import Pole
from quality.checks.finding import Finding
from quality.checks.lexicon import dictionary, stem

NEGATIVE_PREFIXES = ("non", "un", "in", "im", "il", "ir", "dis")
# Many words only look negative ("inform", "display"), so the weaker prefixes need these endings.
ADJECTIVE_ENDINGS = ("ble", "ate", "ete", "ent", "ive", "al", "id", "ect", "er", "ly", "ar", "ee")
FIRM_PREFIXED = re.compile(r"un.*|i[nmlr].*(?:ble|id|ect|ete|ate|ive|al)")
ADVICE = "That may flip the meaning."


class Negation(NamedTuple):
    """`head` is the word that is denied, and `scope` all that the denial may reach."""

    place: int
    head: str
    scope: frozenset[str]
    mild: bool


def check_polarity(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    before, after = _negations(original, rewrite), _negations(rewrite, original)
    lost = _unanswered(before, after, rewrite)
    new = _unanswered(after, before, original)
    if flip := _opposite(original, rewrite):
        if len(before) == len(after) or not (lost or new):
            yield changed("opposite", flip[:1], flip[1:], "These are opposites.")
        return
    if lost and new:
        # Each has a denial of its own. That is a paraphrase, unless one moved to other words.
        if lost[0].head in rewrite.content and new[0].head in original.content:
            yield changed(
                "negation", [_quote(original, lost[0])], [_quote(rewrite, new[0])], ADVICE
            )
    elif lost and not _is_put_another_way(lost, original, rewrite):
        yield dropped("negation", [_quote(original, lost[0])], ADVICE)
    elif new and not (
        _is_put_another_way(new, rewrite, original) or _denies_opposite(new[0], rewrite, original)
    ):
        yield invented("negation", [_quote(rewrite, new[0])], ADVICE)


def _quote(line: Passage, negation: Negation) -> str:
    place = negation.place
    if "not" not in line[place].marks:
        return line[place].text
    end = line.clause_end(place)
    return line.text(place if end > place + 1 else line.clause_start(place), min(end, place + 4))


@lru_cache(maxsize=2**16)
def _positive(word: str) -> str:
    """Return the stem that a word such as "unpaid" denies, or "" if it denies nothing."""
    if word.endswith("less") and word[:-4] in dictionary() and len(word) > 6:
        return stem(word[:-4])
    for prefix in NEGATIVE_PREFIXES:
        rest = word.removeprefix(prefix)
        if rest != word and len(rest) > 3 and rest in dictionary() and not word.startswith("under"):
            return (
                stem(rest)
                if prefix in ("non", "un", "dis") or word.endswith(ADJECTIVE_ENDINGS)
                else ""
            )
    return ""


@lru_cache(maxsize=512)
def _prefixed(line: Passage) -> list[tuple[int, str]]:
    return [
        (place, root)
        for place, term in enumerate(line.terms)
        if term.content and (root := _positive(term.word))
    ]


def _negations(line: Passage, other: Passage) -> list[Negation]:
    found = []
    for place in line.marked("not"):
        term = line[place]
        if term.word == "no" and line[place + 1].word == "." and "digits" in line[place + 2].marks:
            continue  # "No. 5"
        if "not" in line[place + 1].marks or "not" in line[place - 1].marks:
            continue  # "Not excluded"
        following, preceding = line.following(place), line.preceding(place)
        head = following[0] if following else preceding[-1] if preceding else ""
        # "Smoking is prohibited" denies what comes before it, and "unless" only what follows.
        looks_back = "if" not in term.marks and term.word != "without"
        scope = frozenset(following + preceding if looks_back else following)
        mild = "mild" in term.marks and not _matters_here(line, place, head in other.content)
        found.append(Negation(place, head, scope, mild))
    for place, root in _prefixed(line):
        if line[place].key not in other.content:
            scope = frozenset([root, *line.preceding(place), *line.following(place)])
            # "It is unsafe" says no as firmly as "it is not safe". "Unsafe roads" may not.
            states = line[place].word.startswith("non") or (
                "be" in line[place - 1].marks and FIRM_PREFIXED.fullmatch(line[place].word)
            )
            root_is_new = root in other.content and root not in line.content
            firm = root_is_new or (bool(states) and not line.is_story)
            found.append(Negation(place, root, scope, not firm))
    return found


def _unanswered(own: list[Negation], others: list[Negation], other: Passage) -> list[Negation]:
    """Return the firm denials that have no counterpart in the other passage."""
    if not own:
        return []
    reached = {key for negation in others for key in (negation.head, *negation.scope)}
    # A denial of other words may be the same one, reworded.
    has_spare = bool(Counter(n.head for n in others) - Counter(n.head for n in own))
    heads = {negation.head for negation in others}

    def is_answered(head: str) -> bool:
        return head in reached if head in other.content else has_spare or head in heads

    return [negation for negation in own if not (negation.mild or is_answered(negation.head))]


def _matters_here(line: Passage, place: int, head_is_kept: bool) -> bool:
    """Whether a mild denial is firm here: in "avoid alcohol", but not in "to avoid a fee"."""
    word, before = line[place].word, line[place - 1]
    if word == "avoid":
        return line.starts_sentence(place) or not before.marks.isdisjoint(("must", "should"))
    if word.startswith("fail"):
        return not line.is_story
    if word == "for free":
        return True
    if word in ("waived", "banned", "barred", "illegal"):
        return "be" in before.marks and not line.is_story
    return head_is_kept and word != "nor" and not word.startswith("avoid")


def _denies_opposite(denial: Negation, rewrite: Passage, original: Passage) -> bool:
    """Whether this is likely "is not current" for "is outdated". A rule gets no such credit."""
    if original.is_rule or rewrite.is_rule or "be" not in rewrite[denial.place - 1].marks:
        return False
    return denial.head not in original.content and bool(original.content - rewrite.content)


def _is_put_another_way(denials: list[Negation], line: Passage, other: Passage) -> bool:
    """Whether the other passage says no without a "not", or this one says it twice."""
    # One soft word may only have replaced another: "unattended" and "alone".
    soft = line.new("stands_for_not", other)
    replaced = len(soft) + sum(n.mild for n in _negations(line, other))
    other_soft = other.new("stands_for_not", line)
    if len(other_soft) > replaced:
        return True
    if any(n.mild and n.head not in line.content for n in _negations(other, line)):
        return True
    first = denials[0]
    if "exception" in line[first.place].marks and other.words & {"but", "however", "only"}:
        return True
    following = line[first.place + 1]
    if first.head not in other.content:
        if "must" in following.marks and other.new("may", line):
            return True  # "You need not fast" is "you can eat".
        if "forbid" in line[first.place].marks and other.new("must", line):
            return True  # "You cannot walk in" is "you need an appointment".
    # "Do not stop" is "continue".
    return len(soft) > len(other_soft) and any(term.key == first.head for term in soft)


@lru_cache(maxsize=512)
def _poles(line: Passage) -> Counter[Pole]:
    return Counter([pole for place in line.marked("opposites") for pole in line[place].poles])


def _opposite(original: Passage, rewrite: Passage) -> list[str]:
    """Return a word of the original and the opposite that took its place, or nothing."""
    before, after = _poles(original), _poles(rewrite)
    for pole, count in before.items():
        other = pole.other()
        if after[pole] < count and after[other] > before[other]:
            old = _place_of(pole, original, rewrite)
            new = _place_of(other, rewrite, original)
            if _same_setting(original, old, rewrite, new):
                return [original[old].text, rewrite[new].text]
    return _small_opposite(original, rewrite)


def _place_of(pole: Pole, line: Passage, other: Passage) -> int:
    places = [place for place in line.marked("opposites") if pole in line[place].poles]
    return next((place for place in places if line[place].word not in other.words), places[-1])


def _same_setting(original: Passage, old: int, rewrite: Passage, new: int) -> bool:
    """Whether two opposites are said of the same thing. "A before B" is "B after A"."""
    was, now = original[old], rewrite[new]
    if "not" in was.marks and rewrite.marked("not"):
        return False  # "Excludes" is "does not include".
    if "or" in rewrite.words - original.words and was.word != "or" and "will" in rewrite.words:
        return False  # "Late claims will be denied" is "claim early, or we will deny it".
    if "when" in was.marks | now.marks:
        head = rewrite.following(new)[:2]
        if set(head) & set(original.preceding(old)) and not set(head) & set(
            original.following(old)
        ):
            return False
    near_old = {original[old + step].key for step in (-1, 1)}
    near_new = {rewrite[new + step].key for step in (-1, 1)}
    near_old.update(original.following(old)[:2], original.preceding(old)[-2:])
    near_new.update(rewrite.following(new)[:2], rewrite.preceding(new)[-2:])
    return original.is_rule or len(near_old & near_new) > original.is_story


def _small_opposite(original: Passage, rewrite: Passage) -> list[str]:
    before, after = _small_words(original), _small_words(rewrite)
    for pole, old_places in before.items():
        new_places = after.get(pole.other(), [])
        if len(new_places) <= len(before.get(pole.other(), [])):
            continue
        if len(after.get(pole, [])) >= len(old_places):
            continue
        for old, new in product(old_places[:REACH], new_places[:REACH]):
            same = [original[old + step].key == rewrite[new + step].key for step in (-1, 1)]
            if original[old].word in ("and", "or"):
                flipped = all(same) and original.is_rule
            else:  # "Turn the lights on" and "turn your headlights off" share only their verb.
                particles = all(
                    line[place + 1].word in ("", ".", ",", "at", "before", "after", "when", "while")
                    for line, place in ((original, old), (rewrite, new))
                )
                flipped = all(same) or (original.is_rule and particles)
            if flipped:
                return [original[old].text, rewrite[new].text]
    return []


@lru_cache(maxsize=512)
def _small_words(line: Passage) -> dict[Pole, list[int]]:
    places: dict[Pole, list[int]] = {}
    for place in line.marked("small_opposites"):
        places.setdefault(line[place].poles[0], []).append(place)
    return places
