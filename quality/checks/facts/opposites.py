"""Finds a word that was turned into its opposite."""

from itertools import product

from quality.checks.facts.passage import REACH, Passage
from quality.checks.facts.vocabulary import Pole


def find_opposite(original: Passage, rewrite: Passage) -> tuple[int, int] | None:
    """Return the places of a word of the original and of the opposite that replaced it."""
    return _full_opposite(original, rewrite) or _small_opposite(original, rewrite)


def _full_opposite(original: Passage, rewrite: Passage) -> tuple[int, int] | None:
    if not (original.has("opposites") and rewrite.has("opposites")):
        return None
    before, after = _poles(original), _poles(rewrite)
    if before == after:
        return None
    for pole in dict.fromkeys(before):
        if after.count(pole) >= before.count(pole):
            continue
        other = pole.other()
        if after.count(other) > before.count(other):
            old = _place_of(pole, original, rewrite)
            new = _place_of(other, rewrite, original)
            if _same_setting(original, old, rewrite, new):
                return old, new
    return None


def _poles(line: Passage) -> list[Pole]:
    return [pole for place in line.marked("opposites") for pole in line.terms[place].poles]


def _place_of(pole: Pole, line: Passage, other: Passage) -> int:
    places = [place for place in line.marked("opposites") if pole in line[place].poles]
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
    return original.is_rule or rewrite.binds or len(near_old & near_new) > original.is_story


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
    before, after = _small_words(original), _small_words(rewrite)
    for pole, old_places in before.items():
        if len(after.get(pole, ())) >= len(old_places):
            continue
        new_places = after.get(pole.other(), [])
        if len(new_places) <= len(before.get(pole.other(), ())):
            continue
        for old, new in product(old_places[:REACH], new_places[:REACH]):
            same = [original[old + step].key == rewrite[new + step].key for step in (-1, 1)]
            if original[old].word in ("and", "or"):
                flipped = original.is_rule and (
                    all(same) or _joins_same_duties(original, old, rewrite, new)
                )
            else:  # "Turn the lights on" and "turn your headlights off" share only their verb.
                particles = all(
                    line[place + 1].word in ("", ".", ",", "at", "before", "after", "when", "while")
                    for line, place in ((original, old), (rewrite, new))
                )
                flipped = all(same) or (original.is_rule and particles)
            if flipped:
                return old, new
    return None


def _joins_same_duties(original: Passage, old: int, rewrite: Passage, new: int) -> bool:
    """Whether both joins lead to the same thing in a duty. Under a "not", "or" means "and"."""
    is_plain_duty = all(line.has("must") and not line.has("not") for line in (original, rewrite))
    return is_plain_duty and not set(original.following(old)).isdisjoint(rewrite.following(new))


def _small_words(line: Passage) -> dict[Pole, list[int]]:
    places: dict[Pole, list[int]] = {}
    for place in line.marked("small_opposites"):
        places.setdefault(line.terms[place].poles[0], []).append(place)
    return places
