"""Scores a text and its lines. This is the module to call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from corpus_text.english import is_english, is_foreign
from corpus_text.lines import TextLine
from corpus_text.words import count_words
from readability.features import Sums, Tally, tally
from readability.formulas import apply_formulas, count
from readability.levels import (
    Model,
    cefr_band,
    line_scale,
    load_model,
    model_digest,
    model_folder,
    scaled,
)
from readability.measures import MEASURES
from readability.prose import prose_of, without_filler

__all__ = [
    "MEASURES",
    "Assessment",
    "Scores",
    "assess",
    "cefr_band",
    "line_levels",
    "score_lines",
    "score_text",
    "signature",
]

RULES_VERSION = 3  # Raise it when a change to the code changes any score.
MIN_GRADED_WORDS = 20
BATCH_CHARACTERS = 50_000


@dataclass(frozen=True)
class Scores:
    """`sentences` and `words` count every line. The rest come from the graded lines alone."""

    sentences: int
    words: int
    words_per_sentence: float | None = None  # None only if the text is not English.
    flesch_kincaid: float | None = None
    flesch_reading_ease: float | None = None
    smog: float | None = None
    gunning_fog: float | None = None
    coleman_liau: float | None = None
    ari: float | None = None
    dale_chall: float | None = None
    lexical_level: float | None = None
    grammatical_level: float | None = None
    level: float | None = None
    too_short: bool = True
    graded_sentences: int = 0
    graded_words: int = 0
    not_english: bool = False


class Assessment(NamedTuple):
    scores: Scores
    line_levels: list[float | None]  # None for a line that is not English.


def signature() -> str:
    """Name the rules and the fitted numbers. Scores with one signature can be compared."""
    return f"rules:{RULES_VERSION}|model:{model_digest(model_folder())}"


def score_text(text: str) -> Scores:
    """Score plain text, split into lines as an uploaded text file would be."""
    from corpus_text.reading import read_text  # Slow to import, and most callers have lines.

    return score_lines(read_text(text))


def score_lines(lines: Sequence[TextLine]) -> Scores:
    return assess(lines).scores


def line_levels(texts: Sequence[str]) -> list[float]:
    """Return the difficulty of each line by itself, on the grade scale."""
    return _line_levels([without_filler(text) for text in texts], load_model(model_folder()))


def assess(lines: Sequence[TextLine], model: Model | None = None) -> Assessment:
    """Return the scores of a text and the levels of its lines, which average to its level."""
    if not is_english([line.text for line in lines]):
        lengths = [count_words(without_filler(line.text)) for line in lines]
        counted = Scores(sum(map(bool, lengths)), sum(lengths), too_short=False, not_english=True)
        return Assessment(counted, [None] * len(lines))
    model = model or load_model(model_folder())
    prose = prose_of(lines)
    graded = [text for text in prose if text]
    others = [
        without_filler(line.text) for line, text in zip(lines, prose, strict=True) if not text
    ]

    graded_levels: list[float] = []
    totals, word_weight = [], 0.0
    for batch in _tallies(graded, model):
        graded_levels += model.line.levels(batch)
        totals.append(batch.sums.total())
        word_weight += model.text.word_weights[batch.word_rows].sum()

    counts = count(graded)
    other_lengths = [count_words(text) for text in others]
    scores = Scores(
        sentences=counts.sentences + sum(length > 0 for length in other_lengths),
        words=counts.words + sum(other_lengths),
        words_per_sentence=round(counts.words / max(counts.sentences, 1), 2),
        graded_sentences=counts.sentences,
        graded_words=counts.words,
    )
    other_levels = _line_levels(others, model)
    if counts.words >= MIN_GRADED_WORDS:
        levels = model.text.levels(Sums.stack(totals).total(), word_weight)
        grades = apply_formulas(counts)._asdict() | levels._asdict()
        rounded = {name: round(grade, 2) for name, grade in grades.items()}
        scores = replace(scores, too_short=False, **rounded)
        scale = line_scale(levels.level, fmean(graded_levels))
        # The other lines had no part in the level, so hard prose does not make them hard.
        graded_levels, other_levels = (
            scaled(graded_levels, scale),
            scaled(other_levels, min(scale, 1)),
        )

    of_graded = iter(graded_levels)
    of_others = (
        None if is_foreign(t) else own for t, own in zip(others, other_levels, strict=True)
    )
    return Assessment(scores, [next(of_graded) if text else next(of_others) for text in prose])


def _line_levels(texts: Sequence[str], model: Model) -> list[float]:
    return [level for batch in _tallies(texts, model) for level in model.line.levels(batch)]


def _tallies(texts: Sequence[str], model: Model) -> Iterator[Tally]:
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text) + 20  # A line costs memory even when it is empty.
        if size >= BATCH_CHARACTERS or end == len(texts):
            yield tally(texts[start:end], model.lexicon)
            start, size = end, 0
