"""Applies rules to one clause of a sentence, parsed alone, and puts the result back."""

from collections.abc import Callable, Iterator

from simplify.sentences.constructions import Construction, Suggestion
from simplify.sentences.grammar import Doc, length, mid_sentence
from simplify.sentences.halves import parse_alone
from simplify.sentences.parsing import parse_tidied
from simplify.sentences.scope import CONDITION, NEGATION, TIME_LIMIT
from simplify.sentences.wording import as_sentence

Rule = Callable[[Doc], Iterator[Suggestion]]
MAX_REPEATED_OPENING_WORDS = 12


def under_opening(doc: Doc, rule: Rule) -> Iterator[Suggestion]:
    """Split what follows "If you move,", and repeat those words so that they cover both halves."""
    comma = next((word for word in doc[:-4] if word.text == ","), None)
    if comma is None or not (CONDITION.match(doc.text) or TIME_LIMIT.match(doc.text)):
        return
    opening, rest = doc[: comma.i + 1], doc[comma.i + 1 :]
    # After ", and", "but" or a semicolon, the second half may be outside the condition.
    if length(opening) > MAX_REPEATED_OPENING_WORDS or any(
        word.lower_ in (",", ";", "but", "so") for word in rest
    ):
        return
    if "and" in rest.text.split() and (main := parse_alone(rest.text)) is not None:
        for step in rule(main):
            sentences = (as_sentence(opening.text, _continued(part)) for part in step.sentences)
            yield step._replace(sentences=tuple(sentences))


def within_halves(split: Suggestion, rule: Rule) -> Iterator[Suggestion]:
    """Rewrite one of two joined clauses, and join them again."""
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
