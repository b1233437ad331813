"""Findings on rewrites that reorganise: plainlanguage.gov's examples of before and after.

Editors published these rewrites, so every finding on one counts as false, although some do drop or
add a fact. A planted change is found if its part of the text gains a finding about facts.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from benchmarks.data import argument_parser
from corpus_text.briefs import NO_BRIEF
from corpus_text.lines import TextLine
from corpus_text.models.store import fetch_meaning_models
from corpus_text.reading import read_document
from corpus_text.rewrites import one_line
from corpus_text.writing import Written, as_rewrite
from documents.alignment import align
from quality.checks.catalogue import FACT_CHECKS
from quality.checks.finding import Finding
from quality.checks.whole import Unit, Whole, unnumbered
from quality.judging import signature
from quality.whole_judging import judge_units

SEED = 19
PLANTS_PER_KIND = 10  # In one pair, so that a long one does not outweigh the rest.
HALVES = ("tuning", "held-out")
_PAIR = re.compile(
    r"^[* ]*#+ Before *\n(.*?)^[* ]*#+ After *\n(.*?)(?=^\{:|^[* ]*#+ Before|\Z)", re.DOTALL | re.M
)
_TAG = re.compile(r"\{[%{].*?\}\}?|!\[.*?\]\(.*?\)")
_NUMBER = r"\d[\d,]*(?:\.\d+)?|one|two|three|four|five|six|seven|eight|nine|ten"
_PERIOD = r"[ -](?:(?:calendar|working|business) )?(?:minute|hour|day|week|month|year)"
_MEASURE = r" ?(?:%|percent|feet|foot|inch|mile|pound|gallon|acre|cop(?:y|ies)|degree|dollar)"
_PERIODS = (r"\1hour", r"\1day", r"\1month")
_MONTHS = r"January|February|March|April|May|June|July|August|September|October|November|December"
_FORCES = ("may", "should", "need not", "must not")
_DAY_OF_MONTH = "|".join(f"(?<={month} )" for month in _MONTHS.split("|"))
# Each kind's places, and what to put there. With nothing given, the number is changed.
_PLANTS: list[tuple[str, str, tuple[str, ...]]] = [
    ("amount", rf"(?<=\$)\d[\d,]*\d|\b(?:{_NUMBER})(?={_MEASURE})", ()),
    ("deadline", rf"\b(?:{_NUMBER})(?={_PERIOD})|(?:{_DAY_OF_MONTH})\d\d?\b", ()),
    ("deadline", rf"\b((?:{_NUMBER})[ -])(?:minute|hour|day|week|month|year)", _PERIODS),
    ("deadline", rf"\b(?:within|no later than|at least)(?= (?:{_NUMBER}){_PERIOD})", ("after",)),
    ("duty", r"\bmust\b(?! not)|(?<=\b[Yy]ou )(?:have|need) to\b", _FORCES),
    ("duty", r"\b(?:must|may) not\b", ("may", "need not")),
]
_DUTY = re.compile(r"\b(?:must|shall|required?)\b", re.IGNORECASE)


class Example(NamedTuple):
    before: list[TextLine]
    after: list[TextLine]


def examples(data: Path) -> Iterator[tuple[str, Example]]:
    """Pages take turns between the halves. A side that was a picture has no text."""
    pages = sorted((data / "plainlanguage-gov").glob("*/**/*.md"))
    texts = (_TAG.sub("", page.read_text(encoding="utf-8")) for page in pages)
    found = ([pair for pair in _PAIR.findall(text) if min(map(_size, pair)) > 9] for text in texts)
    for number, pairs in enumerate(filter(None, found)):
        for pair in pairs:
            sides = (read_document(dedent(side).encode(), "side.md").lines for side in pair)
            yield HALVES[number % 2], Example(*sides)


def _size(text: str) -> int:
    return len(text.split())


def planted(example: Example) -> Iterator[tuple[str, int, Example]]:
    """Change one fact at a time, in each way. A duty changes only if the original lays any down."""
    chance = random.Random(f"{SEED}{example.after[0].text}")
    has_duty = any(_DUTY.search(line.text) for line in example.before)
    for kind, pattern, others in _PLANTS:
        lines = enumerate(example.after if kind != "duty" or has_duty else ())
        spots = [(index, spot) for index, line in lines for spot in re.finditer(pattern, line.text)]
        for index, spot in chance.sample(spots, min(len(spots), PLANTS_PER_KIND)):
            for new in map(spot.expand, others or _other_numbers(spot[0])):
                after, text = list(example.after), spot.string
                text = text[: spot.start()] + new + text[spot.end() :]
                if text != spot.string:
                    after[index] = after[index]._replace(text=text)
                    yield kind, index, example._replace(after=after)


def _other_numbers(number: str) -> list[str]:
    value = float(number.replace(",", "")) if number[0].isdigit() else 11
    return [f"{other:,.10g}" for other in (value + 1, value * 2, value * 10)]


@cache
def _alone(unit: Unit) -> Sequence[Finding]:
    return judge_units([unit], NO_BRIEF)[0].findings


def findings(example: Example, whole: bool) -> list[tuple[tuple[int, ...], Sequence[Finding]]]:
    """Return each link's sentences and findings. Line by line, a new sentence is not checked."""
    before, after = example
    links = align([line.text for line in before], [line.text for line in after])
    bare = unnumbered if whole else str
    units = [
        Unit(
            " ".join(bare(before[index].text) for index in link.original),
            one_line(bare(as_rewrite(Written(*after[index]) for index in link.simplified))),
        )
        for link in links
    ]
    sift = Whole(units, is_free=True).sift
    found = [
        sift(unit, _alone(unit)) if whole else _alone(unit) if unit.original else ()
        for unit in units
    ]
    return [(link.simplified, own) for link, own in zip(links, found, strict=True)]


def _on_facts(found: Sequence[tuple[tuple[int, ...], Sequence[Finding]]], index: int) -> set:
    own = next(own for sentences, own in found if index in sentences)
    return {(f.check, f.words) for f in own if f.check in FACT_CHECKS or f.check == "contradiction"}


def main(data: Path, half: str) -> None:
    fetch_meaning_models()
    chosen = [example for own, example in examples(data) if own == half]
    print(f"{half}: {len(chosen)} pairs, {sum(len(e.before) for e in chosen)} lines. {signature()}")
    for title, whole in (("Line by line", False), ("Whole document", True)):
        false, flagged, plants, caught = 0, 0, Counter[str](), Counter[str]()
        for example in chosen:
            usual = findings(example, whole)
            false += sum(len(own) for _, own in usual)
            flagged += sum(bool(own) for _, own in usual)
            for kind, index, spoilt in planted(example):
                plants[kind] += 1
                gained = _on_facts(findings(spoilt, whole), index) - _on_facts(usual, index)
                caught[kind] += bool(gained)
        kinds = ", ".join(f"{kind} {caught[kind]} of {plants[kind]}" for kind in sorted(plants))
        share = caught.total() / plants.total()
        print(f"{title}: {false} false findings in {flagged} places; found {share:.0%}: {kinds}")


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--half", choices=HALVES, default="held-out")
    main(**vars(parser.parse_args()))
