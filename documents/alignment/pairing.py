"""Which lines each sentence comes from, and what speaks for or against each possible pair."""

from collections.abc import Iterable, Sequence
from math import log, log1p
from typing import NamedTuple

import numpy as np

from documents.alignment.overlap import Overlap, blend

Pair = tuple[int, int]  # A sentence and a line.

# A line from elsewhere in the document is weighed only if it is this similar, in thresholds.
MIN_FAR_SIMILARITY = 0.7
# Explained wording still counts for this much of a text's size, or one stray word could fill it.
EXPLAINED_SHARE = 0.35
LONG_DOCUMENT = 100  # Lines. From here on, the shares that describe a document are steady.
MAX_SPLIT = 30  # Sentences from one line. It bounds the work on text that repeats itself.


class Clues(NamedTuple):
    """What is known of one pair, given all the others. Wording is "new" if they leave it over."""

    # The two documents.
    threshold: float
    free_sentences: float
    free_lines: float
    out_of_step: float
    length: float
    # Wording.
    similarity: float
    best_rival_line: float
    best_rival_sentence: float
    new_similarity: float
    new_shared: float
    new_shared_of_sentence: float
    new_shared_of_line: float
    new_in_sentence: float
    new_in_line: float
    # Length.
    sentence_size: float
    line_size: float
    filled_by_other_sentences: float
    filled_by_other_lines: float
    growth: float
    # Place.
    sentence_taken: bool
    line_taken: bool
    follows_in_split: bool
    leads_in_split: bool
    follows_in_merge: bool
    leads_in_merge: bool
    follows_in_order: bool
    leads_in_order: bool
    previous_free: bool
    next_free: bool
    points_back: bool
    next_points_back: bool


class Pairing:
    """The pairs that are made so far, starting from each sentence's line on the `path`."""

    def __init__(self, overlap: Overlap, path: Sequence[int | None]) -> None:
        self.overlap = overlap
        self.lines_of: list[set[int]] = [set() for _ in overlap.sentences]
        self.sentences_of: list[set[int]] = [set() for _ in overlap.lines]
        for sentence, line in enumerate(path):
            if line is not None and len(self.sentences_of[line]) < MAX_SPLIT:
                self.flip((sentence, line))
        self._free_sentences = path.count(None) / len(path)
        self._free_lines = self.sentences_of.count(set()) / len(overlap.lines)
        steps = np.diff([-1, *(line for line in path if line is not None), len(overlap.lines)])
        self._out_of_step = float(np.mean((steps < 0) | (steps > 1)))

    def has(self, pair: Pair) -> bool:
        return pair[1] in self.lines_of[pair[0]]

    def flip(self, pair: Pair) -> None:
        """Make the pair, or undo it if it is made."""
        sentence, line = pair
        self.lines_of[sentence] ^= {line}
        self.sentences_of[line] ^= {sentence}

    def options(self, sentence: int) -> set[int]:
        """The sentence's own lines, those around them and its neighbours', and similar ones."""
        own, before, after = (self._lines_at(sentence + step) for step in (0, -1, 1))
        floor = MIN_FAR_SIMILARITY * self.overlap.threshold
        lines = {line for line, value in self.overlap.matches[sentence].items() if value > floor}
        lines.update(own, before, after, _shift(own, 1), _shift(own, -1))
        lines.update(_shift(before, 1), _shift(after, -1))
        return {line for line in lines if 0 <= line < len(self.sentences_of)}

    def clues(self, pair: Pair) -> Clues:
        sentence, line = pair
        overlap = self.overlap
        other_lines = self.lines_of[sentence] - {line}
        other_sentences = self.sentences_of[line] - {sentence}
        sentence_size, line_size = overlap.sentence_sizes[sentence], overlap.line_sizes[line]
        of_other_lines = sum(overlap.line_sizes[other] for other in other_lines)
        of_other_sentences = sum(overlap.sentence_sizes[other] for other in other_sentences)

        own = overlap.sentences[sentence]
        in_sentence = _without(own, (overlap.lines[other] for other in other_lines))
        in_line = _without(overlap.lines[line], (overlap.sentences[s] for s in other_sentences))
        shared = overlap.weigh(own[_found_in(own, overlap.lines[line])])
        new_shared = overlap.weigh(in_sentence[_found_in(in_sentence, in_line)])
        new_in_sentence = overlap.weigh(in_sentence) / sentence_size
        new_in_line = overlap.weigh(in_line) / line_size
        whole = blend(sentence_size, line_size)
        new_part = blend(_padded(new_in_sentence), _padded(new_in_line))
        before, after = self._lines_at(sentence - 1), self._lines_at(sentence + 1)

        # Square roots spread out the small overlaps, where the close calls are.
        return Clues(
            threshold=overlap.threshold,
            free_sentences=self._free_sentences,
            free_lines=self._free_lines,
            out_of_step=self._out_of_step**0.5,
            length=min(len(self.sentences_of), LONG_DOCUMENT) ** -0.5,
            similarity=(shared / whole) ** 0.5,
            best_rival_line=_best_other(overlap.matches[sentence], line) ** 0.5,
            best_rival_sentence=_best_other(overlap.best_sentences[line], sentence) ** 0.5,
            new_similarity=(new_shared / whole / new_part) ** 0.5,
            new_shared=log1p(new_shared),
            new_shared_of_sentence=(new_shared / sentence_size) ** 0.5,
            new_shared_of_line=(new_shared / line_size) ** 0.5,
            new_in_sentence=new_in_sentence,
            new_in_line=new_in_line,
            sentence_size=log1p(sentence_size),
            line_size=log1p(line_size),
            filled_by_other_sentences=log1p(of_other_sentences / line_size),
            filled_by_other_lines=log1p(of_other_lines / sentence_size),
            growth=log((sentence_size + of_other_sentences) / (line_size + of_other_lines)),
            sentence_taken=bool(other_lines),
            line_taken=bool(other_sentences),
            follows_in_split=line in before,
            leads_in_split=line in after,
            follows_in_merge=line - 1 in other_lines,
            leads_in_merge=line + 1 in other_lines,
            follows_in_order=line - 1 in before,
            leads_in_order=line + 1 in after,
            previous_free=not before,
            next_free=not after,
            points_back=sentence in overlap.pointing_back,
            next_points_back=sentence + 1 in overlap.pointing_back,
        )

    def _lines_at(self, sentence: int) -> set[int]:
        """The starts of the two documents are paired, and so are their ends."""
        if sentence < 0:
            return {-1}
        if sentence >= len(self.lines_of):
            return {len(self.sentences_of)}
        return self.lines_of[sentence]


def _shift(lines: set[int], step: int) -> set[int]:
    return {line + step for line in lines}


def _padded(new_share: float) -> float:
    return new_share + EXPLAINED_SHARE * (1 - new_share)


def _best_other(similarities: dict[int, float], own: int) -> float:
    return max((value for other, value in similarities.items() if other != own), default=0.0)


def _without(features: np.ndarray, texts: Iterable[np.ndarray]) -> np.ndarray:
    for text in texts:
        features = features[~_found_in(features, text)]
    return features


def _found_in(features: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """Like `np.isin`, but several times faster on short, sorted arrays."""
    if not len(ordered):
        return np.zeros(len(features), dtype=bool)
    return ordered.take(ordered.searchsorted(features), mode="clip") == features
