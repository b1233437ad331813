"""Tells a rewording from the accidents of word alignment."""

from collections.abc import Sequence
from functools import lru_cache

from corpus_text.words import STOP_WORDS
from simplify.systems.learned import Rule
from simplify.systems.tokens import ASIDE, Token
from simplify.words.forms import forms, lemmas
from simplify.words.offensive import is_offensive
from simplify.words.opposites import are_opposite
from simplify.words.vectors import MEANING, USAGE, space

_LEAST_SIMILARITY = 0.3
_TRUSTED_ORIGINALS = 3


def wording(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens)


def is_content(word: str) -> bool:
    return word[0].isalpha() and word not in STOP_WORDS


def can_reword(source: Sequence[Token], target: Sequence[Token]) -> bool:
    """Whether an aligned pair of phrases could stand for each other in another sentence."""
    if any(token.is_fixed or token.text == ASIDE for token in (*source, *target)):
        return False
    return bool(target) and _can_reword(wording(source), wording(target))


@lru_cache(maxsize=2**16)
def _can_reword(source: str, target: str) -> bool:
    if not all(word.isalpha() or word in ",.;" for word in f"{source} {target}".split()):
        return False
    old, new = (list(filter(is_content, text.split())) for text in (source, target))
    if not old:
        return not new
    if not new:  # "prior to" may become "before", but "located" must not become "the".
        return not _tags(old[-1]) & {"VBZ", "VBD", "NN", "NNS"} or source.endswith((" to", " of"))
    if is_offensive(target) or any(are_opposite(a, b) for a in old for b in new):
        return False
    if len(new) == 1 and len(old) == 1 and not lemmas(old[0]).isdisjoint(lemmas(new[0])):
        return False  # A change of tense or number suits one sentence only.
    return bool(_tags(old[0]) & _tags(new[0]) or _tags(old[-1]) & _tags(new[-1]))


def _tags(word: str) -> set[str]:
    return {form.tag for form in forms(word)}


def is_credible(rule: Rule) -> bool:
    """A rule from few sentences may hold only there, unless its two sides are close in meaning."""
    if rule.originals >= _TRUSTED_ORIGINALS:
        return True
    old, new = (list(filter(is_content, text.split())) for text in (rule.source, rule.target))
    for vectors in map(space, (USAGE, MEANING)):
        ours, theirs = vectors.centre(old), vectors.centre(new)
        if ours is not None and theirs is not None:
            return float(ours @ theirs) >= _LEAST_SIMILARITY
    return False
