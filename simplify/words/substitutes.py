"""Simpler words for a word or phrase in its sentence."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from corpus_text.errors import InputError
from simplify.words.candidates import Target, candidate_features
from simplify.words.edits import Edit, match_case, replace
from simplify.words.features import Features
from simplify.words.opposites import are_opposite
from simplify.words.phrases import find_phrases
from simplify.words.ranker import DEFAULT, WITH_MODEL, Ranker, shipped_ranker
from simplify.words.vocabulary import Vocabulary

MAX_SUBSTITUTES = 10
_LEAST_SCORE = 0.01
_TRUSTED_BEST = 2
_LONGEST_TARGET = 80  # Characters


@dataclass(frozen=True)
class Substitute:
    text: str
    score: float  # 0 to 1: the share of people expected to choose it among the candidates.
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
    """Return up to ten substitutes for `sentence[start:end]`, best first.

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
    if whole_phrases and (phrase := next(_phrases_around(target), None)):
        # A word of a phrase seldom makes sense replaced alone, so the phrase's replacements lead.
        whole = _suggest(phrase, vocabulary, None, use_model=False)
        offered = {substitute.text.lower() for substitute in whole}
        found = whole + [s for s in found if s.text.lower() not in offered]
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
    if listed and " " in target.text:  # The ranker has learned from single words only.
        total = sum(listed.values()) or 1
        ranked = [(text, listed[text] / total) for text in sorted(listed, key=lambda t: -listed[t])]
    else:
        ranked = [
            (text, score)
            for text, score in ranker.rank(candidates)
            if score >= _LEAST_SCORE or text in listed
        ]
    known = [
        pair for pair in _weeded(ranked, listed) if vocabulary is None or pair[0] in vocabulary
    ]
    # A listed candidate keeps its place among the ten, however the ranker scores it.
    chosen = set(sorted(known, key=lambda pair: pair[0] not in listed)[:MAX_SUBSTITUTES])
    sentence, start, end = target.sentence, target.start, target.end
    return [
        Substitute(
            match_case(text, sentence[start:end]),
            round(score, 4),
            replace(sentence, start, end, text),
        )
        for text, score in known
        if (text, score) in chosen
    ]


def _weeded(ranked: list[tuple[str, float]], listed: Container[str]) -> list[tuple[str, float]]:
    kept: dict[str, float] = {}
    for text, score in ranked:
        # WordNet does not oppose "insert" to "remove", but it does oppose "add".
        opposed = any(are_opposite(best, text) for best in list(kept)[:_TRUSTED_BEST])
        padded = text.partition(" ")[0] in kept  # "bought up", after "bought"
        if not opposed and (text in listed or not padded):
            kept[text] = score
    return list(kept.items())


def _phrases_around(target: Target) -> Iterator[Target]:
    for match in find_phrases(target.sentence):
        wider = match.end - match.start > target.end - target.start
        if wider and match.start <= target.start and target.end <= match.end:
            yield Target(target.sentence, match.start, match.end)
