"""Equal ways to name days of the week: "every day except Sunday" is "Monday to Saturday"."""

import re
from collections.abc import Iterator

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
GROUPS = {"weekday": {0, 1, 2, 3, 4}, "weekend": {5, 6}} | {day: {n} for n, day in enumerate(DAYS)}
_DAY, _GROUP = "|".join(DAYS), "|".join(GROUPS)
SOME_DAYS = re.compile(
    rf"""
    \b (?:from\ )? (?P<first>{_DAY})s? (?:\ (?:to|through|thru|until)\ |\ ?[-–]\ ?)
      (?P<last>{_DAY})s?\b
    | \b (?:every\ ?day|each\ day|daily|all\ week) ,? \ (?:except|but|apart\ from|other\ than)
      (?:\ (?:on|for|at|the|not)){{0,2}}
      (?P<excepted> (?: (?:,|,?\ and|,?\ or)? \ (?:{_GROUP})s?\b ){{1,6}} )
    | \b (?:on\ )? weekdays \b
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)


def with_same_days(original: str, rewrite: str) -> str:
    """Return the rewrite, with the original's words wherever it names the same days its own way."""
    if "day" not in original and "weekend" not in original:
        return rewrite
    wordings = {frozenset(_days(match)): match[0] for match in SOME_DAYS.finditer(original)}
    if not wordings:
        return rewrite
    return SOME_DAYS.sub(lambda match: wordings.get(frozenset(_days(match)), match[0]), rewrite)


def _days(match: re.Match[str]) -> Iterator[int]:
    if match["excepted"]:
        named = (days for name, days in GROUPS.items() if name in match["excepted"].lower())
        yield from set(range(7)).difference(*named)
    elif match["first"]:
        first, last = (DAYS.index(match[end].lower()) for end in ("first", "last"))
        yield from ((first + step) % 7 for step in range((last - first) % 7 + 1))
    else:
        yield from GROUPS["weekday"]
