"""The second pass: pair wording that the first left unexplained, which finds merges and moves."""

import heapq
from collections.abc import Iterable, Sequence

import numpy as np

from documents.alignment.overlap import Overlap, blend

# The evidence that a new pair needs, in thresholds, by how many of its two ends are taken.
NEEDED_NEARBY = (0.6, 1.1, 2.0)
NEEDED_FAR_AWAY = (1.3, 2.0, 3.0)
# Explained wording still counts for this much of a text's size, or one stray word could fill it.
EXPLAINED_SHARE = 0.35
MIN_SPLIT_EVIDENCE = 0.4


class Pairing:
    """Which lines each sentence comes from, and the reverse."""

    def __init__(self, overlap: Overlap, threshold: float, path: Sequence[int | None]) -> None:
        self.overlap = overlap
        self.threshold = threshold
        self.lines_of: list[set[int]] = [set() for _ in overlap.sentences]
        self.sentences_of: list[set[int]] = [set() for _ in overlap.lines]
        for sentence, line in enumerate(path):
            if line is not None:
                self._join(sentence, line)

    def release_echoes(self) -> None:
        """Free each sentence of a split that only repeats what the others took from the line."""
        for line, sentences in enumerate(self.sentences_of):
            if len(sentences) > 1:
                for sentence in sorted(sentences, key=lambda s: (self.evidence(s, line), -s)):
                    if len(sentences) > 1 and self.evidence(sentence, line) < MIN_SPLIT_EVIDENCE:
                        sentences.remove(sentence)
                        self.lines_of[sentence].remove(line)

    def pair_leftovers(self, candidates: Sequence[np.ndarray]) -> None:
        """Add pairs, best first. Each one explains wording, so the rest are judged again."""
        queue: list[tuple[float, int, int]] = []

        def offer(sentence: int) -> None:
            for line in self.options(sentence, candidates[sentence].tolist()):
                if (margin := self.margin(sentence, line)) > 0:
                    heapq.heappush(queue, (-margin, sentence, line))

        for sentence in range(len(candidates)):
            offer(sentence)
        while queue:
            promised, sentence, line = heapq.heappop(queue)
            if line in self.lines_of[sentence] or (margin := self.margin(sentence, line)) <= 0:
                continue
            if margin < -promised:
                heapq.heappush(queue, (-margin, sentence, line))
                continue
            self._join(sentence, line)
            for neighbour in self._around(sentence):
                offer(neighbour)

    def fill_gaps(self) -> None:
        """Pair a lone sentence with the lone line in its place: a rewrite in other words."""
        edged = [{-1}, *self.lines_of, {len(self.sentences_of)}]
        for sentence, (before, own, after) in enumerate(
            zip(edged, edged[1:], edged[2:], strict=False)
        ):
            if before and after and not own:
                line = max(before) + 1
                if line + 1 == min(after) and not self.sentences_of[line]:
                    self._join(sentence, line)

    def options(self, sentence: int, far: Iterable[int]) -> list[int]:
        """The lines that the sentence might yet be paired with."""
        lines = sorted(self._nearby(sentence).union(far) - self.lines_of[sentence])
        if not lines:
            return []
        # Evidence is at most similarity / EXPLAINED_SHARE, and seldom near that.
        similarities = self.overlap.similarities(sentence, np.array(lines)) / self.threshold
        return [
            line
            for line, similarity in zip(lines, similarities, strict=True)
            if similarity > self._needed(sentence, line) / 2
        ]

    def margin(self, sentence: int, line: int) -> float:
        return self.evidence(sentence, line) - self._needed(sentence, line)

    def evidence(self, sentence: int, line: int) -> float:
        """The similarity, in thresholds, of the wording that no other pair explains."""
        overlap = self.overlap
        in_sentence = _without(
            overlap.sentences[sentence], overlap.lines, self.lines_of[sentence], line
        )
        in_line = _without(
            overlap.lines[line], overlap.sentences, self.sentences_of[line], sentence
        )
        shared = overlap.weights[in_sentence[_found_in(in_sentence, in_line)]].sum()
        size = blend(
            self._size(in_sentence, overlap.sentence_sizes[sentence]),
            self._size(in_line, overlap.line_sizes[line]),
        )
        return float(shared / size / self.threshold)

    def _size(self, unexplained: np.ndarray, whole: float) -> float:
        left = self.overlap.weights[unexplained].sum()
        return left + EXPLAINED_SHARE * (whole - left)

    def _needed(self, sentence: int, line: int) -> float:
        taken = bool(self.lines_of[sentence]) + bool(self.sentences_of[line])
        return (NEEDED_NEARBY if line in self._nearby(sentence) else NEEDED_FAR_AWAY)[taken]

    def _nearby(self, sentence: int) -> set[int]:
        """The lines beside the sentence's own or, if it has none, beside its neighbours'."""
        anchors = self.lines_of[sentence] or {
            line for other in self._around(sentence) for line in self.lines_of[other]
        }
        return {
            line
            for anchor in anchors
            for line in (anchor - 1, anchor, anchor + 1)
            if 0 <= line < len(self.sentences_of)
        }

    def _around(self, sentence: int) -> range:
        return range(max(sentence - 1, 0), min(sentence + 2, len(self.lines_of)))

    def _join(self, sentence: int, line: int) -> None:
        self.lines_of[sentence].add(line)
        self.sentences_of[line].add(sentence)


def _without(
    features: np.ndarray, texts: Sequence[np.ndarray], partners: set[int], spared: int
) -> np.ndarray:
    for partner in partners:
        if partner != spared:
            features = features[~_found_in(features, texts[partner])]
    return features


def _found_in(features: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """Like `np.isin`, but several times faster on short, sorted arrays."""
    return ordered.searchsorted(features, "right") > ordered.searchsorted(features)
