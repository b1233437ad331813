"""Sets out a series in a long sentence as a list. No word is added or dropped."""

import re
from collections.abc import Iterator
from itertools import pairwise

from corpus_text.words import count_words
from simplify.sentences.clauses import FINITE, clause
from simplify.sentences.constructions import LEAST_WORDS, Construction, Suggestion
from simplify.sentences.scope import POINTS_BACK, is_conditional
from simplify.sentences.series import closing_series
from simplify.sentences.spans import Span
from simplify.sentences.wording import as_sentence

_LABEL = re.compile(r"(?<= )\((\d|[a-h]|i{1,3}|iv|vi{0,3})\) ")
_ORDERS = ("1 2 3 4 5 6 7 8 9", "a b c d e f g h", "i ii iii iv v vi vii viii")


def as_list(sentence: Span) -> Iterator[Suggestion]:
    """Yield at most one list: its lead-in, and then each item after "- "."""
    if count_words(sentence.source) < LEAST_WORDS or _labels(sentence.source):
        return
    for span in (sentence, *_with_condition_last(sentence)):
        for items, conjunction, is_sure in closing_series(span):
            lead = span[: items[0].start].trimmed()
            whole = clause(span[: items[0].end])
            if (
                len(lead) > 1
                and not lead.has(":")
                and whole
                and whole.predicate.start <= items[0].start
            ):
                mark = ";" if span.has(";") else ","
                *others, before, last = (item.text for item in items)
                lines = [*(item + mark for item in others), f"{before}{mark} {conjunction}", last]
                yield _written(lead.text, lines, safe=is_sure and span is sentence)
                return


def as_labelled_list(sentence: Span) -> Iterator[Suggestion]:
    """Give "(a)", "(b)" and so on a line each. The labels stay, as other text may cite them."""
    text = sentence.source
    if not (labels := _labels(text)):
        return
    lead, *items = (text[a:b].strip() for a, b in pairwise([0, *labels, None]))
    last = Span.of(items[-1])
    is_joined = all(re.search(r"(?:[,;]|\b(?:and|or))$", item) for item in items[:-1])
    is_joined &= not Span.of(items[0]).has("^c")
    is_led = clause(Span.of(f"{lead} {items[0]}")) and Span.of(lead).has(f"{FINITE}|b")
    # After the last item, a comma may bring in words that hold for all of them.
    may_go_on = last.has(";|,[^c]*$") and not items[0].endswith(";")
    if is_joined and is_led and count_words(text) >= LEAST_WORDS and not may_go_on:
        yield _written(lead, items, safe=not (is_conditional(last) or last.has("[,;]")))


def _labels(text: str) -> list[int]:
    """Return where each label starts, if there are several and they are in order."""
    labels = list(_LABEL.finditer(text))
    said = [label[1] for label in labels]
    is_series = len(said) > 1 and any(said == order.split()[: len(said)] for order in _ORDERS)
    return [label.start() for label in labels if is_series]


def _written(lead: str, items: list[str], *, safe: bool) -> Suggestion:
    lines = (f"{lead.rstrip(',;:-–— ')}:", *(f"- {item}" for item in items))
    return Suggestion(Construction.LIST, (*lines[:-1], as_sentence(lines[-1])), safe)


def _with_condition_last(sentence: Span) -> Iterator[Span]:
    """Turn "If A or B, we will write" round, so that the conditions close the sentence."""
    parts = clause(sentence)
    if parts and parts.opening.first in ("if", "when", "where") and not parts.link:
        main = sentence[parts.opening.end :]
        if not (main.says(POINTS_BACK) or is_conditional(main) or main.has("[,;c]")):
            case = parts.opening[1 : -1 if parts.opening.last == "then" else None].trimmed()
            yield Span.of(as_sentence(main.text, parts.opening.first, case.text))
