"""Builds the shipped word vectors by compressing what two pretrained models know."""

from pathlib import Path
from typing import Any

import numpy as np
from wordfreq import top_n_list

from corpus_text.models.encoder import encoder
from corpus_text.models.store import MASKED, SIMILARITY, fetch
from corpus_text.words import STOP_WORDS
from simplify.words.masked_model import EMBEDDINGS, whole_word_tokens
from simplify.words.neighbours import known_forms
from simplify.words.vectors import MEANING, USAGE, unit

_FREQUENT_FORMS = 60_000
_DIMENSIONS = {USAGE: 160, MEANING: 96}
_STEPS_PER_DEVIATION = 2.5  # Coarse integers compress to under four bits each.


def write_vectors(path: Path) -> None:
    words = [
        word
        for word in top_n_list("en", _FREQUENT_FORMS)
        if word.isascii() and word.isalpha() and (word in STOP_WORDS or known_forms(word))
    ]
    arrays: dict[str, Any] = {}
    for name, found in {USAGE: _input_embeddings(words), MEANING: _encodings(words)}.items():
        known = [word for word in words if word in found]
        arrays[f"{name}_words"] = np.frombuffer(" ".join(known).encode(), np.uint8)
        arrays[name] = _compress(np.array([found[word] for word in known]), _DIMENSIONS[name])
    np.savez_compressed(path, **arrays)


def _input_embeddings(words: list[str]) -> dict[str, np.ndarray]:
    fetch(MASKED)
    model = encoder(MASKED)
    embeddings, tokens = (
        model.head[EMBEDDINGS].astype(np.float32),
        whole_word_tokens(model.tokenizer),
    )
    return {word: embeddings[tokens[word]] for word in words if word in tokens}


def _encodings(words: list[str]) -> dict[str, np.ndarray]:
    fetch(SIMILARITY)
    sums = encoder(SIMILARITY).run(words, lambda _, states: states.sum(axis=0))
    return dict(zip(words, unit(np.array(sums)), strict=True))


def _compress(vectors: np.ndarray, dimensions: int) -> np.ndarray:
    """Keep the principal components, as small integers."""
    centred = unit(vectors - vectors.mean(axis=0))
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :dimensions]
    reduced = unit(centred @ axes)
    return np.round(reduced / reduced.std() * _STEPS_PER_DEVIATION).astype(np.int8)
