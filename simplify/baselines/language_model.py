"""A trigram model of simplified text, with Witten-Bell smoothing.

A corpus of a few thousand lines holds too few trigrams to judge grammar, so rare words stand
for their word class. nltk's models cannot be saved without pickle, and are too slow to decode with.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import log

from corpus_text.forms import forms
from corpus_text.words import STOP_WORDS
from simplify.baselines.tokens import Token
from simplify.baselines.word_alignment import Aligned, by_original

EDGE = "<s>"
ORDER = 3
_LEAST_ORIGINALS = 5  # For a word to stand for itself


@lru_cache(maxsize=2**16)
def word_class(word: str, is_fixed: bool = False) -> str:
    """Return a content word's possible tags, as in "<NN/VB>". Other tokens are their own class."""
    if word in STOP_WORDS or not word[0].isalnum():
        return word
    if word[0].isdigit():
        return "<NUMBER>"
    tags = "/".join(sorted({form.tag for form in forms(word)}))
    return "<NAME>" if is_fixed else f"<{tags or 'WORD'}>"


def count_ngrams(pairs: Sequence[Aligned]) -> dict[str, int]:
    """Count each n-gram once for each original, since its rewrites repeat each other."""
    groups = [[pair.target for pair in group] for group in by_original(pairs)]
    spread = Counter(
        word
        for group in groups
        for word in {t.text for line in group for t in line if not t.is_fixed}
    )
    common = {word for word, originals in spread.items() if originals >= _LEAST_ORIGINALS}
    counts: Counter[str] = Counter()
    for group in groups:
        ngrams: set[str] = set()
        for line in group:
            symbols = [EDGE, *(_symbol(t.text, t.is_fixed, t.text in common) for t in line), EDGE]
            for size in range(1, ORDER + 1):
                ngrams.update(map(" ".join, zip(*(symbols[i:] for i in range(size)), strict=False)))
        counts.update(ngrams)
    return dict(counts)


def _symbol(word: str, is_fixed: bool, is_common: bool) -> str:
    return word if is_common and not is_fixed else word_class(word, is_fixed)


class LanguageModel:
    def __init__(self, counts: dict[str, int]) -> None:
        self.counts = counts
        self.totals: dict[str, int] = defaultdict(int)
        self.kinds: dict[str, int] = defaultdict(int)
        for ngram, count in counts.items():
            history = ngram.rpartition(" ")[0]
            self.totals[history] += count
            self.kinds[history] += 1

    def symbol(self, word: str, is_fixed: bool = False) -> str:
        return _symbol(word, is_fixed, word in self.counts)

    def symbols(self, tokens: Iterable[Token]) -> list[str]:
        return [self.symbol(token.text, token.is_fixed) for token in tokens]

    def fit(self, history: Sequence[str], symbols: Iterable[str]) -> float:
        """Return how much likelier the symbols are here than anywhere, as a logarithm.

        Unlike a plain probability, this favours neither short outputs nor empty words.
        """
        total = 0.0
        recent = list(history[1 - ORDER :])
        for symbol in symbols:
            alone = likelihood = (self.counts.get(symbol, 0) + 1) / (self.totals[""] + 1)
            for start in reversed(range(len(recent))):
                context = " ".join(recent[start:])
                if kinds := self.kinds.get(context):
                    count = self.counts.get(f"{context} {symbol}", 0)
                    likelihood = (count + kinds * likelihood) / (self.totals[context] + kinds)
            total += log(likelihood / alone)
            recent = [*recent, symbol][1 - ORDER :]
        return total

    def gain(self, symbols: Sequence[str], start: int, end: int, wording: str) -> float:
        """Return how much better a line fits together with a span reworded."""
        history = [EDGE, *symbols[max(0, start - ORDER) : start]]
        after = [*symbols[end : end + ORDER], EDGE][: ORDER - 1]
        new = [self.symbol(word) for word in wording.split()]
        return self.fit(history, [*new, *after]) - self.fit(history, [*symbols[start:end], *after])
