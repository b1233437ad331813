"""Draft questions on the amounts, deadlines and duties that the fact checks find. No Django."""

import calendar
import re
from collections.abc import Iterable, Iterator

from hits.reader_studies.questions import MAX_CHARACTERS, NewQuestion
from quality.checks.facts.obligation import modals
from quality.checks.facts.passage import Passage, Term, passage
from quality.checks.facts.quantities import MONTH, Quantity, quantities

GAP = "____"
DUTIES = {
    "must": "It must be done",
    "may": "It is allowed, but it is a choice",
    "forbid": "It is not allowed",
}
NOT_AMOUNTS = {"", "month", "weekday", "morning", "afternoon"}
BOUNDS = ("limit", "inclusive", "exclusive")
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


def draft_questions(lines: Iterable[str]) -> list[NewQuestion]:
    found = (one for line in map(passage, lines) for one in (*_gaps(line), *_duties(line)))
    return list({one.text: one for one in found if len(one.text) <= MAX_CHARACTERS}.values())


def _gaps(line: Passage) -> Iterator[NewQuestion]:
    """The line's other facts are left out, or one question would give away another's answer."""
    facts = list(_facts(line))
    for asked, (right, *wrong) in facts:
        text = line.source
        for (start, end), _ in reversed(facts):
            text = text[:start] + (GAP if (start, end) == asked else "…") + text[end:]
        yield NewQuestion(f"What goes in the gap? “{text}”", right, wrong)


def _facts(line: Passage) -> Iterator[tuple[tuple[int, int], list[str]]]:
    """Yield where each amount or date stands, and its options with the right one first."""
    found, done = quantities(line), 0
    for one, following in zip(found, [*found[1:], None], strict=False):
        if one.start < done or one.loose or isinstance(one.value, str):
            continue
        if following and (options := _dates(line, one, following)):
            done = following.end
        elif one.measure not in NOT_AMOUNTS and (options := _amounts(line, one, one.value)):
            done = one.end
        else:
            continue
        yield line.span(one.start, done), options


def _dates(line: Passage, one: Quantity, following: Quantity) -> list[str]:
    month, day = (one, following) if one.measure == MONTH.measure else (following, one)
    is_date = month.measure == MONTH.measure and not day.measure and following.start <= one.end
    if not (is_date and day.value in range(1, 32) and month.value in range(1, 13)):
        return []
    later = ((int(month.value) + step) % 12 + 1 for step in range(2))
    # No April 31. The year is any that is not a leap year.
    other = next(one for one in later if calendar.monthrange(2001, one)[1] >= int(day.value))
    months = [calendar.month_name[one] for one in (int(month.value), other)]
    days = [int(day.value), (int(day.value) + 13) % 28 + 1]
    return [f"{name} {number}" for name in months for number in days]


def _amounts(line: Passage, amount: Quantity, value: float) -> list[str]:
    """All are written alike, and the right one is not always in the middle."""
    written = line.text(amount.start, amount.end)
    if len(numbers := _NUMBER.findall(written)) == 1 and "(" not in written:
        before, _, unit = written.partition(numbers[0])
        value, places = float(numbers[0].replace(",", "")), len(numbers[0].partition(".")[2])
    elif (
        "numbers" in line[amount.start].marks and line[amount.end - 1].unit and value == int(value)
    ):
        before, unit, places = "", f" {line[amount.end - 1].text}", 0
    else:
        return []
    scales = [(0.5, 2, 3), (0.25, 0.5, 2), (1.5, 2, 3), (0.25, 0.5, 0.75)][len(line.source) % 4]
    values = dict.fromkeys(round(value * scale, places) for scale in (1, *scales, 2, 3, 4))
    is_counted = amount.measure in ("time", "months", "working_days") and len(unit.strip()) > 2

    def option(number: float) -> str:
        counted = unit.removesuffix("s") + "s" * (number != 1) if is_counted else unit
        return f"{before}{number:,.{places}f}{counted if unit[:1] == ' ' else unit}"

    return [option(number) for number in values if number][:4] if value else []


def _duties(line: Passage) -> Iterator[NewQuestion]:
    for modal in modals(line):
        ends = (
            place + 1
            for place, term in enumerate(line.terms)
            if modal.text.split()[-1:] == term.text.split()[-1:]
            and line.following(place)[:1] == [modal.verb]
        )
        if modal.force not in DUTIES or not (start := next(ends, 0)):
            continue
        subject = line[start - 2]
        if modal.force == "may" and not (subject.party or subject.word in ("you", "we", "party")):
            continue  # "A delay may result" allows nothing.
        start += line[start].word in ("to", "from")
        # It stops short of an amount, which another question asks for.
        amounts = (one.start for one in quantities(line) if one.start >= start and not one.loose)
        end = min([line.clause_end(start), *amounts])
        while end > start and _is_loose_end(line[end - 1]):
            end -= 1
        if end - start > 1:
            text = f"What does the text say about this: “{line.text(start, end)}”?"
            wrong = [option for force, option in DUTIES.items() if force != modal.force]
            yield NewQuestion(text, DUTIES[modal.force], wrong)


def _is_loose_end(term: Term) -> bool:
    """Such as the "within" or "at least" that led into an amount."""
    return not term.content or not term.marks.isdisjoint(BOUNDS)
