"""Simpler words for a word or phrase in its sentence."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace

from corpus_text.errors import InputError
from corpus_text.forms import NOUN
from corpus_text.words import words
from simplify.words.candidates import Target, candidate_features
from simplify.words.edits import Edit, match_case, replace_span
from simplify.words.features import Features
from simplify.words.glossary import built_in_glossary, look_up
from simplify.words.opposites import are_opposite
from simplify.words.phrases import find_phrases
from simplify.words.ranker import DEFAULT, WITH_MODEL, Ranker, shipped_ranker
from simplify.words.vocabulary import Vocabulary

MAX_SUBSTITUTES = 10
_LEAST_SCORE = 0.005
# From these scores up, most candidates fitted marked words of everyday documents (model-labelled).
_LIKELY_SCORE = 0.15
_LIKELY_SCORE_IF_LISTED = 0.02
_TRUSTED_BEST = 2
_LONGEST_TARGET = 80  # Characters


@dataclass(frozen=True)
class Substitute:
    text: str
    score: float  # 0 to 1: the share of people expected to choose it.
    is_likely: bool  # To keep the meaning. The others are often no more than related words.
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
) -> list[Substitute]:
    """Return up to ten substitutes for `sentence[start:end]`: the likely ones first, by score.

    `extra` adds candidates, already inflected, each with a confidence from 0 to 1. With
    `whole_phrases`, asking about "prior" in "prior to" first offers to replace both words.
    """
    if not 0 <= start < end <= len(sentence):
        raise InputError(f"The span {start} to {end} is not in the sentence. Select a word of it.")
    selected = sentence[start:end]
    if len(selected) > _LONGEST_TARGET or not any(map(str.isalpha, selected)):
        return []
    start += len(selected) - len(selected.lstrip())
    target = Target(sentence, start, start + len(selected.strip()))
    found = _suggest(target, vocabulary, extra, use_model)
    phrase = _phrase_around(target) if whole_phrases else None
    if phrase and (whole := _suggest(phrase, vocabulary, None, use_model=False)):
        # A word of a phrase seldom makes sense replaced alone.
        offered = {substitute.text.lower() for substitute in whole}
        alone = [replace(s, is_likely=False) for s in found if s.text.lower() not in offered]
        found = whole + alone
    return found[:MAX_SUBSTITUTES]


def _suggest(
    target: Target,
    vocabulary: Vocabulary | None,
    extra: Mapping[str, float] | None,
    use_model: bool,
) -> list[Substitute]:
    predictions = target.predictions() if use_model else None
    ranker = shipped_ranker(WITH_MODEL if predictions else DEFAULT)
    candidates = candidate_features(target, predictions, extra)
    return best_substitutes(target, candidates, ranker, vocabulary)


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
            _is_likely(scores[text], candidates[text]),
            replace_span(sentence, start, end, text),
        )
        for text in chosen
    ]
    return sorted(found, key=lambda substitute: (not substitute.is_likely, -substitute.score))


def _scores(
    target: Target, candidates: Mapping[str, Features], listed: Mapping[str, float], ranker: Ranker
) -> dict[str, float]:
    """Return the candidates that are worth offering, best first."""
    if listed and " " in target.text:  # The ranker has learned from single words only.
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


def _is_likely(score: float, features: Features) -> bool:
    if evidence := features.get("listed_for_likeliest"):
        is_first_listed = evidence >= 1
        return is_first_listed or score >= _LIKELY_SCORE_IF_LISTED
    # A word with the same stem is mostly another part of speech: "homeless" for "homelessness".
    return score >= _LIKELY_SCORE and not features["same_stem"]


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
