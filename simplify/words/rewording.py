"""The words that the default simplifier replaces, with nobody watching.

The plain-language list vouches for the meaning. Where it asks for vetting, the masked model must
also find that the new words read about as well as the old, which stops a wrong sense.
"""

from collections.abc import Sequence

from corpus_text.briefs import Brief
from corpus_text.forms import NOUN, lemmas, stem
from corpus_text.words import words
from simplify.words.edits import Edit, apply_edits
from simplify.words.masked_model import fits, has_masked_model, slot_at
from simplify.words.safe import listed_options
from simplify.words.vetting import Swap, part_at
from simplify.words.vocabulary import Vocabulary

# These are log probabilities.
_ALLOWANCE = 3.5
_LEAST_STANDARD = -5.0  # A rare word is unlikely anywhere, so it sets no standard.


def rewordings(
    lines: Sequence[str], vocabulary: Vocabulary | None, brief: Brief
) -> list[list[Edit]]:
    """Return each line's edits, in order and without overlaps."""
    found = [list(listed_options(line, vocabulary, brief)) for line in lines]
    doubtful = [
        option.swap
        for wordings in found
        for options in wordings
        for option in options
        if option.needs_vetting
    ]
    fitting = _fitting(doubtful) if doubtful and has_masked_model() else set()
    edits = []
    for line, wordings in zip(lines, found, strict=True):
        usable = ([s for s, doubted in own if not doubted or s in fitting] for own in wordings)
        chosen = [swaps[0] for swaps in usable if swaps]
        edits.append(_told_apart(line, [s.edit for s in chosen if not _has_twin(s, chosen)]))
    return edits


def _fitting(swaps: Sequence[Swap]) -> set[Swap]:
    scores = fits([slot for swap in swaps for slot in (slot_at(*swap[:3]), swap.slot)])
    return {
        swap
        for swap, old, new in zip(swaps, scores[::2], scores[1::2], strict=True)
        if new >= max(old, _LEAST_STANDARD) - _ALLOWANCE
    }


def _has_twin(swap: Swap, chosen: Sequence[Swap]) -> bool:
    """A noun that changes in one place and stays in another would read as two things."""
    old = swap.sentence[swap.start : swap.end].lower()
    if part_at(*swap[:3]) != NOUN:
        return False
    left = apply_edits(swap.sentence, [own.edit for own in chosen])
    return stem(old) in map(stem, words(left))


def _told_apart(line: str, edits: list[Edit]) -> list[Edit]:
    """Keep "altered or modified" from becoming "changed or changed"."""
    first: dict[str, frozenset[str]] = {}
    kept = []
    for edit in edits:
        old = lemmas(line[edit.start : edit.end].lower())
        if first.setdefault(stem(edit.replacement.lower()), old) & old:
            kept.append(edit)
    return kept
