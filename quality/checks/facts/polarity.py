"""Flipped negation, and words turned into their opposites.

They are read together because two flips cancel: "not more than 6" is "at most 6".
"""

from collections.abc import Iterator
from functools import lru_cache

from corpus_text.english import english_words
from corpus_text.forms import stem
from corpus_text.qualifiers import NEGATIVE_PREFIXES
from quality.checks.facts.messages import changed, dropped, invented
from quality.checks.facts.passage import REACH, Passage
from quality.checks.facts.vocabulary import Pole
from quality.checks.finding import Finding

ADVICE = "That may flip the meaning."
# A "not" and one of these cancel out: "no entry unless you pay" is "you must pay to enter".
CANCELLING = {"unless", "without", "until", "except"}


def check_negation(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    """Find a plain "not" for which the other text has nothing negative at all."""
    if _opposites(original, rewrite):
        return
    for line, other, report in ((original, rewrite, dropped), (rewrite, original, invented)):
        for place in _unanswered(line, other):
            rest = line.following(place) or line.preceding(place)
            # An order that loses its "not" is reversed whatever else is reworded.
            is_plain = other.content.issuperset(rest[:1]) or (
                line is original and line.is_order and other.content.issuperset(rest[1:2])
            )
            if is_plain and "mild" not in line[place].marks and line.words.isdisjoint(CANCELLING):
                yield report("negation", [_quote(line, place)], ADVICE)
        for place in line.marked("affixed"):
            root = _denied_root(line[place].word)
            is_undone = root in other.content - line.content and line[place].word not in other.words
            if is_undone and not _says_no_anew(other, line):
                yield report("negation", [line[place].text], ADVICE)


def doubt_polarity(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    lost, new = _unanswered(original, rewrite), _unanswered(rewrite, original)
    flip = _opposites(original, rewrite)
    if flip and len(original.marked("not")) == len(rewrite.marked("not")):
        yield changed("opposite", flip[:1], flip[1:], "These do not mean the same.")
    elif lost and not flip:
        yield dropped("negation", [_quote(original, lost[0])], ADVICE)
    elif new and not flip:
        yield invented("negation", [_quote(rewrite, new[0])], ADVICE)


def _unanswered(line: Passage, other: Passage) -> list[int]:
    """Return a line's denials, if it has more than the other and that has no new way to say no."""
    own, others = ([p for p in t.marked("not") if t[p].word != "nor"] for t in (line, other))
    if len(own) <= len(others) or _says_no_anew(other, line):
        return []
    shared = {key for place in others for key in other.following(place)}
    return [place for place in own[:REACH] if shared.isdisjoint(line.following(place)[:1])]


def _says_no_anew(line: Passage, other: Passage) -> bool:
    return (
        len(line.marked("not")) > len(other.marked("not"))
        or bool(line.new("stands_for_not", other))
        or any(_denied_root(term.word) for term in line.new("affixed", other))
    )


@lru_cache(maxsize=2**16)
def _denied_root(word: str) -> str:
    """Return the stem that a word such as "unpaid" may deny, or "" if there is none."""
    prefix = next(filter(word.startswith, NEGATIVE_PREFIXES), "")
    root = word.removesuffix("less") if word.endswith("less") else word.removeprefix(prefix)
    return stem(root) if len(root) > 2 and root in english_words() else ""


def _quote(line: Passage, place: int) -> str:
    end = line.clause_end(place)
    return line.text(place if end > place + 1 else line.clause_start(place), min(end, place + 4))


@lru_cache(maxsize=512)
def _opposites(original: Passage, rewrite: Passage) -> list[str]:
    """Return a word of the original and the opposite that replaced it, or nothing."""
    before, after = _poles(original), _poles(rewrite)
    for pole, places in before.items():
        others = after.get(pole.other(), [])
        if len(after.get(pole, ())) >= len(places):
            continue
        if len(others) <= len(before.get(pole.other(), ())):
            continue
        for old in _own_first(places, original, rewrite):
            for new in _own_first(others, rewrite, original):
                alike = sum(original[old + n].key == rewrite[new + n].key for n in (-1, 1))
                if alike or "opposites" in original[old].marks:
                    return [original[old].text, rewrite[new].text]
    return []


def _poles(line: Passage) -> dict[Pole, list[int]]:
    places: dict[Pole, list[int]] = {}
    for place in line.marked_any(("opposites", "small_opposites")):
        for pole in line[place].poles:
            places.setdefault(pole, []).append(place)
    return places


def _own_first(places: list[int], line: Passage, other: Passage) -> list[int]:
    return sorted(places[:REACH], key=lambda place: line[place].word in other.words)
