"""Asks a masked language model what could stand in a word's place.

Masking alone gives any word that fits the slot. So the model sees the word too, in two prompts:

- paired: the sentence, then the sentence again with the word masked.
- gloss: the sentence with "(or <mask>)" after the word.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from tokenizers import Encoding, Tokenizer

from corpus_text.models.encoder import Text, encoder
from corpus_text.models.store import MASKED, has_model
from simplify.words.edits import article_before

EMBEDDINGS = "embeddings.word_embeddings.weight"
PROMPTS = ("paired", "gloss")
_CONTEXT_WORDS = 12  # On each side
_CONTEXT_CHARACTERS = 150
_MASK = "<mask>"
_WORDS_PER_RANKING = 30
_TOKENISED_SPACE = re.compile(r" (?=[,.;:!?)]|'s\b)|(?<=\() ")
_WHOLE_WORD_TOKEN = re.compile("Ġ[a-z]+")  # Byte-level BPE writes a leading space as Ġ.


@dataclass(frozen=True)
class Predictions:
    words: list[str]
    columns: dict[str, int]
    log_probabilities: np.ndarray  # A row for each prompt, and a column for each word

    def best_words(self) -> list[str]:
        rankings = [*self.log_probabilities, self.log_probabilities.sum(axis=0)]
        best = np.concatenate([np.argsort(-scores)[:_WORDS_PER_RANKING] for scores in rankings])
        return [self.words[column] for column in dict.fromkeys(best.tolist())]

    def features(self, text: str) -> dict[str, float]:
        """Judge a candidate by its first word."""
        column = self.columns.get(text.partition(" ")[0])
        if column is None:
            return {"unknown_to_model": 1}
        return dict(zip(PROMPTS, self.log_probabilities[:, column].tolist(), strict=True))


def has_masked_model() -> bool:
    return has_model(MASKED)


def predict(sentence: str, start: int, end: int) -> Predictions | None:
    """Return the model's view of a span, or None if the model is not installed."""
    if not has_masked_model():
        return None
    before = sentence[max(0, start - _CONTEXT_CHARACTERS) : start].split(" ")
    after = sentence[end : end + _CONTEXT_CHARACTERS].split(" ")
    word = sentence[start:end]
    return _predict(
        _as_prose(" ".join(before[-_CONTEXT_WORDS - 1 :]), word),
        word.lower(),
        _as_prose(" ".join(after[: _CONTEXT_WORDS + 1]), word),
    )


def _as_prose(context: str, word: str) -> str:
    # Angle brackets could spell the model's own "<mask>".
    context = _TOKENISED_SPACE.sub("", context).replace("<", "(").replace(">", ")")
    return context.lower() if word.isupper() else context


def whole_word_tokens(tokenizer: Tokenizer) -> dict[str, int]:
    """Return the words in lower case that are one token, each with the token's id."""
    tokens = sorted(tokenizer.get_vocab().items())
    return {token[1:]: number for token, number in tokens if _WHOLE_WORD_TOKEN.fullmatch(token)}


class _Lexicon(NamedTuple):
    columns: dict[str, int]  # Of each word, in order.
    token_ids: list[int]  # Of each column.
    embeddings: np.ndarray  # Of every token. As float32, which multiplies many times faster.


@cache
def _lexicon() -> _Lexicon:
    model = encoder(MASKED)
    tokens = whole_word_tokens(model.tokenizer)
    embeddings = model.head[EMBEDDINGS].astype(np.float32)
    return _Lexicon({word: i for i, word in enumerate(tokens)}, list(tokens.values()), embeddings)


@lru_cache(maxsize=128)
def _predict(before: str, word: str, after: str) -> Predictions:
    if not before.strip():
        before = "and "  # At the very start the model would offer only words with capitals.
    openings = [before]
    if span := article_before(before, len(before)):  # "An" would rule out half of the words.
        openings = [before[: span[0] + 1] + n + before[span[1] :] for n in ("", "n")]
    prompts: list[Text] = [(before + word + after, opening + _MASK + after) for opening in openings]
    prompts.append(f"{before}{word} (or {_MASK}){after}")
    *paired, gloss = _word_scores(np.array(encoder(MASKED).run(prompts, _at_mask)))
    columns = _lexicon().columns
    return Predictions(list(columns), columns, np.array([np.max(paired, axis=0), gloss]))


def _at_mask(tokens: Encoding, states: np.ndarray) -> np.ndarray:
    return states[next((at for at, token in enumerate(tokens.tokens) if _MASK in token), 0)].copy()


def _word_scores(states: np.ndarray) -> np.ndarray:
    """Apply RoBERTa's output layers, and return each lexicon word's log probability."""
    from scipy.special import erf, log_softmax  # Slow to import, and only this model needs them.

    model = encoder(MASKED)
    dense = model.linear("lm_head.dense", states)
    gelu = dense * (1 + erf(dense / 2**0.5)) / 2
    normal = (gelu - gelu.mean(axis=1, keepdims=True)) / gelu.std(axis=1, keepdims=True)
    final = normal * model.head["lm_head.layer_norm.weight"] + model.head["lm_head.layer_norm.bias"]
    lexicon = _lexicon()
    logits = (lexicon.embeddings @ final.T).T + model.head["lm_head.bias"]
    return log_softmax(logits, axis=1)[:, lexicon.token_ids]
