"""Scoring a pasted text, line by line."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus_text.english import require_english
from corpus_text.errors import InputError
from corpus_text.kinds import has_letters
from corpus_text.reading import read_text
from readability.advice import advice_on
from readability.scoring import Scores, assess, cefr_band, signature

# About 15,000 words, which is scored within a request.
MAX_CHARACTERS = 100_000
MAX_LINES = 5000


class ScoredLine(NamedTuple):
    """A line of only numbers or signs, or in another language, has no level."""

    text: str
    kind: str
    level: float | None
    band: str | None
    advice: Sequence[str] = ()


class ScoredText(NamedTuple):
    scores: Scores
    lines: list[ScoredLine]
    signature: str


def score_pasted(text: str, one_per_line: bool = False) -> ScoredText:
    if len(text) > MAX_CHARACTERS:
        raise _too_long(f"{len(text):,} characters", MAX_CHARACTERS)
    lines = read_text(text, one_per_line=one_per_line)
    if len(lines) > MAX_LINES:
        raise _too_long(f"{len(lines):,} lines", MAX_LINES)
    if not any(has_letters(line.text) for line in lines):
        raise InputError("The text has no words in it. Paste a few sentences.")
    require_english([line.text for line in lines])
    scores, levels = assess(lines)
    scored = [
        ScoredLine(line.text, line.kind.value, level, cefr_band(level), advice_on(line.text))
        if level is not None and has_letters(line.text)
        else ScoredLine(line.text, line.kind.value, None, None)
        for line, level in zip(lines, levels, strict=True)
    ]
    return ScoredText(scores, scored, signature())


def _too_long(size: str, limit: int) -> InputError:
    return InputError(
        f"The text has {size}, and the limit is {limit:,}. "
        "Score a part of it, or use the command “corpus readability”."
    )
