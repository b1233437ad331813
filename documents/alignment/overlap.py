"""How much wording a sentence shares with a line, in any language."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import count, pairwise
from typing import TypeVar

import numpy as np

from corpus_text.words import STOP_WORDS, words

Size = TypeVar("Size", float, np.ndarray)

PIECE_LENGTH = 4  # Pieces of words match across inflections and compounds.
FIRST_IDEOGRAPH = "\u2e80"  # From here on, scripts have short words and often no spaces.
# A sentence of a split holds only part of its line, so the sentence's own size counts for more.
SENTENCE_SHARE = 0.7
CANDIDATES = 6
MAX_POSTINGS = 600  # Bounds the search for each sentence, whatever the length of the original.
# The threshold is the similarity that speaks neither for a pair nor against it. It is a share of
# the typical best match, so a free rewrite needs less shared wording than a light edit does.
THRESHOLD_SHARE = 0.25
MIN_THRESHOLD = 0.1
# The later sentences of a split often open so. Other languages do without this clue.
_POINTS_BACK = re.compile(
    r"(?:it|its|this|these|that|they|their|he|she|his|her|and|but|so|or|also|then|for example)\b"
    r"|\W*$",
    re.IGNORECASE,
)


class Overlap:
    """Each line and sentence as a sorted array of features, which weigh more when rare."""

    def __init__(self, original: Sequence[str], simplified: Sequence[str]) -> None:
        features = _features([*original, *simplified])
        self.lines, self.sentences = features[: len(original)], features[len(original) :]
        frequency = np.bincount(np.concatenate(features))
        self.weights = np.log1p(len(features) / frequency)
        self.line_sizes = np.array([self.weigh(line) for line in self.lines])
        self.sentence_sizes = [self.weigh(sentence) for sentence in self.sentences]
        self.pointing_back = {i for i, text in enumerate(simplified) if _POINTS_BACK.match(text)}
        self._scratch = np.zeros_like(self.weights)

        # An inverted index: a feature's lines are `_counts` of the `_postings`, from `_starts` on.
        self._lengths = np.array([len(line) for line in self.lines])
        in_lines = np.concatenate(self.lines)
        owners = np.repeat(np.arange(len(original), dtype=np.int32), self._lengths)
        self._postings = owners[np.argsort(in_lines, kind="stable")]
        self._counts = np.bincount(in_lines, minlength=len(frequency))
        self._starts = np.cumsum(self._counts) - self._counts

        self.matches = [self._best_lines(sentence) for sentence in range(len(simplified))]
        self.best_sentences = _two_best_sentences(self.matches, len(original))
        typical = np.median([max(found.values(), default=0.0) for found in self.matches])
        self.threshold = max(MIN_THRESHOLD, THRESHOLD_SHARE * float(typical))

    def weigh(self, features: np.ndarray) -> float:
        return float(self.weights.take(features).sum())

    def similarities(self, sentence: int, lines: np.ndarray) -> np.ndarray:
        """Compare a sentence with some lines: 0 when they share nothing, 1 when the same."""
        own = self.sentences[sentence]
        self._scratch[own] = self.weights[own]
        found = self._scratch[np.concatenate([self.lines[line] for line in lines.tolist()])]
        self._scratch[own] = 0
        lengths = self._lengths[lines]
        shared = np.add.reduceat(found, np.cumsum(lengths) - lengths)
        return shared / blend(self.sentence_sizes[sentence], self.line_sizes[lines])

    def _best_lines(self, sentence: int) -> dict[int, float]:
        """The similarity of the few lines, from anywhere, that share most rare features."""
        own = self.sentences[sentence]
        own = own[np.argsort(self._counts[own], kind="stable")]
        counts = np.minimum(self._counts[own], MAX_POSTINGS)
        counts[np.cumsum(counts) > MAX_POSTINGS] = 0
        # The stretches of all those features, gathered in one step.
        offsets = np.repeat(self._starts[own] - (np.cumsum(counts) - counts), counts)
        postings = self._postings[offsets + np.arange(len(offsets))]
        if not len(postings):
            return {}
        lines, places = np.unique(postings, return_inverse=True)
        shared = np.bincount(places, np.repeat(self.weights[own], counts))
        scores = shared / blend(1.0, self.line_sizes[lines])
        best = lines[np.argsort(-scores, kind="stable")[:CANDIDATES]]
        return dict(zip(best.tolist(), self.similarities(sentence, best).tolist(), strict=True))


def blend(sentence_size: float, line_size: Size) -> Size:
    """The weight that a sentence and a line would share if they matched in full."""
    return sentence_size**SENTENCE_SHARE * line_size ** (1 - SENTENCE_SHARE)


def _two_best_sentences(
    matches: Sequence[dict[int, float]], line_count: int
) -> list[dict[int, float]]:
    best: list[dict[int, float]] = [{} for _ in range(line_count)]
    for sentence, found in enumerate(matches):
        for line, similarity in found.items():
            best[line][sentence] = similarity
            if len(best[line]) > 2:
                del best[line][min(best[line], key=best[line].__getitem__)]
    return best


def _features(texts: Sequence[str]) -> list[np.ndarray]:
    """Return the sorted ids of each text's words, pairs of words and pieces of words."""
    ids: defaultdict[str, int] = defaultdict(count().__next__)

    @cache
    def of_word(word: str) -> list[int]:
        return [ids[piece] for piece in _pieces(word)]

    def of_text(text: str) -> np.ndarray:
        tokens = words(text) or [text]
        found = {ids[f"{first} {second}"] for first, second in pairwise(tokens)}
        found.update(*map(of_word, tokens))
        return np.sort(np.fromiter(found, np.int32, len(found)))

    return [of_text(text) for text in texts]


def _pieces(word: str) -> list[str]:
    if word in STOP_WORDS:
        return [word]
    length = 2 if max(word) >= FIRST_IDEOGRAPH else PIECE_LENGTH
    marked = f"<{word}>"
    return [word, *(marked[start : start + length] for start in range(len(marked) - length + 1))]
