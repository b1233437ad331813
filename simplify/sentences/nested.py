"""Applies rules to one clause of a sentence, parsed alone, and puts the result back."""

import re
from collections.abc import Callable, Iterator

from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import Doc, length, mid_sentence
from simplify.sentences.halves import parse_alone
from simplify.sentences.parsing import parse_tidied
from simplify.sentences.scope import CONDITION, NEGATION, TIME_LIMIT
from simplify.sentences.wording import as_sentence

Rule = Callable[[Doc], Iterator[Suggestion]]
MAX_REPEATED_OPENING_WORDS = 12
_LEAD_IN = re.compile(
    r"(?:\w+ )?\w+: |Please note(?: that)? |(?:And|But|So),? "
    r"|(?:However|Also|Therefore|In addition|For example), "
)


def after_lead_in(doc: Doc, rule: Rule) -> Iterator[Suggestion]:
    """Rewrite what follows "Note:" or "However,", which can mislead the parser."""
    lead_in = _LEAD_IN.match(doc.text)
    if lead_in is None or CONDITION.search(lead_in[0]) or NEGATION.search(lead_in[0]):
        return
    rest = doc.text[lead_in.end() :]
    for step in rule(parse_tidied(as_sentence(rest))):
        first, *others = step.sentences
        first = first if rest[:1].isupper() else _continued(first)
        yield step._replace(sentences=(lead_in[0] + first, *others))


def under_opening(doc: Doc, rule: Rule) -> Iterator[Suggestion]:
    """Split what follows "If you move,", so that those words still cover each half."""
    if not (CONDITION.match(doc.text) or TIME_LIMIT.match(doc.text)):
        return
    for comma in doc[1:-4]:
        opening, rest = doc[: comma.i + 1], doc[comma.i + 1 :]
        if comma.text != "," or rest[0].lower_ in ("and", "or") or "and" not in rest.text.split():
            continue
        if (main := parse_alone(rest.text)) is None:
            continue
        if (again := _opening_again(opening)) and not _may_leave_condition(main):
            for step in rule(main):
                first, *others = map(_continued, step.sentences)
                sentences = [as_sentence(again, _without_double_link(other)) for other in others]
                yield step._replace(sentences=(as_sentence(opening.text, first), *sentences))
        return


def _without_double_link(text: str) -> str:
    """Make "you must then pay" of "then you must pay", which would read as "if ..., then"."""
    return re.sub(r"^then (.*?\b(?:must|should|will|can|may)) ", r"\1 then ", text)


def _opening_again(opening: Doc) -> str | None:
    if length(opening) <= MAX_REPEATED_OPENING_WORDS:
        return opening.text
    return "In that case," if opening[0].lower_ in ("if", "where", "when") else None


def _may_leave_condition(main: Doc) -> bool:
    """After "but", a semicolon, or a comma and a new subject, the condition may have ended."""
    return any(
        word.lower_ in (";", "but", "so")
        or (word.dep_ in ("nsubj", "nsubjpass", "expl") and "," in main[: word.i].text)
        for word in main
    )


def within_halves(split: Suggestion, rule: Rule) -> Iterator[Suggestion]:
    """Rewrite one of two joined clauses, and join them again."""
    if len(split.sentences) != 2 or CONDITION.match(split.sentences[1]):
        return
    first, second = split.sentences
    conjunction = next(
        (word for word in ("But", "Yet", "So,") if second.startswith(word + " ")), ""
    )
    second = as_sentence(second.removeprefix(conjunction))

    def join(left: str, right: str) -> str:
        joint = conjunction.lower().rstrip(",") or "and"
        return as_sentence(f"{left.removesuffix('.')},", joint, _continued(right))

    for step in rule(parse_tidied(first)):
        if step.construction == Construction.PASSIVE and not NEGATION.search(first):
            yield step._replace(sentences=(join(step.sentences[0], second),))
    for step in rule(parse_tidied(second)):
        yield step._replace(sentences=(join(first, step.sentences[0]), *step.sentences[1:]))


def _continued(sentence: str) -> str:
    return mid_sentence(parse_tidied(sentence))
