"""Sentence suggestions for the editor and the automatic simplifiers."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.sentences import split_sentences
from corpus_text.words import count_words
from simplify.gate import Change, objections, plain_objections
from simplify.sentences import asides, joints, lists, passive, relatives, subordination, tails
from simplify.sentences.constructions import LEAST_WORDS, Construction, Suggestion
from simplify.sentences.reader import as_you
from simplify.sentences.scope import is_statement
from simplify.sentences.spans import Span
from simplify.sentences.wording import BRACKETS, is_balanced, joined

__all__ = ["Construction", "Result", "Suggestion", "simplify_sentences", "split_plainly", "suggest"]

Rule = Callable[[Span], Iterable[Suggestion]]

# Outer constructions come first, so that each later rule works on a shorter sentence.
RULES: tuple[Rule, ...] = (
    lists.as_labelled_list,
    joints.between_clauses,
    joints.before_nor,
    joints.after_colon,
    subordination.after_opening_clause,
    joints.between_verbs,
    subordination.before_reason,
    subordination.before_rider,
    subordination.after_rider,
    relatives.before_remark,
    relatives.before_link,
    tails.before_examples,
    lists.as_list,
    subordination.after_condition,
    asides.after_subject,
    asides.before_subject,
    tails.before_result,
    tails.before_aim,
    tails.before_means,
    tails.before_ground,
    tails.after_ground,
    asides.in_brackets,
    relatives.before_description,
    relatives.before_setting,
    relatives.before_label,
    subordination.before_condition,
    subordination.before_proviso,
    passive.make_active,
)
# These find nothing that `split_plainly` applies, so it need not spend time on them.
_NEVER_PLAIN = (
    joints.after_colon,
    tails.before_ground,
    relatives.before_link,
    relatives.before_setting,
    relatives.before_label,
    subordination.before_condition,
    subordination.before_proviso,
    passive.make_active,
)
_LISTS = (lists.as_labelled_list, lists.as_list)
MAX_ROUNDS = 6
# A short sentence can be safely split only at one of these.
_SHORT_JOINT = re.compile(
    r"[,;–—]| - |\b(?:and|but|yet|(?:al)?though|because|so|which|even|regardless|including)\b", re.I
)
_REMARK_ENDING = 15  # Characters. A remark that moves may lose its "such as".
_LABEL = re.compile(r"(?:\(?\w{1,3}[.)] (?<!Mr. )(?<!Ms. )|[A-Z]\w+(?: \w+)?: )(?=[A-Z])|")


class Result(NamedTuple):
    sentences: tuple[str, ...]
    steps: tuple[Construction, ...]


def suggest(sentence: str, brief: Brief = NO_BRIEF) -> list[Suggestion]:
    """Return each single step that passes the gate. It replaces the whole of the text."""
    parts = split_sentences(sentence)
    steps = []
    for place, part in enumerate(parts):
        own = steps_for(part)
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
    """Apply the rules to each text, and then to their own results. This makes no lists."""
    rules = [rule for rule in RULES if rule not in _LISTS]
    return [_simplified(text, rules, only_safe) for text in texts]


def split_plainly(sentence: str, *, lists: bool = False) -> tuple[str, ...]:
    """Make every safe split. `wording.joined` puts the items of a list on their own lines."""
    if count_words(sentence) < LEAST_WORDS and not _SHORT_JOINT.search(sentence):
        return (sentence,)  # Tagging is slow.
    unwanted = _NEVER_PLAIN if lists else _NEVER_PLAIN + _LISTS
    return _simplified(sentence, [r for r in RULES if r not in unwanted], only_safe=True).sentences


def steps_for(sentence: str, rules: Sequence[Rule] = RULES) -> list[Suggestion]:
    """Return each step that the rules find in one sentence, with the safe ones first."""
    label = "".join(_LABEL.findall(sentence)[:1])  # "(a) " or "Note: "
    if not is_statement(text := sentence.removeprefix(label)):
        return []
    span = Span.of(text)
    found = [
        step._replace(sentences=(label + step.sentences[0], *step.sentences[1:]))
        for rule in rules
        for step in rule(span)
        if _keeps_brackets(text, step) and (not text.endswith(":") or _still_leads_in(step))
    ]
    return sorted(dict.fromkeys(found), key=lambda step: not step.safe)


def _still_leads_in(step: Suggestion) -> bool:
    """The items that follow a colon must go on from the same clause as before."""
    is_between_clauses = step.construction in (
        Construction.COORDINATION,
        Construction.SUBORDINATION,
    )
    last = step.sentences[-1]
    is_same_clause = last.startswith(("If so", "In that", "But", "This applies"))
    return is_between_clauses and is_same_clause and last.endswith(":")


def _keeps_brackets(sentence: str, step: Suggestion) -> bool:
    """The rules do not read what is in brackets, so they could drop it with a joint."""
    rewrite = " ".join(step.sentences).lower()
    endings = (
        remark.lower().strip(" ().")[-_REMARK_ENDING:] for remark in BRACKETS.findall(sentence)
    )
    return all(map(is_balanced, step.sentences)) and all(ending in rewrite for ending in endings)


def _simplified(text: str, rules: Sequence[Rule], only_safe: bool) -> Result:
    result = _together(
        [_follow(part, rules, only_safe, MAX_ROUNDS) for part in split_sentences(text)]
    )
    return result if result.steps else Result((text,), ())


def _follow(sentence: str, rules: Sequence[Rule], only_safe: bool, rounds: int) -> Result:
    for step in steps_for(sentence, rules) if rounds else ():
        if only_safe and not step.safe:
            break
        # A list would part "Suppose ..." from its "If so".
        is_parted = step.construction == Construction.LIST and sentence.startswith("Suppose ")
        if not (is_parted or plain_objections(sentence, joined(step.sentences))):
            further = 0 if step.construction == Construction.LIST else rounds - 1
            result = _together(
                [_follow(part, rules, only_safe, further) for part in step.sentences]
            )
            return Result(result.sentences, (step.construction, *result.steps))
    return Result((sentence,), ())


def _together(results: list[Result]) -> Result:
    sentences = chain.from_iterable(result.sentences for result in results)
    return Result(tuple(sentences), tuple(step for result in results for step in result.steps))
