"""The words that the default simplifier replaces, with nobody watching.

The plain-language list vouches for the meaning: only its entries that are safe somewhere count.
The masked model vouches for the place, where the list's own conditions do not hold.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from corpus_text.briefs import Brief
from corpus_text.forms import ADVERB, lemmas
from simplify.words.candidates import Target, candidate_features
from simplify.words.edits import Edit
from simplify.words.masked_model import has_masked_model
from simplify.words.phrases import find_phrases
from simplify.words.ranker import DEFAULT, shipped_ranker
from simplify.words.safe import helps, safe_edits
from simplify.words.substitutes import best_substitutes
from simplify.words.vetting import Swap, is_fixed, margins, misleads
from simplify.words.vocabulary import Vocabulary

# These are stricter than for an offer, which a writer reads.
_LEAST_SCORE = 0.2
_ALLOWANCE = 2.5
_RIVAL_LEAD = 1.0  # If another listed word reads this much better, the sense may be that word's.
_WILL_LEAD = 2.5  # "Will" is so much commoner than "must" that it leads even in a duty.


def rewordings(
    lines: Sequence[str], vocabulary: Vocabulary | None, brief: Brief
) -> list[list[Edit]]:
    """Return each line's safe edits, and the further ones that the masked model finds to fit."""
    edits = {line: safe_edits(line, vocabulary, brief) for line in lines}
    choices = [
        swaps
        for line in (edits if has_masked_model() else ())
        for target in _targets(line)
        if (swaps := _swaps(target))
        and _is_free(swaps[0].edit, edits[line])
        and not (is_fixed(line, target.start, target.end, brief) or misleads(swaps[0]))
        and (vocabulary is None or helps(target.text, swaps[0].text, vocabulary))
    ]
    scored = zip(choices, margins([swaps[0] for swaps in choices], _ALLOWANCE), strict=True)
    fitting = [(swaps, margin) for swaps, margin in scored if margin >= 0]
    of_rivals = iter(margins([rival for swaps, _ in fitting for rival in swaps[1:]], _ALLOWANCE))
    for (swap, *rivals), margin in fitting:
        lead = max(islice(of_rivals, len(rivals)), default=margin) - margin
        allowed = _WILL_LEAD if swap.text == "must" else _RIVAL_LEAD
        if lead <= allowed and _is_free(swap.edit, edits[swap.sentence]):
            edits[swap.sentence].append(swap.edit)
    return [_told_apart(line, edits[line]) for line in lines]


def _is_free(edit: Edit, others: list[Edit]) -> bool:
    return all(edit.end <= other.start or other.end <= edit.start for other in others)


def _told_apart(line: str, edits: list[Edit]) -> list[Edit]:
    """Keep "altered or modified" from becoming "changed or changed"."""
    first: dict[str, frozenset[str]] = {}
    kept = []
    for edit in edits:
        old = lemmas(line[edit.start : edit.end].lower())
        if first.setdefault(edit.replacement.lower(), old) & old:
            kept.append(edit)
    return kept


def _targets(line: str) -> Iterator[Target]:
    covered = 0
    for match in find_phrases(line):
        if match.start < covered:
            continue
        covered, rules = match.end, match.phrase.safe_when
        # The model can vouch for what comes before a phrase, but the list knows its traps.
        has_traps = " " in match.phrase.wording and any(not r.startswith("after") for r in rules)
        # Almost any adverb or "-ing" word reads well, so there the model vouches for nothing.
        is_loose = match.phrase.part == ADVERB or match.tags == ("VBG",)
        if rules and not (has_traps or is_loose):
            yield Target(line, match.start, match.end)


def _swaps(target: Target) -> list[Swap]:
    """Return the listed word that people would most often choose, and then its rivals."""
    candidates = candidate_features(target)
    listed = [
        found
        for found in best_substitutes(target, candidates, shipped_ranker(DEFAULT))
        if "listed_for_likeliest" in candidates[found.text.lower()]
    ]
    if not listed or listed[0].score < _LEAST_SCORE:
        return []
    return [Swap(target.sentence, target.start, target.end, found.text.lower()) for found in listed]
