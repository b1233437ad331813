"""A replacement of some words of a sentence, and what forbids it whatever its meaning."""

import re
from typing import NamedTuple

from corpus_text.briefs import Brief, stems
from corpus_text.forms import NOUN, VERB, lemmas
from corpus_text.qualifiers import NEGATIONS
from corpus_text.word_classes import Tag, word_class
from corpus_text.words import STOP_WORDS, WORD, words
from quality.checks.facts.passage import passage
from quality.checks.facts.quantities import PERIODS, quantities
from simplify.words import wordnet
from simplify.words.edits import Edit, apply_edits, replace_span
from simplify.words.glossary import built_in_glossary, find_terms
from simplify.words.masked_model import Slot, slot_at
from simplify.words.neighbours import is_content_word, is_name, likely_forms, neighbours

_QUOTATION = re.compile(r'"[^"]*"|“[^“”]*”|‘[^‘’]*’|``[^`]*\'\'|`[^`]*`')
_NEARBY = 30  # Characters


class Swap(NamedTuple):
    sentence: str
    start: int
    end: int
    text: str

    @property
    def edit(self) -> Edit:
        return replace_span(*self)

    @property
    def slot(self) -> Slot:
        """The new words in their place, for the masked model."""
        end = self.edit.start + len(self.edit.replacement)
        return slot_at(apply_edits(self.sentence, [self.edit]), end - len(self.text), end)


def is_fixed(sentence: str, start: int, end: int, brief: Brief) -> bool:
    """Names, numbers and terms ("punitive damages") stay. So do quotations, which may be labels."""
    own = list(WORD.finditer(sentence, start, end))
    if any(word[0][0].isdigit() or is_name(sentence, *word.span()) for word in own):
        return True
    if _is_number_word(sentence, start, end):
        return True
    if any(q.start() < start < q.end() for q in _QUOTATION.finditer(sentence)):
        return True
    since = max(0, start - _NEARBY)
    terms = find_terms(sentence[since : end + _NEARBY], built_in_glossary(), shortest=2)
    if any(since + first < end and start < since + last for first, last, _ in terms):
        return True
    if not brief.terms:
        return False
    whole, rest = stems(sentence), stems(f"{sentence[:start]} x {sentence[end:]}")
    return any(whole.count(term) > rest.count(term) for term in map(stems, brief.terms))


def _is_number_word(sentence: str, start: int, end: int) -> bool:
    """Such as "thirty" or "triple". A period has plainer names, as "annually" has "each year"."""
    line = passage(sentence)
    spans = (line.span(q.start, q.end) for q in quantities(line) if q.measure not in PERIODS)
    return (start, end) in spans


def _repeats_neighbour(swap: Swap) -> bool:
    """Keep "change or modify" from becoming "change or change"."""
    sentence, start, end, text = swap
    nearby = words(f"{sentence[max(0, start - _NEARBY) : start]} {sentence[end : end + _NEARBY]}")
    new = {lemma for word in words(text) if word not in STOP_WORDS for lemma in lemmas(word)}
    return any(new & lemmas(word) for word in nearby)


def is_in_compound(swap: Swap) -> bool:
    """A noun beside a noun may be half of a term: "cash assistance" is not "cash help"."""
    sentence, start, end, _ = swap
    around, spans = neighbours(sentence, start, end), []
    if is_content_word(around.previous):
        spans.append((start - 1 - len(around.previous), start - 1))
    if around.before_content_word:
        spans.append((end + 1, end + 1 + len(around.following)))
    is_noun = part_at(sentence, start, end) == NOUN
    return is_noun and any(part_at(sentence, *span) in (NOUN, None) for span in spans)


def upsets_sentence(swap: Swap) -> bool:
    """Catch a word that may be right elsewhere, but that the words around it make wrong."""
    return _repeats_neighbour(swap) or _shifts_duty(swap) or _becomes_verb(swap)


def _becomes_verb(swap: Swap) -> bool:
    """Keep "entitled to compensation" from becoming "entitled to pay"."""
    word = swap.text.lower()
    is_after_to = neighbours(*swap[:3]).previous == "to" and part_at(*swap[:3]) == NOUN
    return is_after_to and wordnet.uses(word, VERB) > wordnet.uses(word, NOUN)


def _shifts_duty(swap: Swap) -> bool:
    """After "no", "must" is no ban. In a question it is no offer, and with "only" it is a ban."""
    sentence, start, end, text = swap
    if word_class(text.lower()) != Tag.MODAL:
        return False
    if " " in sentence[start:end] and "only" in words(sentence[end:]):
        return True
    return "?" in sentence[end:] or not NEGATIONS.isdisjoint(words(sentence[:start]))


def part_at(sentence: str, start: int, end: int) -> str | None:
    readings = likely_forms(sentence[start:end].lower(), neighbours(sentence, start, end))
    return next((form.part for form in readings), None)
