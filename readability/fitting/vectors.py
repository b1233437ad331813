"""Small vectors that place related words together, so that one word's weight informs the rest.

Only fitting reads them. They ship so that fitting needs no download. To remake them, install the
optional models and run `python -m readability.fitting.vectors`.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from corpus_text import optional_models
from readability.fitting.words import common_words
from readability.lexicon import SHIPPED

SOURCE = "google-bert/bert-base-uncased"
VECTORS_FILE = SHIPPED / "word_vectors.npz"
WORDS, DIMENSIONS = 20_000, 64
STEP = 0.025  # Rounding this coarsely lets the file compress.


def word_vectors(words: Sequence[str]) -> sparse.csr_matrix:
    """Return a row for each word. It is empty if the word has no vector."""
    with np.load(VECTORS_FILE, allow_pickle=False) as saved:
        index = {word: row for row, word in enumerate(saved["words"].tobytes().decode().split())}
        vectors = sparse.csr_matrix(np.vstack([saved["vectors"] * STEP, np.zeros(DIMENSIONS)]))
    return vectors[[index.get(word, len(index)) for word in words]]


def make_vectors() -> None:
    """Reduce BERT's input embeddings, averaged over each word's pieces, to their main axes."""
    bert = optional_models.transformer(SOURCE, "AutoModel")
    if bert is None:
        raise SystemExit(f"This needs the optional models, with {SOURCE} downloaded.")
    words = common_words(WORDS)
    table = bert.model.get_input_embeddings().weight.numpy()
    pieces = bert.tokenizer(words, add_special_tokens=False)["input_ids"]
    full = np.array([table[ids].mean(axis=0) for ids in pieces])
    reduced = PCA(DIMENSIONS, random_state=0).fit_transform(normalize(full - full.mean(axis=0)))
    np.savez_compressed(
        VECTORS_FILE,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        vectors=np.rint(reduced / STEP).astype(np.int8),
    )


if __name__ == "__main__":
    make_vectors()
