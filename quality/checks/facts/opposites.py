"""Finds a word that was turned into its opposite."""

from functools import lru_cache
from itertools import product

from quality.checks.facts.passage import REACH, Passage
from quality.checks.facts.vocabulary import Pole, vocabulary

PARTICLES = {"in", "out", "on", "off", "up", "down"}
# A small word before one of these belongs to its verb: "turn the lights on at dusk".
AFTER_PARTICLE = {"", ".", ",", "at", "before", "after", "when", "while"}


def find_opposite(original: Passage, rewrite: Passage) -> tuple[int, int] | None:
    """Return the places of a word of the original and of the opposite that replaced it."""
    return _full_opposite(original, rewrite) or _small_opposite(original, rewrite)


def _full_opposite(original: Passage, rewrite: Passage) -> tuple[int, int] | None:
    if not (before := _poles(original)):
        return None
    after = _poles(rewrite)
    for pole, old_places in before.items():
        if len(after.get(pole, ())) >= len(old_places):
            continue
        other = pole.other()
        if len(after.get(other, ())) > len(before.get(other, ())):
            old = _own_place(old_places, original, rewrite)
            new = _own_place(after[other], rewrite, original)
            if _same_setting(original, old, rewrite, new):
                return old, new
    return None


@lru_cache(maxsize=512)
def _poles(line: Passage) -> dict[Pole, list[int]]:
    """Return the places of the words on each side of a pair of opposites."""
    places: dict[Pole, list[int]] = {}
    for place in line.marked("opposites"):
        for pole in line.terms[place].poles:
            places.setdefault(pole, []).append(place)
    for place in line.marked("small_opposites"):
        if line.terms[place].word in PARTICLES and line[place + 1].word in AFTER_PARTICLE:
            for pole in _poles_with_verb(line, place):
                places.setdefault(pole, []).append(place)
    return places


def _poles_with_verb(line: Passage, particle: int) -> list[Pole]:
    """Read "breathe all the way in" as "breathe in", and "leave the power on" as "turn on"."""
    senses = vocabulary().senses
    for term in reversed(line.terms[line.clause_start(particle) : particle]):
        verb = "turn" if term.word in ("keep", "leave") else term.word
        if sense := senses.get((verb, line[particle].word)):
            return sense.poles
    return []


def _own_place(places: list[int], line: Passage, other: Passage) -> int:
    return next((place for place in places if line[place].word not in other.words), places[-1])


def _same_setting(original: Passage, old: int, rewrite: Passage, new: int) -> bool:
    """Whether two opposites are said of the same thing. "A before B" is "B after A"."""
    was, now = original[old], rewrite[new]
    if {was.word, now.word} & {"by", "until"}:  # These have other senses than "no later than".
        return original.following(old)[:1] == rewrite.following(new)[:1] != []
    if (was.word, now.word) == ("within", "after") and _is_deadline_after(rewrite, new):
        return False
    if "converse" in was.marks and _is_passive(original, old) != _is_passive(rewrite, new):
        return False  # "Permits are sold here" is "you can buy permits here".
    if "not" in was.marks and rewrite.marked("not"):
        return False  # "Excludes" is "does not include".
    if "or" in rewrite.words - original.words and was.word != "or" and "will" in rewrite.words:
        return False  # "Late claims will be denied" is "claim early, or we will deny it".
    if "when" in now.marks or now.word == "following":
        head = rewrite.following(new)[:2]
        if set(head) & set(original.preceding(old)) and not set(head) & set(
            original.following(old)
        ):
            return False
    if (
        original.is_rule
        or rewrite.binds
        or (len(original.terms) <= REACH and not original.is_story)
    ):
        return True
    near_old = {original[old + step].key for step in (-1, 1)}
    near_new = {rewrite[new + step].key for step in (-1, 1)}
    near_old.update(original.following(old)[:2], original.preceding(old)[-2:])
    near_new.update(rewrite.following(new)[:2], rewrite.preceding(new)[-2:])
    return len(near_old & near_new) > original.is_story


def _is_passive(line: Passage, place: int) -> bool:
    follows_be = "be" in line[place - 1].marks | line[place - 2].marks
    return follows_be and not line[place].word.endswith("ing")


def _is_deadline_after(line: Passage, place: int) -> bool:
    """Whether an "after" means "within": "at most 30 days after", "you have 30 days after"."""
    lead = line.terms[max(place - 4, 0) : place]
    return any(
        "ceiling" in term.marks or term.word in ("have", "has", "no later than", "or less")
        for term in lead
    )


def _small_opposite(original: Passage, rewrite: Passage) -> tuple[int, int] | None:
    if not (before := _small_words(original)):
        return None
    after = _small_words(rewrite)
    for pole, old_places in before.items():
        if len(after.get(pole, ())) >= len(old_places):
            continue
        new_places = after.get(pole.other(), [])
        if len(new_places) <= len(before.get(pole.other(), ())):
            continue
        for old, new in product(old_places[:REACH], new_places[:REACH]):
            same = [original[old + step].key == rewrite[new + step].key for step in (-1, 1)]
            if original[old].word in ("and", "or"):
                flipped = _is_same_join(original, old, rewrite, new)
            else:  # "Turn the lights on" and "turn your headlights off" share only their verb.
                particles = all(
                    line[place + 1].word in AFTER_PARTICLE
                    for line, place in ((original, old), (rewrite, new))
                )
                flipped = all(same) or (original.is_rule and particles)
            if flipped:
                return old, new
    return None


def _is_same_join(original: Passage, old: int, rewrite: Passage, new: int) -> bool:
    """Whether an "and" and an "or" join the same things, where the choice of word matters."""
    if not original.is_rule:
        return False
    if original.has("not") and rewrite[new].word == "or" and _follows_denial(rewrite, new):
        return False  # "Dogs and cats are banned" is "no dogs or cats".
    if all(original[old + step].key == rewrite[new + step].key for step in (-1, 1)):
        return True
    if not (_joins_demands(original, old) and _joins_demands(rewrite, new)):
        return False  # "You can pay by card and in cash" offers a choice, as "or" does.
    return not set(original.following(old)).isdisjoint(rewrite.following(new)) or (
        original.preceding(old)[-1:] == rewrite.preceding(new)[-1:] != []
        and rewrite[new + 1].word not in ("you", "we", "it", "they")  # "Pay, or we will sue"
    )


def _follows_denial(line: Passage, place: int) -> bool:
    lead = line.terms[line.clause_start(place) : place]
    return any("not" in term.marks for term in lead)


def _joins_demands(line: Passage, place: int) -> bool:
    """Whether a join is in a duty, an order or a condition."""
    in_condition = "if" in line[line.clause_start(place)].marks
    return in_condition or ((line.has("must") or line.is_order) and not line.has("not"))


@lru_cache(maxsize=512)
def _small_words(line: Passage) -> dict[Pole, list[int]]:
    places: dict[Pole, list[int]] = {}
    for place in line.marked("small_opposites"):
        places.setdefault(line.terms[place].poles[0], []).append(place)
    return places
