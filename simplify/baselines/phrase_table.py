"""Learns how phrases are reworded and deleted (Coster and Kauchak 2011)."""

from collections.abc import Iterator, Sequence
from itertools import product

from simplify.baselines.language_model import count_ngrams
from simplify.baselines.phrase_deletions import deletions
from simplify.baselines.rewordings import bound_particle, can_reword, is_credible, wording
from simplify.baselines.tally import Tally
from simplify.baselines.tokens import spans
from simplify.baselines.word_alignment import Aligned, Change, by_original
from simplify.systems.interface import Progress
from simplify.systems.learned import Learned

MAX_PHRASE = 4  # Tokens, without the context
MAX_SOURCE = MAX_PHRASE + 2
_LEAST_PATTERN_ORIGINALS = 3


def train(pairs: Sequence[Aligned], progress: Progress) -> Learned:
    phrases, patterns = Tally("phrase"), Tally("pattern")
    groups = by_original(pairs)
    for group in progress(groups, "Extracting phrases"):
        for start, end, described in deletions(group[0].source):
            for pattern in described:
                patterns.met[pattern] += 1
                patterns.seen[pattern, ""] += [p for p in group if p.has_lost(range(start, end))]
        for pair in group:
            for change in pair.changes():
                for source, target in _phrase_pairs(pair, change):
                    phrases.seen[source, target].append(pair)

    sources = {source for source, _ in phrases.seen}
    for group in groups:
        tokens = group[0].source
        for start, end in spans(len(tokens), MAX_SOURCE):
            if (source := wording(tokens[start:end])) in sources:
                phrases.met[source] += not bound_particle(tokens, end)
    rules = [
        rule
        for rule in phrases.rules()
        # A longer phrase from one sentence only is a quotation, and no rule.
        if (rule.originals > 1 or " " not in rule.source) and is_credible(rule)
    ]
    rules += [rule for rule in patterns.rules() if rule.originals >= _LEAST_PATTERN_ORIGINALS]
    return Learned(rules, {"ngrams": count_ngrams(pairs)})


def _phrase_pairs(pair: Aligned, change: Change) -> Iterator[tuple[str, str]]:
    """Yield a change alone, and with the copied token on either side of it."""
    start, end, target = change
    source = pair.source[start:end]
    if not target or max(len(source), len(target)) > MAX_PHRASE:
        return
    for left, right in product((0, 1), repeat=2):
        context = [start - 1] * left + [end] * right
        if not all(pair.is_copied(i) and not pair.source[i].is_fixed for i in context):
            continue
        before, after = pair.source[start - left : start], pair.source[end : end + right]
        old, new = [*before, *source, *after], [*before, *target, *after]
        is_fair = can_reword(old, new) if target[0].text == "." else can_reword(source, target)
        if is_fair and not bound_particle(pair.source, end + right):
            yield wording(old), wording(new)
