"""Checks on how an answer came to be: confidence, time, typing and the author's habits."""

from collections.abc import Iterator
from dataclasses import dataclass

from corpus_text.words import count_words, words
from quality.checks.finding import Finding
from quality.checks.rules import Rules
from quality.reliability import reliability

READING_SHARE = 1 / 3  # Of the least time for a rewrite: 360 words a minute by default.
# Spelling correction and input methods can put in a word or two without reporting it.
UNTYPED_ALLOWANCE = 15


@dataclass(frozen=True)
class Attempt:
    """An answer, with what is known of its making. Anything unknown gives no finding.

    `typed` is how many characters arrived through input events. `author_answers` and
    `author_unchanged` are the author's totals so far.
    """

    text: str
    already_simple: bool = False
    author: str = ""
    confidence: int | None = None
    seconds: float | None = None
    typed: int | None = None
    author_answers: int = 0
    author_unchanged: int = 0

    def wording(self, original: str) -> str:
        """Return the line as this answer leaves it."""
        return original if self.already_simple else self.text


def check_conduct(original: str, attempt: Attempt, rules: Rules) -> Iterator[Finding]:
    unchanged = attempt.wording(original) == original
    if attempt.confidence is not None and attempt.confidence < rules.min_confidence:
        yield Finding("low_confidence", f"Confidence is only {attempt.confidence} out of 5.")

    if rules.check_time and attempt.seconds is not None:
        length = count_words(original)
        needed = length * rules.min_seconds_per_word * (READING_SHARE if unchanged else 1)
        if attempt.seconds < needed:
            message = f"This took {attempt.seconds:.1f} seconds for a line of {length} words."
            yield Finding("too_fast", message)

    if attempt.typed is not None and attempt.typed < len(attempt.text) and not unchanged:
        # A worker may start from the original and edit it, so only new words need typing.
        kept = set(words(original))
        new = sum(len(word) for word in words(attempt.text) if word not in kept)
        if new - attempt.typed > UNTYPED_ALLOWANCE and attempt.typed < rules.min_typed_share * new:
            message = f"The answer has {new} new letters, but only {attempt.typed} were typed here."
            yield Finding("not_typed", message)

    if unchanged:
        count, total = attempt.author_unchanged, attempt.author_answers
        if reliability(min(count, total), total).low > rules.max_unchanged_share:
            message = f"This worker left {count} of {total} lines as they were."
            yield Finding("always_unchanged", message)
