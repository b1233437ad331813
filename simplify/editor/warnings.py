"""What a writer is told of the facts that their rewrites change or leave out."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus_text.briefs import Brief
from corpus_text.errors import ModelUnavailable
from corpus_text.kinds import without_marker
from corpus_text.rewrites import one_line
from quality.checks.brief import check_brief, check_with_brief, merged, with_names
from quality.checks.facts.obligation import modals
from quality.checks.facts.passage import passage
from quality.checks.facts.quantities import quantities
from quality.checks.finding import Finding, quote
from quality.checks.meaning import find_harm
from simplify.editor.drafts import brief_for
from simplify.models import Draft

MAX_JUDGED_LINES = 300  # By the model while a writer waits. The rest get the rules alone.
_UNCHECKED = "Only plain facts were checked, because the site lacks its meaning model."
_DUTIES = ("must", "should", "forbid")

Pair = tuple[str, str]


class OpenWarning(NamedTuple):
    number: int
    message: str


def harms(pairs: Sequence[Pair], brief: Brief) -> list[list[Finding]]:
    """Judge each original and its rewrite, on one line. An empty rewrite is a line left out."""
    try:
        return _judged(pairs, brief)
    except ModelUnavailable:
        return [[*_plain(*pair, brief), Finding("low_meaning", _UNCHECKED)] for pair in pairs]


def open_warnings(draft: Draft) -> list[OpenWarning]:
    touched = draft.lines.filter(work__isnull=False).order_by("number")
    lines = [line for line in touched if line.text != line.original]
    pairs = [(line.original, one_line(line.text)) for line in lines]
    brief = brief_for(draft)
    try:
        found = _judged(pairs[:MAX_JUDGED_LINES], brief)
    except ModelUnavailable:
        found = []
    found += [_plain(*pair, brief) for pair in pairs[len(found) :]]
    return [
        OpenWarning(line.number, " ".join(finding.message for finding in findings))
        for line, findings in zip(lines, found, strict=True)
        if findings
    ]


def _judged(pairs: Sequence[Pair], brief: Brief) -> list[list[Finding]]:
    found = iter(find_harm([(old, with_names(old, new, brief)) for old, new in pairs if new]))
    return [
        merged(check_brief(old, new, brief), next(found).findings) if new else _left_out(old)
        for old, new in pairs
    ]


def _plain(original: str, rewrite: str, brief: Brief) -> list[Finding]:
    return check_with_brief(original, rewrite, brief) if rewrite else _left_out(original)


def _left_out(original: str) -> list[Finding]:
    line = passage(without_marker(original))
    duties = [modal.text for modal in modals(line) if modal.force in _DUTIES]
    amounts = [line.text(each.start, each.end) for each in quantities(line) if not each.loose]
    lost = [f"a duty ({quote(duties)})"] if duties else ["an instruction"] * line.is_order
    lost += [f"an amount or a date ({quote(amounts)})"] * bool(amounts)
    message = f"This line is left out, but it has {' and '.join(lost)}. Make sure readers get it."
    return [Finding("left_out", message, (*duties, *amounts))] if lost else []
