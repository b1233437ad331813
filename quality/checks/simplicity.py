"""The words that make an answer harder than its original."""

from quality.checks.facts.passage import passage
from readability.word_difficulty import word_difficulty

# On the scale of 0 to 1. A new word must be hard in itself, and harder than all that it replaced.
HARD_WORD = 0.4
HARDER_BY = 0.1


def harder_words(original: str, answer: str) -> tuple[str, ...]:
    before, after = passage(original), passage(answer)
    replaced = (term.word for term in before.terms if term.word not in after.words)
    limit = max(HARD_WORD, max(map(word_difficulty, replaced), default=0) + HARDER_BY)
    new = (
        t.text for t in after.terms if t.word not in before.words and t.key not in before.content
    )
    return tuple(dict.fromkeys(word for word in new if word_difficulty(word) >= limit))
