"""Checks that compare the answers to one line with each other."""

from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz.distance.Indel import normalized_similarity as ratio
from rapidfuzz.utils import default_process

from corpus_text.words import words
from quality.checks.conduct import Attempt
from quality.checks.finding import Finding
from quality.checks.rules import Rules

# In a larger group each answer meets this many peers, evenly spread, so that time stays linear.
PANEL = 24


def compare_peers(original: str, attempts: Sequence[Attempt], rules: Rules) -> list[list[Finding]]:
    texts = [attempt.wording(original) for attempt in attempts]
    size = min(len(texts), PANEL)
    panel = [seat * len(texts) // size for seat in range(size)]
    copies = _implausible_copies(original, attempts, rules)
    standings = []
    for index, text in enumerate(texts):
        findings = []
        if len(texts) >= rules.outlier_min_answers and text != original:
            similarities = [ratio(text, texts[peer]) for peer in panel if peer != index]
            alike = sum(similarity > rules.outlier_similarity for similarity in similarities)
            if alike <= 1:
                message = f"This is like only {alike} of {len(similarities)} other answers."
                findings.append(Finding("outlier", message))
        if index in copies:
            findings.append(Finding("same_text", "Another worker gave the very same new words."))
        standings.append(findings)
    return standings


def _implausible_copies(original: str, attempts: Sequence[Attempt], rules: Rules) -> set[int]:
    """People often make the same small edit. They rarely invent the same new sentence."""
    by_wording = defaultdict(list)
    for index, attempt in enumerate(attempts):
        if attempt.author and not attempt.already_simple:
            # Not `words`, which would pass over a number that differs.
            by_wording[tuple(default_process(attempt.text).split())].append(index)
    copies: set[int] = set()
    for indexes in by_wording.values():
        if len({attempts[index].author for index in indexes}) > 1:
            new_words = set(words(attempts[indexes[0]].text)).difference(words(original))
            if len(new_words) >= rules.same_text_new_words:
                copies.update(indexes)
    return copies
