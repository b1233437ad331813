"""Replacements that the plain-language list vouches for, where its conditions hold."""

from collections.abc import Iterator
from typing import NamedTuple

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.forms import inflect
from corpus_text.words import word_set
from simplify.words.conditions import BASE, COMPOUND, VETTED, Place
from simplify.words.edits import Edit
from simplify.words.neighbours import known_forms
from simplify.words.phrases import Match, find_phrases
from simplify.words.placement import can_stand
from simplify.words.vetting import Swap, is_fixed, is_in_compound
from simplify.words.vocabulary import Vocabulary

_COMPARING = word_set("more most less least")


class Option(NamedTuple):
    swap: Swap
    needs_vetting: bool


def safe_edits(
    sentence: str, vocabulary: Vocabulary | None = None, brief: Brief = NO_BRIEF
) -> list[Edit]:
    """Return the edits that need no model, in order and without overlaps."""
    sure = (
        [option.swap for option in options if not option.needs_vetting]
        for options in listed_options(sentence, vocabulary, brief)
    )
    return [swaps[0].edit for swaps in sure if swaps]


def listed_options(
    sentence: str, vocabulary: Vocabulary | None, brief: Brief
) -> Iterator[list[Option]]:
    """Yield what could replace each formal wording, best first. The wordings do not overlap.

    With a list, a replacement must be on it, and a single word that is on it stays.
    """
    edited = 0
    for match in find_phrases(sentence):
        if match.start < edited:
            continue
        original = sentence[match.start : match.end]
        options = [
            option
            for option in options_for(sentence, match)
            if option.swap.edit.start >= edited
            and (vocabulary is None or _helps(original, option.swap.text, vocabulary))
        ]
        if options and not is_fixed(sentence, match.start, match.end, brief):
            edited = max(option.swap.end for option in options)
            yield options


def _helps(original: str, text: str, vocabulary: Vocabulary) -> bool:
    return text in vocabulary and (" " in original or original not in vocabulary)


def options_for(sentence: str, match: Match) -> Iterator[Option]:
    place, part = Place(sentence, match), match.phrase.part
    if place.around.previous == place.around.following == ",":
        return  # A list may name words rather than use them.
    for text, conditions in match.phrase.safe_when:
        if not place.meets_all(conditions) or (part and not place.tag):
            continue
        swap = Swap(sentence, match.start, match.end, inflect(text, place.tag or "VB"))
        if BASE in conditions:
            gerund = place.around.following
            verb = next(form.lemma for form in known_forms(gerund) if form.tag == "VBG")
            swap = swap._replace(end=match.end + 1 + len(gerund), text=f"{text} {verb}")
        is_in_term = COMPOUND not in conditions and is_in_compound(swap)
        if not part or (can_stand(swap, part) and not (is_in_term or _reads_badly(swap, place))):
            yield Option(swap, VETTED in conditions)


def _reads_badly(swap: Swap, place: Place) -> bool:
    """Catch "more hard", "easily easy to read", and "have got", which is "have gotten" to some."""
    previous = place.around.previous
    is_graded = previous in _COMPARING or (" " in swap.text and previous != place.around.governor)
    return (place.tag == "JJ" and is_graded) or (place.tag == "VBN" and swap.text.startswith("got"))
