"""The splits and lists that need no parser."""

from corpus_text.words import count_words
from simplify.sentences.clauses import (
    masked,
)
from simplify.sentences.constructions import Suggestion
from simplify.sentences.joints import (
    after_concession,
    after_condition,
    at_denial,
    at_joint,
    at_reason,
    at_second_verb,
)
from simplify.sentences.lists import LEAST_WORDS, as_list
from simplify.sentences.scope import (
    is_statement,
)
from simplify.sentences.tails import (
    at_aim,
    at_description,
    at_examples,
    at_ground,
    at_inner_aside,
    at_means,
    at_remark,
    at_result,
    at_rider,
)
from simplify.sentences.wording import is_balanced

_RULES = (
    *(at_joint, at_denial, after_concession, at_second_verb, at_reason, at_remark),
    *(at_examples, at_rider, at_description, at_means, at_aim),
    *(at_result, at_ground, at_inner_aside, after_condition),
)


def plain_steps(sentence: str) -> list[Suggestion]:
    """A step that a writer must check is worth their time only in a long sentence."""
    if not is_statement(sentence):
        return []
    splits = [
        step
        for rule in (_RULES if masked(sentence).count(";") <= 1 else ())
        for step in rule(sentence)
        if all(map(is_balanced, step.sentences))
        and (step.safe or count_words(sentence) >= LEAST_WORDS)
    ]
    return [*sorted(splits, key=lambda step: not step.safe), *as_list(sentence)]


def split_at_joints(sentence: str) -> tuple[str, ...]:
    """Make every safe split."""
    for step in plain_steps(sentence):
        if step.safe:
            return tuple(part for half in step.sentences for part in split_at_joints(half))
    return (sentence,)
