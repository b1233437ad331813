"""Links the words of each original to those of its rewrite.

Most words are copied, so identical words are anchored first. IBM Model 1 then has only the short
gaps between the anchors to explain, which makes it both fast and accurate on a small corpus.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from corpus_text.words import STOP_WORDS
from simplify.baselines.tokens import Token, tokenise
from simplify.systems.examples import Example
from simplify.systems.interface import Progress

MAX_GAP = 8  # Tokens. A longer gap is a free paraphrase, in which links would be guesses.
_ITERATIONS = 4
_MOST_LEFT = 0.25  # Of a phrase that counts as deleted
_ALIKE = ({"a", "an"}, {"a", "the"}, {",", "."})


class Change(NamedTuple):
    """Tokens `start` to `end` of the original became `target`, which is empty for a deletion."""

    start: int
    end: int
    target: tuple[Token, ...]


@dataclass
class Aligned:
    example: Example
    weight: float  # An original's rewrites share one vote.
    source: list[Token]
    target: list[Token]
    links: dict[int, int] = field(default_factory=dict)  # From source to target
    gaps: list[tuple[range, range]] = field(default_factory=list)  # Between copied stretches

    def is_copied(self, index: int) -> bool:
        return (
            index in self.links and self.target[self.links[index]].text == self.source[index].text
        )

    def substitute(self, index: int) -> Token | None:
        """Return the word that took a word's place, if the grammar around it stayed the same."""
        if index not in self.links or self.is_copied(index):
            return None
        place = self.links[index]
        for step in (-1, 1):
            if 0 <= index + step < len(self.source) and 0 <= place + step < len(self.target):
                old, new = self.source[index + step].text, self.target[place + step].text
                is_reworded = self.links.get(index + step) == place + step and old not in STOP_WORDS
                if not (old == new or is_reworded or {old, new} in _ALIKE):
                    return None
        return self.target[place]

    def content(self, indexes: Sequence[int]) -> Sequence[int]:
        """Return those of the original's tokens that carry meaning, or else all of them."""
        texts = {index: self.source[index].text for index in indexes}
        return [i for i, t in texts.items() if t not in STOP_WORDS and len(t) > 1] or indexes

    def has_lost(self, indexes: Sequence[int]) -> bool:
        content = self.content(indexes)
        return sum(index in self.links for index in content) < _MOST_LEFT * len(content)

    def changes(self) -> Iterator[Change]:
        """Yield the changed phrases that no link leaves, and the changed words inside the rest."""
        linked = set(self.links.values())
        for before, after in self.gaps:
            own = {self.links[index] for index in before if index in self.links}
            is_closed = bool(before) and own == linked.intersection(after)
            if is_closed:
                yield Change(before.start, before.stop, tuple(self.target[i] for i in after))
            if max(len(before), len(after)) > 1:
                for index in before:
                    if word := self.substitute(index):
                        yield Change(index, index + 1, (word,))


def by_original(pairs: Sequence[Aligned]) -> list[list[Aligned]]:
    """Group pairs that are in the order of `usable_examples`."""
    return [list(group) for _, group in groupby(pairs, lambda pair: pair.example.original)]


def align_words(examples: Sequence[Example], progress: Progress) -> list[Aligned]:
    from nltk.translate import AlignedSent, IBMModel1  # Takes a second to import.

    rewrites = Counter(example.original for example in examples)
    sources = {original: tokenise(original) for original in rewrites}
    pairs = []
    gaps = []
    for example in progress(examples, "Anchoring copied words"):
        weight = 1 / rewrites[example.original]
        pair = Aligned(example, weight, sources[example.original], tokenise(example.simplified))
        _anchor(pair)
        pairs.append(pair)
        gaps += [(pair, before, after) for before, after in _unexplained(pair)]
    if not gaps:
        return pairs

    forward = [
        AlignedSent([pair.source[i].text for i in before], [pair.target[i].text for i in after])
        for pair, before, after in gaps
    ]
    backward = [gap.invert() for gap in forward]
    for direction in progress([forward, backward], "Aligning changed words"):
        IBMModel1(direction, _ITERATIONS)
    for (pair, before, after), there, back in zip(gaps, forward, backward, strict=True):
        agreed = set(there.alignment) & {(i, j) for j, i in back.alignment}
        for i, j in [(0, 0)] if len(before) == len(after) == 1 else agreed:
            pair.links[before[i]] = after[j]
    return pairs


def _anchor(pair: Aligned) -> None:
    source, target = ([token.text for token in side] for side in (pair.source, pair.target))
    for kind, i, i_end, j, j_end in SequenceMatcher(None, source, target, False).get_opcodes():
        if kind == "equal":
            pair.links.update(zip(range(i, i_end), range(j, j_end), strict=True))
        else:
            pair.gaps.append((range(i, i_end), range(j, j_end)))
    # What is left of the content words on both sides has moved.
    free = {target[j]: j for _, after in pair.gaps for j in after}
    for before, _ in pair.gaps:
        for i in before:
            if source[i] in free and source[i][0].isalnum() and source[i] not in STOP_WORDS:
                pair.links[i] = free.pop(source[i])


def _unexplained(pair: Aligned) -> Iterator[tuple[list[int], list[int]]]:
    linked = set(pair.links.values())
    for before, after in pair.gaps:
        left = [i for i in before if i not in pair.links and pair.source[i].text[0].isalpha()]
        right = [j for j in after if j not in linked and pair.target[j].text[0].isalpha()]
        if 0 < len(left) <= MAX_GAP and 0 < len(right) <= MAX_GAP:
            yield left, right
