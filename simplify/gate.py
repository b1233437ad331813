"""The one gate for every change that a program proposes: a word, a split or a drafted line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.rewrites import clean_rewrite, one_line
from quality.checks.brief import check_brief, merged, with_names
from quality.checks.facts import suspect_facts
from quality.checks.finding import Finding
from quality.checks.grammar import check_grammar
from quality.checks.meaning import find_harm

_EMPTY = Finding("low_meaning", "This leaves out the whole line.")
_BAN = re.compile(r"\b((?:No|Neither) [^,;:.]+) shall\b")


class Change(NamedTuple):
    """Either text may have line breaks and "- " items."""

    original: str
    changed: str
    brief: Brief = NO_BRIEF


def objections(changes: Sequence[Change]) -> list[list[Finding]]:
    """Return what is wrong with each change. One with no findings may be offered.

    Nobody vouches for a program's change, so a doubt about a fact stops it, as it would not stop
    a person's. The meaning model reads only what the rules let through. This raises
    ModelUnavailable if models are on and that model is not here.
    """
    found = [plain_objections(*change) for change in changes]
    unsettled = [change for change, known in zip(changes, found, strict=True) if not known]
    harms = iter(find_harm([_for_model(*_comparable(*change)) for change in unsettled]))
    return [known or next(harms).findings for known in found]


def plain_objections(original: str, changed: str, brief: Brief = NO_BRIEF) -> list[Finding]:
    """The part of the gate that needs no model."""
    original, changed = (one_line(clean_rewrite(text)) for text in (original, changed))
    slip = check_grammar(original, changed) if changed else _EMPTY
    facts = suspect_facts(*_comparable(original, changed, brief))
    return merged(check_brief(original, changed, brief), facts, [slip] if slip else [])


def _comparable(original: str, changed: str, brief: Brief) -> tuple[str, str]:
    original, changed = (one_line(clean_rewrite(text)) for text in (original, changed))
    return original, with_names(original, changed, brief)


def _for_model(original: str, changed: str) -> tuple[str, str]:
    """The model reads "no guest shall" as a forecast, and so doubts "no guest may"."""
    ban = _BAN.search(original)
    if ban and "may" in changed.split() and "may" not in original.split():
        original = f"{original[: ban.end(1)]} may{original[ban.end() :]}"
    return original, changed
