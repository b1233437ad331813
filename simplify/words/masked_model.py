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


def whole_word_tokens(tokenizer: Any) -> dict[str, int]:
    """Return the words in lower case that are one token, each with the token's id."""
    tokens = sorted(tokenizer.get_vocab().items())
    return {token[1:]: number for token, number in tokens if _WHOLE_WORD_TOKEN.fullmatch(token)}


@cache
def _lexicon() -> tuple[list[str], dict[str, int], list[int]]:
    """Return the model's words, each word's column, and the token id of each column."""
    tokens = whole_word_tokens(_model().tokenizer)
    return list(tokens), {word: i for i, word in enumerate(tokens)}, list(tokens.values())


@lru_cache(maxsize=128)
def _predict(before: str, word: str, after: str) -> Predictions:
    mask = _model().tokenizer.mask_token
    if not before.strip():
        before = "and "  # At the very start the model would offer only words with capitals.
    openings = [before]
    if span := article_before(before, len(before)):  # "An" would rule out half of the words.
        openings = [before[: span[0] + 1] + n + before[span[1] :] for n in ("", "n")]
    paired = [_fill_mask(before + word + after, opening + mask + after) for opening in openings]
    gloss = _fill_mask(f"{before}{word} (or {mask}){after}")
    words, columns, _ = _lexicon()
    return Predictions(words, columns, np.array([np.max(paired, axis=0), gloss]))


def _fill_mask(*texts: str) -> np.ndarray:
    """Return each lexicon word's log probability at the mask."""
    tokenizer, model = _model()
    inputs = tokenizer(*texts, return_tensors="pt", truncation=True, max_length=_MAX_TOKENS)
    position = (inputs["input_ids"][0] == tokenizer.mask_token_id).int().argmax()
    # The output layer is wide, so it runs on the one position that matters.
    state = model.base_model(**inputs).last_hidden_state[0, position]
    *_, token_ids = _lexicon()
    return model.lm_head(state).log_softmax(-1).numpy()[token_ids]
