"""Sentence suggestions for the editor and the automatic simplifiers."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from corpus_text.optional_models import parser
from corpus_text.sentences import split_sentences
from quality.checks.facts import check_facts
from simplify.sentences.appositives import split_appositives
from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.coordination import split_coordination
from simplify.sentences.grammar import Doc, is_sentence
from simplify.sentences.participles import (
    split_adverbials,
    split_opening_appositives,
    split_participles,
)
from simplify.sentences.passive import make_active
from simplify.sentences.plain import split_at_joints
from simplify.sentences.relatives import split_relatives
from simplify.sentences.scope import is_statement
from simplify.sentences.subordination import split_subordination
from simplify.sentences.wording import is_balanced

__all__ = ["Construction", "Result", "Suggestion", "simplify_sentences", "split_plainly", "suggest"]

# Outer constructions come first, so that each later rule works on a shorter sentence.
RULES = (
    split_coordination,
    split_subordination,
    split_adverbials,
    split_relatives,
    split_appositives,
    split_opening_appositives,
    split_participles,
    make_active,
)
MAX_ROUNDS = 6
BATCH_SIZE = 200  # Bounds the parses held in memory.


class Result(NamedTuple):
    sentences: tuple[str, ...]
    steps: tuple[Construction, ...]


def suggest(sentence: str) -> list[Suggestion]:
    """Return each single step that applies. Every suggestion replaces the whole of the text."""
    parts = split_sentences(sentence)
    found = _suggest_for(parts)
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
    if len(split) == len(parts) or check_facts(sentence, " ".join(split)):
        return (sentence,)
    return split


def _simplify_batch(texts: Sequence[str], only_safe: bool) -> list[Result]:
    starts = [split_sentences(text) for text in texts]
    chosen: dict[str, Suggestion] = {}
    waiting = set(chain.from_iterable(starts))
    parses: dict[str, Doc] = {}
    for _ in range(MAX_ROUNDS):
        found = _suggest_for(waiting, parses)
        waiting = set()
        for sentence, steps in found.items():
            if step := next((step for step in steps if step.safe or not only_safe), None):
                chosen[sentence] = step
                waiting.update(step.sentences)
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
    sentences: Iterable[str], parses: dict[str, Doc] | None = None
) -> dict[str, list[Suggestion]]:
    if parser() is None:
        return {}
    parses = {} if parses is None else parses
    statements = sorted(filter(is_statement, sentences))
    _parse(statements, parses)
    drafts = {
        sentence: [
            step
            for step in dict.fromkeys(step for rule in RULES for step in rule(parses[sentence]))
            if all(map(is_balanced, step.sentences))
            and not check_facts(sentence, " ".join(step.sentences))
        ]
        for sentence in statements
    }
    # Parsing each result afresh catches most of the fragments that a wrong parse leaves.
    _parse((new for steps in drafts.values() for step in steps for new in step.sentences), parses)
    return {
        sentence: [
            step for step in steps if all(is_sentence(parses[new]) for new in step.sentences)
        ]
        for sentence, steps in drafts.items()
    }


def _parse(sentences: Iterable[str], parses: dict[str, Doc]) -> None:
    """Add the missing parses. Each text is parsed as one sentence."""
    pipeline = parser()
    assert pipeline is not None
    missing = sorted(set(sentences) - parses.keys())
    docs = [pipeline.make_doc(sentence) for sentence in missing]
    for doc in docs:
        for token in doc[1:]:
            token.is_sent_start = False
    parses.update(zip(missing, pipeline.pipe(docs, disable=["ner"]), strict=True))
