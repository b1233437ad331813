"""Reads the numbers, amounts, dates and times of a line, however they are written."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from quality.checks.facts.passage import Passage
from quality.checks.facts.vocabulary import Unit

NUMERALS = ("digits", "numbers", "scales", "ordinals", "fractions")
STARTS = (*NUMERALS, "months", "weekdays", "part_of_week", "quantity", "unit")
PERIODS = {"time", "months", "working_days"}
MONTH, WEEKDAY = Unit("month", 1), Unit("weekday", 1)
TIMES = Unit("times", 1)
POUND = Unit("weight", 16)  # Or sterling.
MORNING, AFTERNOON = Unit("morning", 1), Unit("afternoon", 1)
FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
CURRENCY_SIGNS = {"$", "£", "€"}
EVERY = {"per", "each", "every"}
PARTS_OF_WEEK = {"weekdays": (1.0, 5.0), "weekends": (6.0, 7.0)}  # Their first and last days.
MAX_DIGITS = 15  # A float holds no more, so a longer number is compared as text.

_DECIMAL = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?")
_DATE = re.compile(r"(\d\d?)/(\d\d?)(?:/(\d\d|\d{4}))?|(\d{4})-(\d\d)-(\d\d)")
_CLOCK = re.compile(r"(\d\d?)[:.]([0-5]\d)")
_ORDINAL = re.compile(r"\d(?:st|nd|rd|th)$")
_FRACTION = re.compile(r"([1-7])/([2-58])")

Value = float | str
Form = tuple[Value, str]  # An amount, and its measure or "".


class Quantity(NamedTuple):
    """`forms` are the amounts that it equals. A `loose` one may come and go: "one", "first"."""

    start: int
    end: int
    value: Value
    measure: str
    forms: frozenset[Form]
    loose: bool


@lru_cache(maxsize=512)
def quantities(line: Passage) -> list[Quantity]:
    found: list[Quantity] = []
    for place in line.marked_any(STARTS):
        if not found or place >= found[-1].end:
            follows = bool(found) and place - found[-1].end <= 4
            found += _read(line, place, follows)
    return found


def _quantity(
    start: int, end: int, value: Value, unit: Unit | None, loose: bool = False, *also: Form
) -> Quantity:
    measure = unit.measure if unit else ""
    amount = round(value * unit.size, 6) if unit and not isinstance(value, str) else value
    return Quantity(start, end, value, measure, frozenset({(amount, measure), *also}), loose)


def _read(line: Passage, place: int, follows_quantity: bool) -> Iterator[Quantity]:
    term, before, after = line[place], line[place - 1], line[place + 1]
    if "year" in term.marks and not (
        after.content or after.unit or before.unit or after.word == ")"
    ):
        yield _quantity(place, place + 1, float(term.word), None)  # Common, and quick to read.
    elif term.word.isdecimal():
        yield _amount(line, place)
    elif "months" in term.marks or "weekdays" in term.marks:
        if _is_calendar_word(line, place):
            unit = MONTH if "months" in term.marks else WEEKDAY
            yield _quantity(place, place + 1, term.value, unit)
    elif term.word in PARTS_OF_WEEK:
        yield from (_quantity(place, place + 1, day, WEEKDAY) for day in PARTS_OF_WEEK[term.word])
    elif "quantity" in term.marks:
        # "The monthly rent" is still the rent, and "once" also means "when".
        describes = after.content and not follows_quantity and "unit" not in after.marks
        is_rate = after.word in EVERY | {"a", "an"} and line[place + 2].unit
        counts = is_rate or "quantity" in after.marks
        loose = not counts if term.word == "once" else describes
        is_multiple = term.unit == TIMES and term.value > 1  # "A double line" is two lines.
        bare = [(term.value, "")] if is_multiple else []
        yield _quantity(place, place + 1, term.value, term.unit, loose, *bare)
    elif (date := _DATE.fullmatch(term.word)) and not _fraction(term.word) and term.word != "24/7":
        yield from _date(place, date)
    elif term.unit and term.unit.measure not in PERIODS and before.word in ("a", "an"):
        yield _quantity(place - 1, place + 1, 1.0, term.unit, True)
    elif term.unit and term.unit.measure in PERIODS and term.word != "second":
        is_described = before.content and line[place - 2].word in EVERY | {"a", "an"}
        is_described |= (line[place - 2].word, before.word) == ("of", "the")
        if before.word in ("next", "last", "past", "first") or (
            is_described and not term.word.endswith("s")  # "An average week", "of the month"
        ):
            yield _quantity(place - 1, place + 1, 1.0, term.unit, True)
        elif before.word in EVERY | {"a", "an"} and line[place - 2].word != "half":
            timed = line[place - 2].word in ("within", "for", "least", "at least")
            loose = not (follows_quantity or timed or before.word in EVERY)
            yield _quantity(place - 1, place + 1, 1.0, term.unit, loose)
    elif term.word == "both":
        yield _quantity(place, place + 1, 2.0, None, True)
    elif not term.marks.isdisjoint(NUMERALS):
        yield _amount(line, place)


def _is_calendar_word(line: Passage, place: int) -> bool:
    """Tell "May 5" from "May I", and "March" from "march"."""
    term = line[place]
    if len(term.word) > 3 and term.word not in ("march", "august"):
        return True
    beside_number = any("digits" in line[place + step].marks for step in (-1, 1, 2))
    if "capital" in term.marks and not term.text.isupper():
        return beside_number or not line.starts_sentence(place)
    return "digits" in line[place + 1].marks or line[place - 1].word in ("in", "of", "until")


def _date(place: int, date: re.Match[str]) -> Iterator[Quantity]:
    """Read 04/15/2025, 4/15 or 2025-04-15. The day comes first only if it cannot be a month."""
    first, second, year = date.group(1, 2, 3) if date[1] else date.group(5, 6, 4)
    month, day = (second, first) if int(first) > 12 else (first, second)
    yield _quantity(place, place + 1, float(month), MONTH)
    yield _quantity(place, place + 1, float(day), None)
    if year:
        yield _quantity(place, place + 1, float(year.rjust(3, "0").rjust(4, "2")), None)


def _amount(line: Passage, start: int) -> Quantity:
    term = line[start]
    value, end = _number(line, start)
    unit = None
    if line[start - 1].word in CURRENCY_SIGNS:
        start -= 1
        unit = line[start].unit
    elif found := _unit_after(line, end):
        unit, end = found
    if line[start - 1].word in ("-", "−") and not isinstance(value, str):
        start, value = start - 1, -value
    ordinal = "ordinals" in term.marks or bool(_ORDINAL.search(term.word))
    if (clock := _CLOCK.fullmatch(term.word)) and (
        ":" in term.word or unit in (MORNING, AFTERNOON)
    ):
        return _time(start, end, int(clock[1]), int(clock[2]), unit)
    if isinstance(value, str):
        return _quantity(start, end, value, unit)
    if unit and unit.measure == "century":
        return _quantity(start, end, value, None, False, (100 * (value - 1), ""))
    if ordinal:  # "The first day" is not one day.
        return _quantity(start, end, value, None, "ordinals" in term.marks and value <= 2)
    also: list[Form] = []
    if unit == POUND:
        also.append((100 * value, "sterling"))
    if value < 1 and not unit and "digits" not in term.marks:
        also.append((round(100 * value, 6), "percent"))
    if not unit and 1000 <= value < 2100 and term.word.endswith("s"):
        also.append((value % 100, ""))  # The 1920s are the 20s.
    if len(term.word) == 2 and "year" in line[start - 1].marks:
        also.append((float(line[start - 1].word[:2]) * 100 + value, ""))  # 2024-25
    vague = term.word in ("one", "0", "zero", "half", "quarter") or "scales" in term.marks
    return _quantity(start, end, value, unit, vague and not unit and end == start + 1, *also)


def _time(start: int, end: int, hour: int, minute: int, unit: Unit | None) -> Quantity:
    if hour > 12:
        hour, unit = hour - 12, AFTERNOON
    return _quantity(start, end, f"{hour}:{minute}" if minute else float(hour), unit)


def _unit_after(line: Passage, end: int) -> tuple[Unit, int] | None:
    """Find the unit of "5 days", "five (5) days", "14 consecutive days" or "half an hour"."""
    last, term, following = line[end - 1], line[end], line[end + 1]
    is_adjective = term.content and term.marks.isdisjoint(STARTS) and "year" not in last.marks
    stands_between = (
        term.word in (")", "or more", "or less", "more")
        or (term.word in ("a", "an") and last.word == "half")
        or (is_adjective and following.word.endswith("s"))
    )
    if term.word == "(" and "digits" in following.marks and line[end + 2].word == ")":
        end += 3
    elif stands_between:
        end += 1
    unit = line[end].unit
    return (unit, end + 1) if unit and "unit" in line[end].marks else None


def _number(line: Passage, start: int) -> tuple[Value, int]:
    """Read digits or number words, and return the value and where it ends."""
    term = line[start]
    end = start + 1
    value: Value
    if "digits" in term.marks:
        value = _digits(term.word)
        if isinstance(value, str):
            return value, end
    elif term.word in ("half", "quarter"):
        return 1 / FRACTIONS[term.word], end
    elif "ordinals" in term.marks:
        is_share = line[start - 1].word == "a" and line[end].word == "of"  # "A third of"
        return round(1 / term.value, 6) if is_share else float(term.value), end
    else:
        value = float(term.value)

    total = 0.0
    while end - start < 12:
        following, last = line[end], line[end - 1]
        spelt = not following.marks.isdisjoint(("numbers", "ordinals"))
        if "scales" in following.marks:
            value *= following.value
            if following.value >= 1000:
                total, value = total + value, 0.0
        elif value < 10 and (parts := FRACTIONS.get(following.word.removesuffix("s"))):
            value /= parts
        elif spelt and _continues(last.marks, value, following.value, following.word):
            value += following.value
        elif following.word == "and" and line[end + 2].word == "half":
            value, end = value + 0.5, end + 2
        elif (
            following.word == "and" and "scales" in last.marks and "numbers" in line[end + 1].marks
        ):
            value, end = value + line[end + 1].value, end + 1
        elif following.word == "of" and value < 1 and line[end + 1].word in ("one", "1"):
            end += 1  # "One-half of one percent"
        elif following.word in ("out of", "in") and (whole := _small_whole(line, end + 1, value)):
            value, end = value / whole, end + 1
        elif "digits" in following.marks and (part := _fraction(following.word)):
            value += part
        else:
            break
        end += 1
    return round(total + value, 6), end


def _small_whole(line: Passage, place: int, part: float) -> float:
    """Return the 3 of "two out of three", or 0 if a unit makes it "1 in 24 hours"."""
    term = line[place]
    whole = term.value if "numbers" in term.marks else 0
    return whole if part < whole <= 10 and not line[place + 1].unit else 0


def _continues(last: frozenset[str], value: float, addition: float, word: str) -> bool:
    """Whether a number word adds to those before it: "twenty four", "two hundred six"."""
    if "scales" in last:
        return True
    tens = "numbers" in last and value % 10 == 0 and value % 100 >= 20
    return tens and addition < 10 and word != "second"


def _digits(word: str) -> Value:
    """Return a number, or the text of a code such as 3.2.1."""
    if word.isdecimal() and len(word) <= MAX_DIGITS:
        return float(word)
    if part := _fraction(word):
        return part
    bare = word.rstrip("'stndrh")
    if len(bare) <= MAX_DIGITS and _DECIMAL.fullmatch(bare):
        return float(bare.replace(",", ""))
    return bare


def _fraction(word: str) -> float:
    if match := _FRACTION.fullmatch(word):
        return round(int(match[1]) / int(match[2]), 6)
    return round(unicodedata.numeric(word), 6) if word in "½¼¾⅓⅔" else 0
