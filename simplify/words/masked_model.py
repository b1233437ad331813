"""Asks a masked language model what could stand in a word's place.

Masking alone gives any word that fits the slot. So the model sees the word too, in two prompts:

- paired: the sentence, then the sentence again with the word masked.
- gloss: the sentence with "(or <mask>)" after the word.
"""

import re
from collections.abc import Sequence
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
_BATCH_PROMPTS = 64  # Each has a score for all 50,000 tokens.
_TOKENISED_SPACE = re.compile(r" (?=[,.;:!?)]|'s\b)|(?<=\() ")
_WHOLE_WORD_TOKEN = re.compile("Ġ[a-z]+")  # Byte-level BPE writes a leading space as Ġ.

_Question = tuple[str, int]  # A prompt, and a token that may stand at its first mask.


class Slot(NamedTuple):
    before: str
    text: str
    after: str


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
    return _predict(*slot_at(sentence, start, end))


def slot_at(sentence: str, start: int, end: int) -> Slot:
    before = sentence[max(0, start - _CONTEXT_CHARACTERS) : start].split(" ")
    after = sentence[end : end + _CONTEXT_CHARACTERS].split(" ")
    word = sentence[start:end]
    return Slot(
        _as_prose(" ".join(before[-_CONTEXT_WORDS - 1 :]), word),
        word.lower() if word.isupper() else word,
        _as_prose(" ".join(after[: _CONTEXT_WORDS + 1]), word),
    )


def fits(slots: Sequence[Slot]) -> list[float]:
    """Return the log probability of each slot's words, given only what stands around them."""
    return _totals([_about_words(slot) for slot in slots])


def fits_with_next(slots: Sequence[Slot], original: Slot) -> list[tuple[float, float]]:
    """Return each fit, and how much likelier the next token is than after the original words.

    A lost preposition shows in the second.
    """
    asked = [ask(slot) for slot in slots for ask in (_about_words, _about_next_token)]
    *totals, before = _totals([*asked, _about_next_token(original)])
    return [(fit, after - before) for fit, after in zip(totals[::2], totals[1::2], strict=True)]


def _about_words(slot: Slot) -> list[_Question]:
    """The tokens are uncovered from left to right."""
    (before, text, after), tokenizer = slot, encoder(MASKED).tokenizer
    opening = before.rstrip()
    ids = tokenizer.encode(before[len(opening) :] + text, add_special_tokens=False).ids
    return [
        (opening + tokenizer.decode(ids[:done]) + _MASK * (len(ids) - done) + after, token)
        for done, token in enumerate(ids)
    ]


def _about_next_token(slot: Slot) -> list[_Question]:
    tokens = encoder(MASKED).tokenizer.encode(slot.after, add_special_tokens=False)
    if not tokens.ids:
        return []
    return [(slot.before + slot.text + _MASK + slot.after[tokens.offsets[0][1] :], tokens.ids[0])]


def _totals(groups: Sequence[list[_Question]]) -> list[float]:
    """Add up the log probabilities in each group. Questions with one prompt share one run."""
    asked = {question for group in groups for question in group}
    prompts = list(dict.fromkeys(prompt for group in groups for prompt, _ in group))
    scores: dict[_Question, float] = {}
    for start in range(0, len(prompts), _BATCH_PROMPTS):
        batch = prompts[start : start + _BATCH_PROMPTS]
        rows = dict(zip(batch, _token_scores(batch), strict=True))
        scores |= {(p, token): float(rows[p][token]) for p, token in asked if p in rows}
    return [sum(map(scores.__getitem__, group)) for group in groups]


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
    word = word.lower()
    if not before.strip():
        before = "and "  # At the very start the model would offer only words with capitals.
    openings = [before]
    if span := article_before(before, len(before)):  # "An" would rule out half of the words.
        openings = [before[: span[0] + 1] + n + before[span[1] :] for n in ("", "n")]
    prompts: list[Text] = [(before + word + after, opening + _MASK + after) for opening in openings]
    prompts.append(f"{before}{word} (or {_MASK}){after}")
    *paired, gloss = _token_scores(prompts)[:, _lexicon().token_ids]
    columns = _lexicon().columns
    return Predictions(list(columns), columns, np.array([np.max(paired, axis=0), gloss]))


def _at_mask(tokens: Encoding, states: np.ndarray) -> np.ndarray:
    return states[next((at for at, token in enumerate(tokens.tokens) if _MASK in token), 0)].copy()


def _token_scores(prompts: Sequence[Text]) -> np.ndarray:
    """Return every token's log probability at each prompt's first mask."""
    from scipy.special import erf, log_softmax  # Slow to import, and only this model needs them.

    model = encoder(MASKED)
    dense = model.linear("lm_head.dense", np.array(model.run(prompts, _at_mask)))
    gelu = dense * (1 + erf(dense / 2**0.5)) / 2
    normal = (gelu - gelu.mean(axis=1, keepdims=True)) / gelu.std(axis=1, keepdims=True)
    final = normal * model.head["lm_head.layer_norm.weight"] + model.head["lm_head.layer_norm.bias"]
    logits = (_lexicon().embeddings @ final.T).T + model.head["lm_head.bias"]
    return log_softmax(logits, axis=1)
