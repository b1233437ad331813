"""Scores a text and its lines. This is the module to call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from corpus_text.lines import TextLine
from readability.features import Tally, grammatical_sums, lexical_sums, tally
from readability.formulas import apply_formulas, count
from readability.levels import Levels, Model, cefr_band, load_model, model_digest, model_folder
from readability.measures import MEASURES
from readability.prose import count_words, is_prose, without_filler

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

RULES_VERSION = 1  # Raise it when a change to the code changes any score.
MIN_GRADED_WORDS = 20
BATCH_CHARACTERS = 50_000


@dataclass(frozen=True)
class Scores:
    """`sentences` and `words` count every line. The rest come from the graded lines alone."""

    sentences: int
    words: int
    words_per_sentence: float = 0.0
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


class Assessment(NamedTuple):
    scores: Scores
    line_levels: list[float]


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
    """Return the difficulty of each line, on the grade scale."""
    model = load_model(model_folder())
    batches = _tallies([without_filler(text) for text in texts], model)
    return [level for batch in batches for level in model.line.levels(batch).round(2).tolist()]


def assess(lines: Sequence[TextLine], model: Model | None = None) -> Assessment:
    """Return the scores of a text and the difficulty of each line, from one pass."""
    texts = [without_filler(line.text) for line in lines]
    graded = [is_prose(TextLine(text, line.kind)) for text, line in zip(texts, lines, strict=True)]
    levels, difficulties = _apply_model(model or load_model(model_folder()), texts, graded)

    counts = count(text for text, prose in zip(texts, graded, strict=True) if prose)
    others = [count_words(text) for text, prose in zip(texts, graded, strict=True) if not prose]
    scores = Scores(
        sentences=counts.sentences + sum(words > 0 for words in others),
        words=counts.words + sum(others),
        words_per_sentence=round(counts.words / max(counts.sentences, 1), 2),
        graded_sentences=counts.sentences,
        graded_words=counts.words,
    )
    if levels and counts.words >= MIN_GRADED_WORDS:
        grades = apply_formulas(counts)._asdict() | levels._asdict()
        scores = replace(scores, too_short=False, **{n: round(g, 2) for n, g in grades.items()})
    return Assessment(scores, difficulties)


def _apply_model(
    model: Model, texts: Sequence[str], graded: Sequence[bool]
) -> tuple[Levels | None, list[float]]:
    difficulties: list[float] = []
    lexical, grammatical, weight = [], [], 0.0
    for batch in _tallies(texts, model):
        done = len(difficulties)
        prose = np.array(graded[done : done + len(batch.words)])
        lexical.append(lexical_sums(batch)[prose].sum(axis=0))
        grammatical.append(grammatical_sums(batch)[prose].sum(axis=0))
        weight += batch.sum_weights(model.text.word_weights)[prose].sum()
        difficulties += model.line.levels(batch).round(2).tolist()
    if not any(graded):
        return None, difficulties
    return model.text.levels(np.sum(lexical, 0), np.sum(grammatical, 0), weight), difficulties


def _tallies(texts: Sequence[str], model: Model) -> Iterator[Tally]:
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text) + 20  # A line costs memory even when it is empty.
        if size >= BATCH_CHARACTERS or end == len(texts):
            yield tally(texts[start:end], model.lexicon)
            start, size = end, 0
