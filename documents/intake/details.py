"""What a contributor says about a document, from a form, the API or a table."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import islice

from dateutil import parser

from corpus_text.errors import InputError
from corpus_text.normalise import clean
from documents.licences import licence_id

# Pellow and Eskenazi (2014), Table 3 and section 5. Contributors may name others.
DOMAINS = (
    "Banking",
    "Driver's Licensing",
    "Education",
    "Government Aid",
    "Government Documents",
    "Health",
    "Leasing",
    "Shopping",
    "Utilities",
    "Vehicles",
    "Other",
)
TYPES = ("Agreement", "Form", "Instructions", "Letter", "Manual", "Notice", "Policy", "Other")
LENGTHS = {"name": 90, "title": 300, "type": 60, "domain": 60, "source": 1000}
DETAILS = (*LENGTHS, "accessed_on", "licence")
UNTITLED = "Untitled document"
OPENING_LINES = 100
FACETS = {"domain": DOMAINS, "type": TYPES}  # Free text by which documents are grouped.

_UNKNOWN = {"n/a", "na", "none", "null", "unknown", "-"}


def clean_details(typed: Mapping[str, object]) -> dict[str, str]:
    """Return the `DETAILS` that were given, as values for a `Document`."""
    given = {name: text for name in DETAILS if (text := clean(str(typed.get(name) or "")))}
    for name, limit in LENGTHS.items():
        if len(given.get(name, "")) > limit:
            raise InputError(f"The {name} is longer than {limit:,} characters. Shorten it.")
    for name in given.keys() & FACETS.keys():
        given[name] = [*spellings(given[name], FACETS[name]), given[name]][0]
    if licence := given.get("licence"):
        given["licence"] = licence_id("" if licence.lower() in _UNKNOWN else licence)
    if (day := given.pop("accessed_on", "")) and day.lower() not in _UNKNOWN:
        given["accessed_on"] = _iso_date(day)
    return given


def spellings(name: str, among: Iterable[str]) -> list[str]:
    """Return those that differ from the name only in capitals or the shape of an apostrophe."""
    return [other for other in among if _folded(other) == _folded(name)]


def _folded(name: str) -> str:
    return name.casefold().replace("’", "'")


def is_quoted(label: str, texts: Iterable[str]) -> bool:
    """Was a title or a file's name taken from the opening of this text?"""
    opening = " ".join(islice(texts, OPENING_LINES))
    return label.rstrip("…").casefold() in opening.casefold()


def _iso_date(typed: str) -> str:
    # Two defaults expose a missing part, and two orders expose a date like 01/02/2024.
    tries = [(datetime(2000, 1, 1), False), (datetime(2004, 3, 3), not re.match(r"\d{4}", typed))]
    try:
        days = {
            parser.parse(typed[:60], default=default, ignoretz=True, dayfirst=day_first).date()
            for default, day_first in tries
        }
    except (ValueError, ArithmeticError):
        days = set()
    if len(days) != 1:
        raise InputError(
            f"The date “{typed[:60]}” is not one clear day. Write it as year-month-day: 2024-01-31."
        )
    return days.pop().isoformat()
