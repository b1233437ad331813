"""Small vectors that place related words together, so that one word's weight informs the rest.

Only fitting reads them. They ship so that fitting needs no download. To remake them, run
`python -m readability.fitting.vectors`.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from corpus_text.models.encoder import encoder
from corpus_text.models.store import BERT, fetch
from readability.fitting.words import common_words
from readability.lexicon import SHIPPED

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
    fetch(BERT)
    bert, words = encoder(BERT), common_words(WORDS)
    table = bert.head["embeddings.word_embeddings.weight"].astype(np.float32)
    pieces = bert.tokenizer.encode_batch(words, add_special_tokens=False)
    full = np.array([table[tokens.ids].mean(axis=0) for tokens in pieces])
    reduced = PCA(DIMENSIONS, random_state=0).fit_transform(normalize(full - full.mean(axis=0)))
    np.savez_compressed(
        VECTORS_FILE,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        vectors=np.rint(reduced / STEP).astype(np.int8),
    )


if __name__ == "__main__":
    make_vectors()
