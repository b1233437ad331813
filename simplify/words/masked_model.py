"""Asks a masked language model what could stand in a word's place.

Masking alone gives any word that fits the slot. So the model sees the word too, in two prompts:

- paired: the sentence, then the sentence again with the word masked.
- gloss: the sentence with "(or <mask>)" after the word.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np

from corpus_text import optional_models
from simplify.words.edits import article_before

MASKED_MODEL = "FacebookAI/roberta-base"
PROMPTS = ("paired", "gloss")
_CONTEXT_WORDS = 12  # On each side
_CONTEXT_CHARACTERS = 150
_MAX_TOKENS = 500
_WORDS_PER_RANKING = 30
_SIMILARITY_WEIGHT = 20  # Brings a cosine to the scale of a log probability.
_TOKENISED_SPACE = re.compile(r" (?=[,.;:!?)]|'s\b)|(?<=\() ")
_WHOLE_WORD_TOKEN = re.compile("Ġ[a-z]+")  # Byte-level BPE writes a leading space as Ġ.


@dataclass(frozen=True)
class _Lexicon:
    """The whole words in lower case among the model's tokens."""

    words: list[str]
    rows: dict[str, int]
    token_ids: list[int]
    vectors: np.ndarray  # Centred, and of unit length
    centre: np.ndarray


@dataclass(frozen=True)
class Predictions:
    lexicon: _Lexicon
    log_probabilities: np.ndarray  # A row for each prompt, and a column for each word
    similarities: np.ndarray  # Of each word's input embedding to the target's

    def best_words(self) -> list[str]:
        blend = self.log_probabilities.mean(axis=0) + _SIMILARITY_WEIGHT * self.similarities
        rankings = [*self.log_probabilities, blend]
        rows = np.concatenate([np.argsort(-scores)[:_WORDS_PER_RANKING] for scores in rankings])
        return [self.lexicon.words[row] for row in dict.fromkeys(rows.tolist())]

    def features(self, text: str) -> dict[str, float]:
        """Judge a candidate by its first word."""
        row = self.lexicon.rows.get(text.partition(" ")[0])
        if row is None:
            return {"unknown_to_model": 1}
        features = dict(zip(PROMPTS, self.log_probabilities[:, row].tolist(), strict=True))
        return features | {"similarity": float(self.similarities[row])}


def has_masked_model() -> bool:
    return optional_models.has_transformer(MASKED_MODEL)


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


def _model() -> Any:
    return optional_models.transformer(MASKED_MODEL, "AutoModelForMaskedLM")


@cache
def _lexicon() -> _Lexicon:
    tokenizer, model = _model()
    tokens = sorted(tokenizer.get_vocab().items())
    ids = {token[1:]: number for token, number in tokens if _WHOLE_WORD_TOKEN.fullmatch(token)}
    embeddings = model.get_input_embeddings().weight.numpy()
    centre = embeddings.mean(axis=0)
    vectors = _unit(embeddings[list(ids.values())] - centre)
    rows = {word: row for row, word in enumerate(ids)}
    return _Lexicon(list(ids), rows, list(ids.values()), vectors, centre)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


@lru_cache(maxsize=128)
def _predict(before: str, word: str, after: str) -> Predictions:
    tokenizer, model = _model()
    lexicon, mask = _lexicon(), tokenizer.mask_token
    if not before.strip():
        before = "and "  # At the very start the model would offer only words with capitals.
    openings = [before]
    if span := article_before(before, len(before)):  # "An" would rule out half of the words.
        openings = [before[: span[0] + 1] + n + before[span[1] :] for n in ("", "n")]
    paired = [_fill_mask(before + word + after, opening + mask + after) for opening in openings]
    gloss = _fill_mask(f"{before}{word} (or {mask}){after}")

    pieces = tokenizer.encode(f" {word}", add_special_tokens=False)
    embeddings = model.get_input_embeddings().weight.numpy()[pieces]
    vector = _unit(_unit(embeddings - lexicon.centre).mean(axis=0))
    return Predictions(lexicon, np.array([np.max(paired, axis=0), gloss]), lexicon.vectors @ vector)


def _fill_mask(*texts: str) -> np.ndarray:
    """Return each lexicon word's log probability at the mask."""
    tokenizer, model = _model()
    inputs = tokenizer(*texts, return_tensors="pt", truncation=True, max_length=_MAX_TOKENS)
    position = (inputs["input_ids"][0] == tokenizer.mask_token_id).int().argmax()
    # The output layer is a third of the work, so it runs on the one position that matters.
    state = model.base_model(**inputs).last_hidden_state[0, position]
    return model.lm_head(state).log_softmax(-1).numpy()[_lexicon().token_ids]
