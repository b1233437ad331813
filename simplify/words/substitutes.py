"""Simpler words for a word or phrase in its sentence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from corpus_text.errors import InputError
from simplify.words.candidates import Features, Target, candidate_features
from simplify.words.edits import Edit, match_case, replace
from simplify.words.masked_model import predict
from simplify.words.phrases import find_phrases
from simplify.words.ranker import DEFAULT, WITH_MODEL, Ranker, shipped_ranker
from simplify.words.safe import safe_edits
from simplify.words.vocabulary import Vocabulary

__all__ = ["Edit", "Substitute", "best_substitutes", "safe_edits", "substitutes"]

MAX_SUBSTITUTES = 10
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
    `whole_phrases`, asking about "prior" in "prior to" replaces both words.
    """
    if not 0 <= start < end <= len(sentence):
        raise InputError(f"The span {start} to {end} is not in the sentence. Select a word of it.")
    selected = sentence[start:end]
    if len(selected) > _LONGEST_TARGET or not any(map(str.isalpha, selected)):
        return []
    start += len(selected) - len(selected.lstrip())
    target = Target(sentence, start, start + len(selected.strip()))
    if whole_phrases and (wider := next(_phrases_around(target), None)):
        target, extra = wider, None
    predictions = predict(sentence, target.start, target.end) if use_model else None
    ranker = shipped_ranker(WITH_MODEL if predictions else DEFAULT)
    return best_substitutes(
        target, candidate_features(target, predictions, extra), ranker, vocabulary
    )


def best_substitutes(
    target: Target,
    candidates: Mapping[str, Features],
    ranker: Ranker,
    vocabulary: Vocabulary | None = None,
) -> list[Substitute]:
    """Rank candidates from `candidate_features`, and keep the best that are on the list."""
    sentence, start, end = target.sentence, target.start, target.end
    ranked = ranker.rank(candidates)
    if " " in target.text:  # The ranker has learned from single words only.
        ranked = [pair for pair in ranked if candidates[pair[0]].get("listed")] or ranked
    known = [pair for pair in ranked if vocabulary is None or pair[0] in vocabulary]
    return [
        Substitute(
            match_case(text, sentence[start:end]),
            round(score, 4),
            replace(sentence, start, end, text),
        )
        for text, score in known[:MAX_SUBSTITUTES]
    ]


def _phrases_around(target: Target) -> Iterator[Target]:
    for match in find_phrases(target.sentence):
        wider = match.end - match.start > target.end - target.start
        if wider and match.start <= target.start and target.end <= match.end:
            yield Target(target.sentence, match.start, match.end)
