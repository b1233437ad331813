"""Decides which replacements of a word are fit to offer.

The gate misses one wrong ordinary word. So a replacement must also read about as well as the
original in its place, to the masked model. That stops a wrong sense, form or preposition.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpus_text.briefs import Brief, stems
from corpus_text.forms import ADJECTIVE, NOUN, VERB, lemmas
from corpus_text.qualifiers import NEGATIONS
from corpus_text.word_classes import Tag, word_class
from corpus_text.words import STOP_WORDS, WORD, words
from simplify.words import wordnet
from simplify.words.edits import Edit, apply_edits, replace_span
from simplify.words.glossary import built_in_glossary, find_terms
from simplify.words.masked_model import fits, slot_at
from simplify.words.neighbours import is_content_word, is_name, likely_forms, neighbours

_QUOTATION = re.compile(r'"[^"]*"|“[^“”]*”|‘[^‘’]*’|``[^`]*\'\'|`[^`]*`')
_NEARBY = 30  # Characters
# These are log probabilities. A rare word is unlikely anywhere, so it sets no standard.
_LEAST_STANDARD = -6.0
_SET_PHRASE = -2.0  # A word that is this easy to guess may be part of a term.
_SET_PHRASE_SHARE = 0.35  # Of the usual allowance.


class Swap(NamedTuple):
    sentence: str
    start: int
    end: int
    text: str

    @property
    def edit(self) -> Edit:
        return replace_span(*self)


def is_fixed(sentence: str, start: int, end: int, brief: Brief) -> bool:
    """Names, numbers and terms ("punitive damages") stay. So do quotations, which may be labels."""
    own = list(WORD.finditer(sentence, start, end))
    if any(word[0][0].isdigit() or is_name(sentence, *word.span()) for word in own):
        return True
    if any(q.start() < start < q.end() for q in _QUOTATION.finditer(sentence)):
        return True
    terms = find_terms(sentence, built_in_glossary(), shortest=2)
    if any(first < end and start < last for first, last, _ in terms):
        return True
    whole, rest = stems(sentence), stems(f"{sentence[:start]} x {sentence[end:]}")
    return any(whole.count(term) > rest.count(term) for term in map(stems, brief.terms))


def _repeats_neighbour(swap: Swap) -> bool:
    """Keep "change or modify" from becoming "change or change"."""
    sentence, start, end, text = swap
    nearby = words(f"{sentence[max(0, start - _NEARBY) : start]} {sentence[end : end + _NEARBY]}")
    new = {lemma for word in words(text) if word not in STOP_WORDS for lemma in lemmas(word)}
    return any(new & lemmas(word) for word in nearby)


def is_misplaced(swap: Swap) -> bool:
    """Catch a word that may be right elsewhere, but that the words around it make wrong."""
    return is_in_compound(swap) or upsets_sentence(swap)


def is_in_compound(swap: Swap) -> bool:
    """A noun beside a noun may be half of a term: "cash assistance" is not "cash help"."""
    return _phrase_parts(swap).count(NOUN) > 1


def upsets_sentence(swap: Swap) -> bool:
    return _repeats_neighbour(swap) or _shifts_duty(swap) or _becomes_verb(swap)


def _becomes_verb(swap: Swap) -> bool:
    """Keep "entitled to compensation" from becoming "entitled to pay"."""
    word = swap.text.lower()
    is_after_to = neighbours(*swap[:3]).previous == "to" and _part(*swap[:3]) == NOUN
    return is_after_to and wordnet.uses(word, VERB) > wordnet.uses(word, NOUN)


def _shifts_duty(swap: Swap) -> bool:
    """After "no", "must" is no ban. In a question it is no offer, and with "only" it is a ban."""
    sentence, start, end, text = swap
    if word_class(text.lower()) != Tag.MODAL:
        return False
    if " " in sentence[start:end] and "only" in words(sentence[end:]):
        return True
    return "?" in sentence[end:] or not NEGATIONS.isdisjoint(words(sentence[:start]))


def misleads(swap: Swap) -> bool:
    """Catch what reads well and is wrong, such as a narrower noun: "car" for "vehicle"."""
    if is_misplaced(swap):
        return True
    old, new = (
        _noun_senses(text.lower()) for text in (swap.sentence[swap.start : swap.end], swap.text)
    )
    is_noun = _part(*swap[:3]) == NOUN
    return is_noun and bool(new) and set(old).isdisjoint(new) and _is_kind_of(new[0], set(old))


def _noun_senses(word: str) -> list[int]:
    return [
        number for lemma in sorted(lemmas(word), key=len) for number in wordnet.senses(lemma, NOUN)
    ]


def _is_kind_of(sense: int, kinds: set[int]) -> bool:
    return any(up in kinds or _is_kind_of(up, kinds) for up in wordnet.synset(sense).hypernyms)


def margins(swaps: Sequence[Swap], allowance: float) -> list[float]:
    """Return how well each swap reads. Under 0, it is more than `allowance` below the original."""
    if not swaps:
        return []
    slots = []
    for swap in swaps:
        edit = swap.edit
        end = edit.start + len(edit.replacement)
        changed = apply_edits(swap.sentence, [edit])
        slots += [slot_at(*swap[:3]), slot_at(changed, end - len(swap.text), end)]
    scores = fits(slots)
    found = []
    for swap, old, new in zip(swaps, scores[::2], scores[1::2], strict=True):
        parts = _phrase_parts(swap)
        is_set = old > _SET_PHRASE and {NOUN, ADJECTIVE} <= set(parts)
        allowed = allowance * (_SET_PHRASE_SHARE if is_set else 1)
        # Legal wording makes "shall" easy to guess, which is no reason to keep it.
        is_modal = (
            word_class(swap.text.lower()) == Tag.MODAL
            and " " not in swap.sentence[swap.start : swap.end]
        )
        found.append(new - (_LEAST_STANDARD if is_modal else max(old, _LEAST_STANDARD)) + allowed)
    return found


def _phrase_parts(swap: Swap) -> list[str | None]:
    """Return the parts of speech of a noun or adjective, and of the words that touch it."""
    sentence, start, end, _ = swap
    around = neighbours(sentence, start, end)
    own = _part(sentence, start, end)
    if own not in (NOUN, ADJECTIVE):
        return []
    parts: list[str | None] = [own]
    if own == NOUN and is_content_word(around.previous):
        parts.append(_part(sentence, start - 1 - len(around.previous), start - 1) or NOUN)
    if around.before_content_word:
        following = _part(sentence, end + 1, end + 1 + len(around.following)) or NOUN
        parts += [NOUN] * (following == NOUN)
    return parts


def _part(sentence: str, start: int, end: int) -> str | None:
    readings = likely_forms(sentence[start:end].lower(), neighbours(sentence, start, end))
    return next((form.part for form in readings), None)
