"""Decides which of the plain-language list's words are fit to offer in a given sentence.

Only the list vouches for meaning. WordNet, vectors and models also give words that are merely
close, such as "double" for "triple", and the gate misses one wrong ordinary word. The masked model
vouches for the place: a wrong sense, form or preposition reads badly there. A logistic function of
both gives the chance that a writer can use the word. `benchmarks.likely_fit` fits it.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from math import exp

from corpus_text.briefs import Brief
from corpus_text.forms import ADJECTIVE, NOUN, VERB, stem
from corpus_text.word_classes import Tag, word_class
from corpus_text.words import words
from simplify.gate import Change, objections
from simplify.sentences.tagger import tagged
from simplify.words.candidates import Listed, Target, listed_words
from simplify.words.data_files import DATA
from simplify.words.edits import apply_edits
from simplify.words.features import Features
from simplify.words.masked_model import PROMPTS, fits_with_next, slot_at
from simplify.words.placement import can_stand
from simplify.words.safe import Option, listed_options
from simplify.words.vetting import Swap, is_fixed, is_in_compound
from simplify.words.vocabulary import Vocabulary

WEIGHTS = DATA / "likely.json"
LEAST_CHANCE = 0.85
_LEAST_VOUCHED_CHANCE = 0.5  # Where a safe use holds, and asks only that the word should fit
_MISREADINGS = {(VERB, "n"), (VERB, "s"), (NOUN, "b"), (NOUN, "z")}  # The list's, and the tagger's
_MAX_TRIED, _MAX_LIKELY = 3, 2  # Each costs runs of a model, while a writer waits.
# These are log probabilities. Past them, a further fall tells nothing more.
_WORST_FIT, _WORST_FALL, _BEST_RISE, _UNPREDICTED = -20.0, -8.0, 1.0, -10.0


def likely_swaps(
    target: Target, vocabulary: Vocabulary | None, brief: Brief, use_model: bool
) -> list[Swap]:
    """Return up to two, the best first. With no masked model, only a safe edit is likely."""
    options = [o for o in _safe_options(target, brief) if _is_known(o.swap, vocabulary)]
    chosen = [swap for swap, needs_vetting in options if not needs_vetting][:1]
    vouched = {option.swap.text for option in options}
    if use_model and _may_be_guessed(target, brief):
        listed = worth_trying(target, vocabulary)
        listed = [w for w in listed if w.text in vouched or not _may_misname(w)][:_MAX_TRIED]
        chances = _chances(target, [w for w in listed if not _overlaps(w.text, chosen)])
        for text in sorted(chances, key=chances.__getitem__, reverse=True):
            least = _LEAST_VOUCHED_CHANCE if text in vouched else LEAST_CHANCE
            if chances[text] >= least and not _overlaps(text, chosen):
                chosen.append(target.swap(text))
    return _passing_gate(chosen[:_MAX_LIKELY], brief)


def _safe_options(target: Target, brief: Brief) -> Iterator[Option]:
    """That of a phrase may take in the next word: "with a view to paying" becomes "to pay"."""
    for options in listed_options(target.sentence, None, brief):
        for option in options:
            swap = option.swap
            covers = swap.end == target.end or (swap.end > target.end and " " in target.text)
            if swap.start == target.start and covers:
                yield option


def _may_be_guessed(target: Target, brief: Brief) -> bool:
    """A ban reads as well with "will" as with "must", so no model may choose for "shall"."""
    is_modal = word_class(target.text) == Tag.MODAL
    return not (is_modal or is_fixed(target.sentence, target.start, target.end, brief))


def _may_misname(word: Listed) -> bool:
    """A verb in the wrong sense reads badly. A "public discussion" reads well, and is wrong."""
    return word.is_one_sense and word.part in (NOUN, ADJECTIVE)


def _is_known(swap: Swap, vocabulary: Vocabulary | None) -> bool:
    """A word that a phrase already has is no new burden: "upon request", "on request"."""
    old = words(swap.sentence[swap.start : swap.end])
    kept = set(map(stem, old)) if len(old) > 1 else set()
    return vocabulary is None or all(w in vocabulary or stem(w) in kept for w in words(swap.text))


def _chances(target: Target, listed: Sequence[Listed]) -> dict[str, float]:
    weights = _weights()
    odds = (sum(weights[n] * value for n, value in row.items()) for row in evidence(target, listed))
    return {word.text: 1 / (1 + exp(-total)) for word, total in zip(listed, odds, strict=True)}


def _overlaps(text: str, chosen: Sequence[Swap]) -> bool:
    """Of "ask" and "ask for", at most one is grammatical in one place."""
    ours, theirs = f"{text} ", [f"{swap.text} " for swap in chosen]
    return any(ours.startswith(other) or other.startswith(ours) for other in theirs)


def _passing_gate(swaps: Sequence[Swap], brief: Brief) -> list[Swap]:
    changes = [Change(s.sentence, apply_edits(s.sentence, [s.edit]), brief) for s in swaps]
    return [swap for swap, against in zip(swaps, objections(changes), strict=True) if not against]


def worth_trying(target: Target, vocabulary: Vocabulary | None) -> list[Listed]:
    """Return the listed words that grammar allows here, the most promising first."""
    found: dict[str, Listed] = {}
    tag = next((word.tag for word in tagged(target.sentence) if word.start == target.start), "")
    for word in sorted(listed_words(target, target.forms()), key=lambda word: -word.weight):
        swap = target.swap(word.text)
        is_in_term = word.part == NOUN and is_in_compound(swap)
        is_ruled_out = is_in_term or (word.part, tag) in _MISREADINGS
        if _is_known(swap, vocabulary) and can_stand(swap, word.part) and not is_ruled_out:
            found.setdefault(word.text, word)
    return list(found.values())


def evidence(target: Target, listed: Sequence[Listed]) -> list[Features]:
    """Ask the masked model about each word. It must be installed."""
    if not listed:
        return []
    slots = [target.swap(word.text).slot for word in listed]
    scores = fits_with_next(slots, slot_at(target.sentence, target.start, target.end))
    best_fit = max(_WORST_FIT, *(fit for fit, _ in scores))
    predictions, rows = target.predictions(), []
    for word, (fit, next_fit) in zip(listed, scores, strict=True):
        predicted = predictions.features(word.text) if predictions else {}
        rows.append(
            {
                "bias": 1.0,
                "one_sense": float(word.is_one_sense),
                "reading": word.reading,
                "set_phrase": float(word.part is None),
                "several_words": float(" " in word.text),
                "fit": max(fit, _WORST_FIT),
                "behind_rival": max(fit, _WORST_FIT) - best_fit,
                "next_fit": min(max(next_fit, _WORST_FALL), _BEST_RISE),
                **{prompt: predicted.get(prompt, _UNPREDICTED) for prompt in PROMPTS},
            }
        )
    return rows


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text(encoding="utf-8"))
