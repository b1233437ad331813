"""Sentence suggestions for the editor and the automatic simplifiers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from corpus_text.models.parser import parser
from corpus_text.sentences import split_sentences
from quality.checks.facts import suspect_facts
from simplify.sentences.appositives import split_appositives
from simplify.sentences.closings import split_closings
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.coordination import split_coordination
from simplify.sentences.descriptions import split_descriptions
from simplify.sentences.grammar import Doc, is_sentence
from simplify.sentences.halves import parse_alone
from simplify.sentences.joints import split_at_any_joint
from simplify.sentences.nested import Rule, after_lead_in, under_opening, within_halves
from simplify.sentences.parsing import parse_all, parse_tidied
from simplify.sentences.participles import (
    split_adverbials,
    split_opening_appositives,
    split_participles,
)
from simplify.sentences.passive import make_active
from simplify.sentences.plain import split_at_joints
from simplify.sentences.relatives import split_relatives
from simplify.sentences.scope import is_statement
from simplify.sentences.series import split_series
from simplify.sentences.subordination import split_at_markers, split_subordination
from simplify.sentences.wording import BRACKETS, is_balanced

__all__ = ["Construction", "Result", "Suggestion", "simplify_sentences", "split_plainly", "suggest"]

# Outer constructions come first, so that each later rule works on a shorter sentence.
RULES = (
    split_coordination,
    split_subordination,
    split_adverbials,
    split_relatives,
    split_descriptions,
    split_appositives,
    split_opening_appositives,
    split_participles,
    make_active,
)
# These find a construction by its words, and check it by parsing each half alone.
SURFACE_RULES = (split_series, split_at_any_joint, split_at_markers, split_closings)
_JOINING_RULES = (split_coordination, split_series, split_at_any_joint)
_INNER_RULES = tuple(rule for rule in RULES + SURFACE_RULES if rule not in _JOINING_RULES)
MAX_ROUNDS = 6
BATCH_SIZE = 200  # Bounds the parses held in memory.


class Result(NamedTuple):
    sentences: tuple[str, ...]
    steps: tuple[Construction, ...]


def suggest(sentence: str) -> list[Suggestion]:
    """Return each single step that applies. Every suggestion replaces the whole of the text."""
    parts = split_sentences(sentence)
    found = _suggest_for(parts, {}, only_safe=False)
    for part, steps in found.items():
        _look_again(part, steps)
    return [
        step._replace(sentences=(*parts[:place], *step.sentences, *parts[place + 1 :]))
        for place, part in enumerate(parts)
        for step in found.get(part, [])
    ]


def simplify_sentences(texts: Sequence[str], *, only_safe: bool = False) -> list[Result]:
    """Apply the rules to each text, and then to their own results, until none applies."""
    return [
        result
        for start in range(0, len(texts), BATCH_SIZE)
        for result in _simplify_batch(texts[start : start + BATCH_SIZE], only_safe)
    ]


def split_plainly(sentence: str) -> tuple[str, ...]:
    """Split without a parser. A text with no safe split comes back alone and unchanged."""
    parts = split_sentences(sentence)
    split = tuple(chain.from_iterable(map(split_at_joints, parts)))
    if len(split) == len(parts) or suspect_facts(sentence, " ".join(split)):
        return (sentence,)
    return split


def _simplify_batch(texts: Sequence[str], only_safe: bool) -> list[Result]:
    starts = [split_sentences(text) for text in texts]
    chosen: dict[str, Suggestion] = {}
    waiting = set(chain.from_iterable(starts))
    parses: dict[str, Doc] = {}
    for _ in range(MAX_ROUNDS):
        found = _suggest_for(waiting, parses, only_safe)
        waiting = set()
        for sentence, steps in found.items():
            if steps:
                chosen[sentence] = steps[0]
                waiting.update(steps[0].sentences)
        waiting -= chosen.keys()
    return [_follow(text, parts, chosen) for text, parts in zip(texts, starts, strict=True)]


def _follow(text: str, sentences: list[str], chosen: dict[str, Suggestion]) -> Result:
    steps: list[Construction] = []
    for _ in range(MAX_ROUNDS):
        steps += [chosen[part].construction for part in sentences if part in chosen]
        sentences = [
            new
            for part in sentences
            for new in (chosen[part].sentences if part in chosen else [part])
        ]
    return Result(tuple(sentences), tuple(steps)) if steps else Result((text,), ())


def _suggest_for(
    sentences: Iterable[str], parses: dict[str, Doc], only_safe: bool
) -> dict[str, list[Suggestion]]:
    if parser() is None:
        return {}
    statements = sorted(filter(is_statement, sentences))
    parses |= parse_all(set(statements) - parses.keys())
    drafts = {
        sentence: [
            step
            for step in dict.fromkeys(_apply(RULES, parses[sentence]))
            if (step.safe or not only_safe) and _keeps_facts(sentence, step)
        ]
        for sentence in statements
    }
    # Parsing each result afresh catches most of the fragments that a wrong parse leaves.
    results = {new for steps in drafts.values() for step in steps for new in step.sentences}
    parses |= parse_all(results - parses.keys())
    return {
        sentence: [
            step for step in steps if all(is_sentence(parses[new]) for new in step.sentences)
        ]
        for sentence, steps in drafts.items()
    }


def _look_again(sentence: str, steps: list[Suggestion]) -> None:
    """Add one step for each construction that the first parse hid. A writer must read these."""

    def add(drafts: Iterable[Suggestion]) -> None:
        for step in drafts:
            is_new = all(step.construction != known.construction for known in steps)
            if is_new and _keeps_facts(sentence, step) and all(map(_stands_alone, step.sentences)):
                steps.append(step._replace(safe=False))

    doc = parse_tidied(sentence)
    add(_apply_all(doc))
    for split in [step for step in steps if step.construction == Construction.COORDINATION][:1]:
        add(within_halves(split, partial(_apply, _INNER_RULES)))
    add(after_lead_in(doc, _apply_all))


def _stands_alone(sentence: str) -> bool:
    return parse_alone(sentence.removeprefix("So, ")) is not None  # It would hide an order.


def _apply_all(doc: Doc) -> Iterator[Suggestion]:
    yield from _apply(RULES, doc)
    yield from under_opening(doc, partial(_apply, _JOINING_RULES))
    yield from _apply(SURFACE_RULES, doc)


def _apply(rules: Iterable[Rule], doc: Doc) -> Iterator[Suggestion]:
    return (step for rule in rules for step in rule(doc))


def _keeps_facts(sentence: str, step: Suggestion) -> bool:
    rewrite = " ".join(step.sentences)
    return (
        all(map(is_balanced, step.sentences))
        and all(remark.strip() in rewrite for remark in BRACKETS.findall(sentence))
        and not suspect_facts(sentence, rewrite)
    )
