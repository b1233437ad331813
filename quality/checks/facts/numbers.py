"""Changed, dropped and invented numbers, amounts, dates and units."""

from collections import Counter
from collections.abc import Iterator, Sequence

from quality.checks.facts.messages import changed, dropped, invented
from quality.checks.facts.pairings import find_traded
from quality.checks.facts.passage import Passage, passage
from quality.checks.facts.quantities import PERIODS, Quantity, quantities
from quality.checks.facts.weekdays import with_same_days
from quality.checks.finding import Finding

WHICH_GOES_WHERE = "Check which number goes where."
# Each mark, and the one that keeps it.
WORDS_FOR_AMOUNTS = {"free": "no_cost", "immediate": "soon"}
CALENDAR = {"month", "weekday"}
NEVER_ASIDES = PERIODS | {"dollars", "sterling", "euros", "percent", "mass", "volume", "pills"}
LIST_NOUNS = {"things", "ways", "options", "choices", "steps", "reasons", "items", "rules"}
# With one of these, a number in brackets is a limit or a deadline and not an aside.
RULE_MARKS = ("opposites", "must", "may", "not", "if")


def check_numbers(original: Passage, rewrite: Passage) -> Iterator[Finding]:
    for mark, kept_by in WORDS_FOR_AMOUNTS.items():
        if (places := original.marked(mark)) and original.is_rule and not rewrite.marked(kept_by):
            yield dropped("dropped_number", [original[places[0]].text])
    before, after = quantities(original), quantities(rewrite)
    if not (before or after):
        return
    if traded := _traded(original, before, rewrite, after):
        message = f"“{traded[0]}” and “{traded[1]}” seem to have changed places. {WHICH_GOES_WHERE}"
        yield Finding("changed_number", message, traded)
    elif [q.forms for q in before] != [q.forms for q in after]:
        yield from _check_differences(original, before, rewrite, after)


def with_same_numbers(original: str, rewrite: str) -> str:
    """Return the rewrite, with the original's words for each quantity that it puts its own way.

    The model cannot tell that 17:00 is 5 pm, and these rules can.
    """
    before, after = passage(original), passage(with_same_days(original, rewrite))
    wordings = {form: before.text(q.start, q.end) for q in _alone(before) for form in q.forms}
    text = after.source
    for q in reversed(_alone(after)):
        if shared := sorted(wordings[form] for form in q.forms if form in wordings):
            start, end = after.span(q.start, q.end)
            text = text[:start] + shared[0] + text[end:]
    return text


def _alone(line: Passage) -> list[Quantity]:
    """Leave out the parts of a date such as 04/15, which share their words."""
    starts = Counter(q.start for q in quantities(line))
    return [q for q in quantities(line) if starts[q.start] == 1 and not q.loose]


def _check_differences(
    original: Passage, before: Sequence[Quantity], rewrite: Passage, after: Sequence[Quantity]
) -> Iterator[Finding]:
    lost, new = _unmatched(before, after), _unmatched(after, before)
    if not (lost or new):
        if moved := _moved(original, before, rewrite, after):
            old, misplaced = moved[0]
            words = _texts(original, [old]), _texts(rewrite, [misplaced])
            yield changed("changed_number", *words, WHICH_GOES_WHERE)
        return

    was = [q for q in lost if not q.loose and not _is_aside(original, q)]
    now = [q for q in new if not (q.loose or _is_list_number(rewrite, q))]
    if not was:
        now = [q for q in now if not _is_implied(original, rewrite, q)]
    if not (was and now):
        was, now = _with_loose(original, lost, was, rewrite, new, now)
    old_words, new_words = _texts(original, was), _texts(rewrite, now)
    if was and now:
        same_values = {q.value for q in was} == {q.value for q in now}
        yield changed("changed_unit" if same_values else "changed_number", old_words, new_words)
    elif was:
        yield dropped("dropped_number", old_words)
    elif now:
        yield invented("added_number", new_words)


def _traded(
    original: Passage, before: Sequence[Quantity], rewrite: Passage, after: Sequence[Quantity]
) -> tuple[str, ...]:
    if len(before) < 2 or len(after) < 2 or original.is_story:
        return ()
    if not (original.is_rule or any(q.measure and q.measure not in CALENDAR for q in before)):
        return ()
    old, new = (
        {q.value: q.start for q in found if q.measure not in CALENDAR} for found in (before, after)
    )
    places = find_traded(original, old, rewrite, new) or ()
    traded = _texts(original, [q for q in before if q.start in places])
    return traded if len(traded) == 2 else ()


def _texts(line: Passage, found: Sequence[Quantity]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(line.text(q.start, q.end) for q in found))


def _unmatched(these: Sequence[Quantity], those: Sequence[Quantity]) -> list[Quantity]:
    """A bare number matches the same number with a unit: "aged 65" is "65 years old"."""
    forms = {form for q in those for form in q.forms}
    own_forms = {form for q in these for form in q.forms}
    spare = [q for q in those if q.forms.isdisjoint(own_forms) and q.measure not in CALENDAR]
    bare = {q.value for q in spare if not q.measure}
    contested = {q.measure for q in spare if not q.loose} - {""}
    values = {q.value for q in those if q.measure not in CALENDAR and not (q.measure and q.loose)}
    return [
        q
        for q in these
        if q.forms.isdisjoint(forms)
        and (
            q.measure in CALENDAR
            or q.measure in contested
            or q.value not in (bare if q.measure else values)
        )
    ]


def _with_loose(
    original: Passage,
    lost: list[Quantity],
    was: list[Quantity],
    rewrite: Passage,
    new: list[Quantity],
    now: list[Quantity],
) -> tuple[list[Quantity], list[Quantity]]:
    """A loose quantity counts when another of its kind takes its place: "annual" to "monthly"."""

    def kind(line: Passage, q: Quantity) -> str:
        return "period" if q.measure in PERIODS else q.measure or line[q.end].key

    shared = {kind(original, q) for q in lost} & {kind(rewrite, q) for q in new}
    return (
        was or [q for q in lost if kind(original, q) in shared],
        now or [q for q in new if kind(rewrite, q) in shared],
    )


def _is_list_number(line: Passage, q: Quantity) -> bool:
    """Whether this only numbers a step: "1. Sign. 2. Post it." or "(1) sign"."""
    if q.measure or not isinstance(q.value, float) or q.value > 20:
        return False
    opens = line.starts_sentence(q.start) or line[q.start - 1].word in ("(", ",")
    bracketed_repeat = "numbers" in line[q.start - 2].marks
    return (
        opens
        and not bracketed_repeat
        and line[q.end].word in (".", ")")
        and bool(line[q.end + 1].text)
    )


def _is_implied(original: Passage, rewrite: Passage, q: Quantity) -> bool:
    """Whether this only spells out a count: "once a day" for "daily", "bring two things: ..."."""
    if rewrite[q.start].word == "once":
        return True
    if q.measure or q.value not in (2, 3, 4, 5) or not original.words & {"and", "or"}:
        return False
    return not original.is_rule or rewrite[q.end].word in LIST_NOUNS


def _is_aside(line: Passage, q: Quantity) -> bool:
    """Whether this is a year or a conversion in brackets: "(born 1950)", "80 km (50 miles)"."""
    if _is_list_number(line, q):
        return True
    opening = line.brackets.get(q.start)
    if opening is None:
        return False
    inside = line.terms[opening + 1 : line.clause_end(q.start)]
    if any(term.word == "by" or not term.marks.isdisjoint(RULE_MARKS) for term in inside):
        return False
    converts = "unit" in line[opening - 1].marks and q.measure not in NEVER_ASIDES
    return converts or (q.measure in ("", "month") and not line.is_rule)


def _moved(
    original: Passage, before: Sequence[Quantity], rewrite: Passage, after: Sequence[Quantity]
) -> list[tuple[Quantity, Quantity]]:
    """Return quantities that gave way to another of the line's own, amid words that stayed."""
    if len(before) != len(after):
        return []
    moved = [(old, new) for old, new in zip(before, after, strict=True) if old.forms != new.forms]
    is_swap = len(moved) == 2 and moved[0][0].forms == moved[1][1].forms
    is_copy = len(moved) == 1 and moved[0][0].measure == moved[0][1].measure
    if not (is_swap or is_copy) or any(old.value == new.value for old, new in moved):
        return []

    def stayed(old: Quantity, new: Quantity) -> bool:
        return _fits(original, old, rewrite, new) and (
            original.preceding(old.start)[-1:] == rewrite.preceding(new.start)[-1:]
            or original[old.end].key == rewrite[new.end].key != "."
        )

    return moved if all(stayed(*pair) for pair in moved) else []


def _fits(original: Passage, old: Quantity, rewrite: Passage, new: Quantity) -> bool:
    """Whether one quantity can stand in the other's place, unlike "15 April" and "April 15"."""
    if old.forms & new.forms or (old.measure in CALENDAR) != (new.measure in CALENDAR):
        return False
    same_kind = old.measure == new.measure or {old.measure, new.measure} <= PERIODS
    return same_kind or original[old.start - 1].word == rewrite[new.start - 1].word != ""
