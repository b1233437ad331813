"""Simpler words for a word or phrase in its sentence."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from math import log

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.errors import InputError
from corpus_text.forms import NOUN
from corpus_text.models.store import problem
from corpus_text.words import STOP_WORDS, words
from simplify.gate import Change, objections
from simplify.words.candidates import Target, candidate_features
from simplify.words.edits import Edit, apply_edits, match_case, replace_span
from simplify.words.features import Features
from simplify.words.glossary import built_in_glossary, look_up
from simplify.words.masked_model import has_masked_model
from simplify.words.opposites import are_opposite
from simplify.words.phrases import find_phrases
from simplify.words.ranker import DEFAULT, WITH_MODEL, Ranker, shipped_ranker
from simplify.words.safe import safe_edits
from simplify.words.vetting import Swap, is_fixed, margins, misleads
from simplify.words.vocabulary import Vocabulary

MAX_SUBSTITUTES = 10
_LEAST_SCORE = 0.005
# The least score at which a source's word for the same thing is taken to have the right sense.
_LEAST_SCORES = {"listed_for_likeliest": 0.06, "listed": 0.2, "synonym": 0.2}
_ALLOWANCE = 4.5  # How much worse than the original a likely substitute may read.
_RIVAL_LEAD = 3.0  # And how much worse than another.
_MARGIN_WEIGHT = 0.4  # Against the logarithm of the score.
_MAX_VETTED, _MAX_LIKELY = 3, 2  # Each costs a run of a model, while a writer waits.
_TRUSTED_BEST = 2
_LONGEST_TARGET = 80  # Characters


@dataclass(frozen=True)
class Substitute:
    text: str
    score: float  # 0 to 1: the share of people expected to choose it.
    is_likely: bool  # It passed the gate. The others are often no more than related words.
    edit: Edit  # May reach past the span, to change "a" to "an" or replace a whole phrase.


def substitutes(
    sentence: str,
    start: int,
    end: int,
    vocabulary: Vocabulary | None = None,
    *,
    extra: Mapping[str, float] | None = None,
    use_model: bool = True,
    whole_phrases: bool = True,
    brief: Brief = NO_BRIEF,
) -> list[Substitute]:
    """Return up to ten substitutes for `sentence[start:end]`: the likely ones, then by score.

    `extra` adds candidates, already inflected, each with a confidence from 0 to 1. With
    `whole_phrases`, asking about "prior" in "prior to" first offers to replace both words.
    With no masked model, only a safe edit is likely.
    """
    if not 0 <= start < end <= len(sentence):
        raise InputError(f"The span {start} to {end} is not in the sentence. Select a word of it.")
    selected = sentence[start:end]
    if len(selected) > _LONGEST_TARGET or not any(map(str.isalpha, selected)):
        return []
    start += len(selected) - len(selected.lstrip())
    target = Target(sentence, start, start + len(selected.strip()))
    use_model = use_model and has_masked_model()
    found, candidates = _ranked(target, vocabulary, extra, use_model)
    alone: list[Substitute] = []
    phrase = _phrase_around(target) if whole_phrases else None
    if phrase and (whole := _ranked(phrase, vocabulary, None, use_model=False))[0]:
        # A word of a phrase seldom makes sense replaced alone.
        alone = [s for s in found if s.text.lower() not in whole[1]]
        target, (found, candidates) = phrase, whole
    likely = _likely(target, found, candidates, brief, use_model)
    related = [substitute for substitute in found if substitute not in likely]
    return [*(replace(s, is_likely=True) for s in likely), *related, *alone][:MAX_SUBSTITUTES]


def _ranked(
    target: Target,
    vocabulary: Vocabulary | None,
    extra: Mapping[str, float] | None,
    use_model: bool,
) -> tuple[list[Substitute], dict[str, Features]]:
    predictions = target.predictions() if use_model and " " not in target.text else None
    ranker = shipped_ranker(WITH_MODEL if predictions else DEFAULT)
    candidates = candidate_features(target, predictions, extra)
    return best_substitutes(target, candidates, ranker, vocabulary), candidates


def _likely(
    target: Target,
    found: list[Substitute],
    candidates: Mapping[str, Features],
    brief: Brief,
    use_model: bool,
) -> list[Substitute]:
    sentence, start, end = target.sentence, target.start, target.end
    if problem() or is_fixed(sentence, start, end, brief):
        return []
    safe = safe_edits(sentence)
    chosen = [substitute for substitute in found if substitute.edit in safe]
    by_first_word = {s.text.split()[0]: s.score for s in reversed(found)}  # "ask", "ask for"
    swaps = {
        substitute: swap
        for substitute in found
        if use_model
        and all(substitute.text.split()[0] != sure.text.split()[0] for sure in chosen)
        and _means_the_same(
            by_first_word[substitute.text.split()[0]], candidates[substitute.text.lower()]
        )
        and not misleads(swap := Swap(sentence, start, end, substitute.text))
    }
    if tried := [*swaps][: _MAX_VETTED - len(chosen)]:
        margin = dict(zip(tried, margins([swaps[s] for s in tried], _ALLOWANCE), strict=True))
        least = max(0, max(margin.values()) - _RIVAL_LEAD)
        fitting = [substitute for substitute in tried if margin[substitute] >= least]
        # Of "ask" and "ask for", at most one is grammatical here.
        by_verb = {s.text.split()[0]: s for s in sorted(fitting, key=margin.__getitem__)}
        chosen += sorted(
            by_verb.values(),
            key=lambda s: -log(s.score + _LEAST_SCORE) - _MARGIN_WEIGHT * margin[s],
        )
    chosen = chosen[:_MAX_LIKELY]
    changes = [Change(sentence, apply_edits(sentence, [s.edit]), brief) for s in chosen]
    return [s for s, against in zip(chosen, objections(changes), strict=True) if not against]


def _means_the_same(score: float, features: Features) -> bool:
    """Vectors and models find words of one kind, "double" for "triple", so they do not count."""
    return any(source in features and score >= least for source, least in _LEAST_SCORES.items())


def best_substitutes(
    target: Target,
    candidates: Mapping[str, Features],
    ranker: Ranker,
    vocabulary: Vocabulary | None = None,
) -> list[Substitute]:
    """Rank candidates from `candidate_features`, and keep the best that are on the list."""
    listed = {text: found["listed"] for text, found in candidates.items() if "listed" in found}
    scores = _scores(target, candidates, listed, ranker)
    known = [text for text in _weeded(scores, listed) if vocabulary is None or text in vocabulary]
    # A listed candidate keeps its place among the ten, however the ranker scores it.
    chosen = sorted(known, key=lambda text: text not in listed)[:MAX_SUBSTITUTES]
    sentence, start, end = target.sentence, target.start, target.end
    found = [
        Substitute(
            match_case(text, sentence[start:end]),
            round(scores[text], 4),
            False,
            replace_span(sentence, start, end, text),
        )
        for text in chosen
    ]
    return sorted(found, key=lambda substitute: -substitute.score)


def _scores(
    target: Target, candidates: Mapping[str, Features], listed: Mapping[str, float], ranker: Ranker
) -> dict[str, float]:
    """Return the candidates that are worth offering, best first."""
    # The ranker has learned from single nouns, verbs, adjectives and adverbs only.
    if listed and (" " in target.text or target.text in STOP_WORDS):
        total = sum(listed.values()) or 1
        return {text: listed[text] / total for text in sorted(listed, key=lambda t: -listed[t])}
    ranked = ranker.rank(candidates)
    if _is_term(target):
        return {text: score for text, score in ranked if text in listed}
    return {text: score for text, score in ranked if text in listed or score >= _LEAST_SCORE}


def _is_term(target: Target) -> bool:
    """A term such as "deduction" needs explaining. A related word would name something else."""
    if not look_up(words(target.text), built_in_glossary()):
        return False
    likeliest = next(iter(target.readings()), None)
    return likeliest is None or likeliest.part == NOUN


def _weeded(ranked: Iterable[str], listed: Container[str]) -> list[str]:
    """Drop opposites of the best candidates, and a candidate with a word added."""
    kept: list[str] = []
    for text in ranked:
        # WordNet does not oppose "insert" to "remove", but it does oppose "add".
        opposed = any(are_opposite(best, text) for best in kept[:_TRUSTED_BEST])
        padded = text.partition(" ")[0] in kept  # "bought up", after "bought"
        if not opposed and (text in listed or not padded):
            kept.append(text)
    return kept


def _phrase_around(target: Target) -> Target | None:
    for match in find_phrases(target.sentence):
        wider = match.end - match.start > target.end - target.start
        if wider and match.start <= target.start and target.end <= match.end:
            return Target(target.sentence, match.start, match.end)
    return None
