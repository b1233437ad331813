"""Decides which of the plain-language list's words are fit to offer in a given sentence.

Only the list vouches for meaning. WordNet, vectors and models also give words that are merely
close, such as "double" for "triple", and the gate misses one wrong ordinary word. The masked model
vouches for the place: a wrong sense, form or preposition reads badly there. A logistic function of
both gives the chance that a writer can use the word. `benchmarks.likely_fit` fits it.
"""

import json
from collections.abc import Sequence
from functools import cache
from math import exp

from corpus_text.briefs import Brief
from corpus_text.forms import stem
from corpus_text.words import words
from simplify.gate import Change, objections
from simplify.words.candidates import Listed, Target, listed_words
from simplify.words.data_files import DATA
from simplify.words.edits import apply_edits
from simplify.words.features import Features
from simplify.words.masked_model import PROMPTS, fits, next_fits, slot_at
from simplify.words.placement import can_stand
from simplify.words.safe import safe_edits
from simplify.words.vetting import is_fixed
from simplify.words.vocabulary import Vocabulary

WEIGHTS = DATA / "likely.json"
LEAST_CHANCE, _LEAST_CHECKED_CHANCE = 0.85, 0.5
_MAX_TRIED, _MAX_LIKELY = 3, 2  # Each costs runs of a model, while a writer waits.
# These are log probabilities. Past them, a further fall tells nothing more.
_WORST_FIT, _WORST_FALL, _BEST_RISE, _UNPREDICTED = -20.0, -8.0, 1.0, -10.0


def likely_words(
    target: Target, vocabulary: Vocabulary | None, brief: Brief, use_model: bool
) -> list[str]:
    """Return up to two, the best first. With no masked model, only a safe edit is likely."""
    if is_fixed(target.sentence, target.start, target.end, brief):
        return []
    listed, safe = worth_trying(target, vocabulary), safe_edits(target.sentence)
    chosen = [word.text for word in listed if target.swap(word.text).edit in safe]
    others = [word for word in listed[:_MAX_TRIED] if word.text not in chosen]
    if use_model:
        chances = _chances(target, others)
        best = sorted(chances, key=chances.__getitem__, reverse=True)
        chosen += [text for text in best if chances[text] >= LEAST_CHANCE]
    # Of "ask" and "ask for", at most one is grammatical here.
    chosen = [t for i, t in enumerate(chosen) if not any(_extends(t, o) for o in chosen[:i])]
    return _passing_gate(target, chosen[:_MAX_LIKELY], brief)


def checked_words(
    target: Target, texts: Sequence[str], likely: Sequence[str], brief: Brief, use_model: bool
) -> list[str]:
    """Return those of a dictionary's further words that pass the same tests, at a lower mark."""
    reading = next(iter(target.readings().items()), None)
    if reading is None or is_fixed(target.sentence, target.start, target.end, brief):
        return []
    part, probability = reading[0].part, reading[1]
    kept = [
        text
        for text in texts
        if can_stand(target.swap(text), part) and not any(_extends(text, o) for o in likely)
    ]
    if use_model:
        chances = _chances(target, [Listed(text, 1, True, part, probability) for text in kept])
        kept = [text for text in kept if chances[text] >= _LEAST_CHECKED_CHANCE]
    return _passing_gate(target, kept, brief)


def _chances(target: Target, listed: Sequence[Listed]) -> dict[str, float]:
    weights = _weights()
    odds = (sum(weights[n] * value for n, value in row.items()) for row in evidence(target, listed))
    return {word.text: 1 / (1 + exp(-total)) for word, total in zip(listed, odds, strict=True)}


def _extends(text: str, other: str) -> bool:
    return f"{text} ".startswith(f"{other} ") or other.startswith(f"{text} ")


def _passing_gate(target: Target, texts: Sequence[str], brief: Brief) -> list[str]:
    sentence = target.sentence
    changes = [Change(sentence, apply_edits(sentence, [target.swap(t).edit]), brief) for t in texts]
    return [text for text, against in zip(texts, objections(changes), strict=True) if not against]


def worth_trying(target: Target, vocabulary: Vocabulary | None) -> list[Listed]:
    """Return the listed words that grammar allows here, the most promising first."""
    found: dict[str, Listed] = {}
    own = {stem(word) for word in words(target.text)} if " " in target.text else set()
    for word in sorted(listed_words(target, target.forms()), key=lambda word: -word.weight):
        new = (piece for piece in words(word.text) if stem(piece) not in own)  # "upon request"
        is_known = vocabulary is None or all(piece in vocabulary for piece in new)
        if is_known and can_stand(target.swap(word.text), word.part):
            found.setdefault(word.text, word)
    return list(found.values())


def evidence(target: Target, listed: Sequence[Listed]) -> list[Features]:
    """Ask the masked model about each word. It must be installed."""
    if not listed:
        return []
    slots = [target.swap(word.text).slot for word in listed]
    before, *after = next_fits([slot_at(target.sentence, target.start, target.end), *slots])
    predictions = target.predictions()
    own_fits, rows = [max(fit, _WORST_FIT) for fit in fits(slots)], []
    for word, fit, next_fit in zip(listed, own_fits, after, strict=True):
        predicted = predictions.features(word.text) if predictions else {}
        rows.append(
            {
                "bias": 1.0,
                "one_sense": float(word.is_one_sense),
                "reading": word.reading,
                "set_phrase": float(word.part is None),
                "several_words": float(" " in word.text),
                "fit": fit,
                "behind_rival": fit - max(own_fits),
                "next_fit": min(max(next_fit - before, _WORST_FALL), _BEST_RISE),
                **{prompt: predicted.get(prompt, _UNPREDICTED) for prompt in PROMPTS},
            }
        )
    return rows


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text(encoding="utf-8"))
