"""Empty and garbage answers, which are refused at submit."""

from functools import cache

from spellchecker import SpellChecker

from corpus_text.words import words
from quality.checks.finding import Finding, quote

MAX_UNKNOWN_SHARE = 0.15  # Pellow and Eskenazi (2014), section 5.2.2


@cache
def _dictionary() -> frozenset[str]:
    return frozenset(SpellChecker().word_frequency.dictionary)


def check_garbage(original: str, answer: str) -> Finding | None:
    """Return a finding if the answer has no words, or too many that nobody knows."""
    written = words(answer)
    if not written:
        return Finding("empty", "Write your answer in the box.")
    known = _dictionary()
    # Forms are full of names and jargon. Keeping them is not garbage.
    allowed = set(words(original))
    unknown = [w for w in written if w not in known and w not in allowed and not w[0].isdigit()]
    if len(unknown) > MAX_UNKNOWN_SHARE * len(written):
        return Finding("garbage", f"Check the spelling of {quote(unknown)}.", tuple(unknown))
    return None
