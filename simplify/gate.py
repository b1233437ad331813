"""The one gate for every change that a program proposes: a word, a split or a drafted line."""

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
    pairs, found = [], []
    for original, changed, brief in changes:
        original, changed = (one_line(clean_rewrite(text)) for text in (original, changed))
        pairs.append((original, with_names(original, changed, brief)))
        slip = check_grammar(original, changed) if changed else _EMPTY
        plain = suspect_facts(*pairs[-1]), [slip] if slip else []
        found.append(merged(check_brief(original, changed, brief), *plain))
    harms = iter(find_harm([pair for pair, known in zip(pairs, found, strict=True) if not known]))
    return [known or next(harms).findings for known in found]
