"""Builds the shipped word vectors by compressing what two pretrained models know."""

from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm
from wordfreq import top_n_list

from corpus_text import optional_models
from corpus_text.errors import InputError
from corpus_text.words import STOP_WORDS
from simplify.words.masked_model import MASKED_MODEL, whole_word_tokens
from simplify.words.neighbours import known_forms
from simplify.words.vectors import MEANING, USAGE, unit

MEANING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_FREQUENT_FORMS = 60_000
_DIMENSIONS = {USAGE: 160, MEANING: 96}
_STEPS_PER_DEVIATION = 2.5  # Coarse integers compress to under four bits each.
_BATCH = 256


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


def _load(name: str, auto_class: str) -> optional_models.Transformer:
    if loaded := optional_models.transformer(name, auto_class):
        return loaded
    raise InputError(
        f"Building the vectors needs the model {name}. Run `make install-models`, "
        f"then `hf download {name}`."
    )


def _input_embeddings(words: list[str]) -> dict[str, np.ndarray]:
    tokenizer, model = _load(MASKED_MODEL, "AutoModelForMaskedLM")
    embeddings = model.get_input_embeddings().weight.numpy()
    tokens = whole_word_tokens(tokenizer)
    return {word: embeddings[tokens[word]] for word in words if word in tokens}


def _encodings(words: list[str]) -> dict[str, np.ndarray]:
    tokenizer, model = _load(MEANING_MODEL, "AutoModel")
    ordered = sorted(words, key=lambda word: len(tokenizer.tokenize(word)))  # Little padding
    found: dict[str, np.ndarray] = {}
    for start in tqdm(range(0, len(ordered), _BATCH), unit="batch", disable=None):
        batch = ordered[start : start + _BATCH]
        inputs = tokenizer(batch, padding=True, return_tensors="pt")
        states = model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]
        found.update(zip(batch, unit(states.sum(dim=1).numpy()), strict=True))
    return found


def _compress(vectors: np.ndarray, dimensions: int) -> np.ndarray:
    """Keep the principal components, as small integers."""
    centred = unit(vectors - vectors.mean(axis=0))
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :dimensions]
    reduced = unit(centred @ axes)
    return np.round(reduced / reduced.std() * _STEPS_PER_DEVIATION).astype(np.int8)
