"""What the words alone say about how much meaning a rewrite keeps."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import log1p

from Levenshtein import opcodes, ratio

from quality.checks.facts.passage import Passage, passage
from quality.checks.finding import Finding

Pair = tuple[str, str]
Features = dict[str, float]


def word_features(original: str, rewrite: str, facts: Sequence[Finding]) -> Features:
    """`facts` are the findings of `check_facts` on the same pair."""
    before, after = passage(original), passage(rewrite)
    old_keys, old_pairs = _wording(before)
    new_keys, new_pairs = _wording(after)
    edits = [edit for edit, *_ in opcodes(old_keys, new_keys) if edit != "equal"]
    changes_fact = any(not finding.check.startswith("dropped") for finding in facts)
    return {
        "constant": 1.0,
        "similarity": ratio(original.lower(), rewrite.lower()),
        "words_kept": _share(before.content, after.content),
        "word_pairs_kept": _share(old_pairs, new_pairs),
        # Words cut out with nothing in their place do more harm than words replaced.
        "cuts": log1p(edits.count("delete")),
        "edits": log1p(len(edits)),
        "changed_fact": float(changes_fact),
        "is_rule": float(before.is_rule),
        "broken_rule": float(changes_fact and before.binds),
    }


@lru_cache(maxsize=512)
def _wording(line: Passage) -> tuple[list[str], set[Pair]]:
    keys = [term.key for term in line.terms if term.word[0].isalnum()]
    return keys, set(pairwise(keys))


def _share(these: set, those: set) -> float:
    return len(these & those) / len(these) if these else 1.0
