"""Facts that a rewrite must keep."""

from corpus_text.words import words
from quality.checks.finding import Finding, quote


def check_facts(original: str, rewrite: str) -> list[Finding]:
    """Return a finding for each kind of fact that the rewrite changes, drops or invents."""
    before, after = ([w for w in words(text) if w[0].isdigit()] for text in (original, rewrite))
    lost = tuple(w for w in before if w not in after)
    new = tuple(w for w in after if w not in before)
    if lost and new:
        message = f"The original says {quote(lost)}, but you wrote {quote(new)}."
        return [Finding("changed_number", message, lost + new)]
    if lost:
        return [Finding("dropped_number", f"You left out {quote(lost)}.", lost)]
    if new:
        return [Finding("added_number", f"The original does not say {quote(new)}.", new)]
    return []
