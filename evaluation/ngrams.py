"""The n-grams that SARI and BLEU count, from sacreBLEU's 13a tokens."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

ORDERS = (1, 2, 3, 4)

Ngrams = list[tuple[str, ...]]


@lru_cache(maxsize=32)  # SARI and BLEU ask in turn for the same line's texts.
def ngrams_of_text(text: str) -> dict[int, Ngrams]:
    return ngrams_of_tokens([token for word in text.split() for token in _tokenise(word)])


def ngrams_of_tokens(tokens: Sequence[str]) -> dict[int, Ngrams]:
    """Return the n-grams of each order, with repeats."""
    shifted = [tokens[start:] for start in range(max(ORDERS))]
    return {order: list(zip(*shifted[:order], strict=False)) for order in ORDERS}


@lru_cache(maxsize=2**16)
def _tokenise(word: str) -> list[str]:
    """No rule of 13a looks past a space, so a word is tokenised once for all its uses."""
    return [word] if word.isalnum() else _tokeniser()(word).split()


@cache
def _tokeniser() -> Callable[[str], str]:
    # Slow to import, and most web and job processes never score.
    from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

    return Tokenizer13a()
