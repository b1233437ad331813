"""Sentence suggestions for the editor and the automatic simplifiers."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.models.parser import parser
from corpus_text.sentences import split_sentences
from simplify.gate import Change, objections, plain_objections
from simplify.sentences.appositives import split_appositives
from simplify.sentences.clauses import clause
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.coordination import split_coordination
from simplify.sentences.descriptions import split_descriptions
from simplify.sentences.grammar import Doc, is_sentence
from simplify.sentences.parsing import parse_all
from simplify.sentences.participles import (
    split_adverbials,
    split_opening_appositives,
    split_participles,
)
from simplify.sentences.passive import make_active
from simplify.sentences.plain import plain_steps, split_at_joints
from simplify.sentences.reader import as_you
from simplify.sentences.relatives import split_relatives
from simplify.sentences.scope import is_statement
from simplify.sentences.subordination import split_subordination
from simplify.sentences.wording import BRACKETS, is_balanced, joined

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
_NO_QUOTES = str.maketrans("", "", "\"'“”‘’")
MAX_ROUNDS = 6
BATCH_SIZE = 200  # Bounds the parses held in memory.


class Result(NamedTuple):
    sentences: tuple[str, ...]
    steps: tuple[Construction, ...]


def suggest(sentence: str, brief: Brief = NO_BRIEF) -> list[Suggestion]:
    """Return each single step that passes the gate. It replaces the whole of the text."""
    parts = split_sentences(sentence)
    parsed = _suggest_for(parts, {}, only_safe=False)
    steps = []
    for place, part in enumerate(parts):
        own = parsed.get(part, [])
        cut_after = {step.sentences[0] for step in own}
        own += [step for step in plain_steps(part) if step.sentences[0] not in cut_after]
        if (addressed := as_you(part, brief)) != part:
            own.append(Suggestion(Construction.READER, (addressed,), safe=True))
        steps += [(place, step) for step in own]
    against = objections([Change(parts[at], joined(step.sentences), brief) for at, step in steps])
    return [
        step._replace(sentences=(*parts[:place], *step.sentences, *parts[place + 1 :]))
        for (place, step), findings in zip(steps, against, strict=True)
        if not findings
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
    if len(split) == len(parts) or plain_objections(sentence, " ".join(split)):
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
            for step in dict.fromkeys(s for rule in RULES for s in rule(parses[sentence]))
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


def _makes_an_order(sentence: str, step: Suggestion) -> bool:
    """Cut from "you may view and copy it", "Copy it" would turn a permission into an order."""
    return any(
        f"{first[:-1]} and " in sentence and _is_order(second) and not _is_order(first)
        for first, second in pairwise(step.sentences)
    )


def _is_order(sentence: str) -> bool:
    parts = clause(sentence.translate(_NO_QUOTES))
    return parts is not None and not parts.subject


def _keeps_facts(sentence: str, step: Suggestion) -> bool:
    rewrite = " ".join(step.sentences)
    return (
        all(map(is_balanced, step.sentences))
        and not _makes_an_order(sentence, step)
        and all(remark.strip() in rewrite for remark in BRACKETS.findall(sentence))
        and not plain_objections(sentence, rewrite)
    )
