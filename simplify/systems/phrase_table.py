"""Learns how phrases are reworded and deleted (Coster and Kauchak 2011)."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product

from simplify.systems.interface import Progress
from simplify.systems.language_model import EDGE, count_ngrams, word_class
from simplify.systems.learned import Learned, Tally
from simplify.systems.rewordings import bound_particle, can_reword, is_credible, wording
from simplify.systems.tokens import Token
from simplify.systems.word_alignment import Aligned, Change

MAX_PHRASE = 4  # Tokens, without the context
MAX_SOURCE = MAX_PHRASE + 2
_LEAST_PATTERN_ORIGINALS = 4


def classes(tokens: Sequence[Token]) -> list[str]:
    return [EDGE, *(word_class(token.text, token.is_fixed) for token in tokens), EDGE]


def pattern(line_classes: Sequence[str], start: int, end: int) -> str:
    """Describe a span by word classes, between its neighbours: "the [ <JJ> ] <NN>"."""
    inside = " ".join(line_classes[start + 1 : end + 1])
    return f"{line_classes[start]} [ {inside} ] {line_classes[end + 1]}"


def spans(length: int, longest: int) -> Iterator[tuple[int, int]]:
    for start in range(length):
        for end in range(start + 1, min(start + longest, length) + 1):
            yield start, end


def train(pairs: Sequence[Aligned], progress: Progress) -> Learned:
    phrases, patterns = Tally("phrase"), Tally("pattern")
    for pair in progress(pairs, "Extracting phrases"):
        for change in pair.changes():
            if max(change.end - change.start, len(change.target)) <= MAX_PHRASE:
                for source, target in _phrase_pairs(pair, change):
                    phrases.seen[source, target].append(pair)
                if not change.target:
                    deleted = pattern(classes(pair.source), change.start, change.end)
                    patterns.seen[deleted, ""].append(pair)

    sources = {source for tally in (phrases, patterns) for source, _ in tally.seen}
    for _, group in groupby(pairs, lambda pair: pair.example.original):
        tokens = next(group).source
        line_classes = classes(tokens)
        for start, end in spans(len(tokens), MAX_SOURCE):
            if (source := wording(tokens[start:end])) in sources:
                phrases.met[source] += 1
            if (source := pattern(line_classes, start, end)) in sources:
                patterns.met[source] += 1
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
    if not target:
        return
    for left, right in product((0, 1), repeat=2):
        context = [start - 1] * left + [end] * right
        if not right and bound_particle(pair.source, end):
            continue
        if all(pair.is_copied(i) and not pair.source[i].is_fixed for i in context):
            before, after = pair.source[start - left : start], pair.source[end : end + right]
            old, new = [*before, *source, *after], [*before, *target, *after]
            if can_reword(source, target) or (target[0].text == "." and can_reword(old, new)):
                yield wording(old), wording(new)
