"""What the words and the rules say about how much meaning a rewrite keeps."""

from math import log, log1p

from Levenshtein import opcodes, ratio

from quality.checks.facts import Facts
from quality.checks.facts.passage import Passage, passage

Pair = tuple[str, str]
Features = dict[str, float]  # One that is absent is 0.

SURE_DROP, SURE_CHANGE = "sure_drop", "sure_change"
UNREAD = "unread"  # The pair is longer than the model reads.
STUB_SHARE = 0.6  # Of the original's length. Honest rewrites are seldom shorter.
# The model misses these, and the rules read them well in a line of up to about 100 letters.
BLIND_SPOTS = {"swapped_parties", "obligation", "opposite"}
PERSONAL = {"you", "your", "we"}


def word_features(original: str, rewrite: str, facts: Facts) -> Features:
    """Each doubt of the rules is a feature too, under its check's id."""
    before, after = passage(original), passage(rewrite)
    lost, new = before.content - after.content, after.content - before.content
    old_keys, new_keys = before.wording, after.wording
    cuts = [
        len(lost.intersection(old_keys[start:end])) - len(new.intersection(new_keys[left:right]))
        for _, start, end, left, right in opcodes(old_keys, new_keys)
    ]
    # Plain language speaks to the reader, and that needs other words and fewer.
    turns_to_reader = _is_personal(after) and not _is_personal(before)
    is_blind_spot = any(doubt.check in BLIND_SPOTS for doubt in facts.doubts)
    is_rule, similarity = before.is_rule or after.binds, ratio(original.lower(), rewrite.lower())
    short, near = _share((5 - log(len(original))) * 2), _share((similarity - 0.55) * 4)
    return {
        "constant": 1.0,
        "similarity": similarity,
        "length": log(len(original)),
        "shortened": max(log(len(original) / len(rewrite)), 0),
        "stub": max(log(STUB_SHARE * len(original) / len(rewrite)), 0),
        "lengthened": max(log(len(rewrite) / len(original)), 0),
        "words_kept": 1 - len(lost) / max(len(before.content), 1),
        "words_lost": log1p(max(len(lost) - len(new), 0)),
        "words_added": log1p(max(len(new) - len(lost), 0)),
        "longest_cut": log1p(max([0, *cuts])),
        "is_rule": float(is_rule),
        "short_rule": is_rule * short,
        "small_edit": is_rule * short * near,
        "turns_to_reader": float(turns_to_reader),
        "blind_spot": is_blind_spot * short,
        **sure_features(facts),
        **{doubt.check: 1.0 for doubt in facts.doubts},
    }


def sure_features(facts: Facts) -> Features:
    return {SURE_DROP if "dropped" in f.check else SURE_CHANGE: 1.0 for f in facts.sure}


def never_passes(features: Features) -> bool:
    """Raters overlook a changed number, but a reader acts on it. So no fit decides these."""
    return not features.keys().isdisjoint((SURE_DROP, SURE_CHANGE, UNREAD))


def _share(value: float) -> float:
    return min(max(value, 0), 1)


def _is_personal(line: Passage) -> bool:
    return line.is_order or not line.words.isdisjoint(PERSONAL)
