"""Simpler words for a word or phrase in its sentence."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.errors import InputError
from corpus_text.forms import NOUN
from corpus_text.models.store import problem
from corpus_text.words import STOP_WORDS, words
from quality.checks.brief import check_with_brief
from simplify.words.candidates import Target, candidate_features
from simplify.words.edits import Edit, apply_edits, match_case
from simplify.words.features import Features
from simplify.words.glossary import built_in_glossary, look_up
from simplify.words.likely import likely_swaps
from simplify.words.marking import formal_phrases
from simplify.words.masked_model import has_masked_model
from simplify.words.opposites import are_opposite
from simplify.words.ranker import DEFAULT, WITH_MODEL, Ranker, shipped_ranker
from simplify.words.vetting import Swap, is_fixed
from simplify.words.vocabulary import Vocabulary

MAX_SUBSTITUTES = 10
_LEAST_SCORE = 0.005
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
    A number, a name or a term gets none, and no word is given that surely changes a fact.
    """
    if not 0 <= start < end <= len(sentence):
        raise InputError(f"The span {start} to {end} is not in the sentence. Select a word of it.")
    selected = sentence[start:end]
    if len(selected) > _LONGEST_TARGET or not any(map(str.isalpha, selected)):
        return []
    start += len(selected) - len(selected.lstrip())
    target = Target(sentence, start, start + len(selected.strip()))
    use_model = use_model and has_masked_model()
    found = _ranked(target, vocabulary, extra, use_model)[0]
    alone: list[Substitute] = []
    phrase = _phrase_around(target) if whole_phrases else None
    if phrase and (whole := _ranked(phrase, vocabulary, None, use_model=False))[0]:
        # A word of a phrase seldom makes sense replaced alone.
        alone = [s for s in found if s.text.lower() not in whole[1]]
        target, found = phrase, whole[0]
    by_text = {substitute.text.lower(): substitute for substitute in found}
    likely = []
    for swap in [] if problem() else likely_swaps(target, vocabulary, brief, use_model):
        ranked = by_text.pop(swap.text.lower(), None)
        likely.append(_substitute(swap, ranked.score if ranked else 0, is_likely=True))
    if is_fixed(sentence, target.start, target.end, brief):
        return likely
    related = [
        other
        for other in [*by_text.values(), *alone]
        if not check_with_brief(sentence, apply_edits(sentence, [other.edit]), brief)
    ]
    return [*likely, *related][:MAX_SUBSTITUTES]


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
    found = [_substitute(target.swap(text), scores[text]) for text in chosen]
    return sorted(found, key=lambda substitute: -substitute.score)


def _substitute(swap: Swap, score: float, is_likely: bool = False) -> Substitute:
    shown = match_case(swap.text, swap.sentence[swap.start : swap.end])
    return Substitute(shown, round(score, 4), is_likely, swap.edit)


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
    for match in formal_phrases(target.sentence):
        wider = match.end - match.start > target.end - target.start
        if wider and match.start <= target.start and target.end <= match.end:
            return Target(target.sentence, match.start, match.end)
    return None
