"""Runs a fetched model on CTranslate2."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Encoding, Tokenizer

from corpus_text.errors import ModelUnavailable
from corpus_text.models.store import Model, has_model, why_missing

MAX_TOKENS = 512
MAX_CHARACTERS = 8 * MAX_TOKENS
BATCH_TOKENS = 384  # Larger batches are no faster on a CPU, and take more memory.
MAX_THREADS = 4

Text = str | tuple[str, str]
T = TypeVar("T")


class Encoder:
    """`head` has the published tensors that follow the last layer, by their published names.

    Unless the model is a classifier, it also has `embeddings.word_embeddings.weight`, as float16.
    """

    def __init__(self, folder: Path) -> None:
        import ctranslate2  # Processes that run no model are spared its memory.

        self.threads = _threads()
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        self.head = load_file(folder / "head.safetensors")
        self._model = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=self.threads, intra_threads=1
        )

    def run(self, texts: Sequence[Text], read: Callable[[Encoding, np.ndarray], T]) -> list[T]:
        """Return what `read` makes of each text's tokens and their states in the last layer.

        A text may be a pair. The states are a view of a whole batch, so copy what you keep.
        """
        tokens = {text: self._encode(text) for text in dict.fromkeys(texts)}

        def run_batch(batch: list[Text]) -> list[tuple[Text, T]]:
            output = self._model.forward_batch(
                [tokens[text].ids for text in batch],
                token_type_ids=[tokens[text].type_ids for text in batch],
            )
            return [
                (text, read(tokens[text], states[: len(tokens[text])]))
                for text, states in zip(batch, np.array(output.last_hidden_state), strict=True)
            ]

        with ThreadPoolExecutor(self.threads) as pool:
            results = dict(row for rows in pool.map(run_batch, _batches(tokens)) for row in rows)
        return [results[text] for text in texts]

    def reads_whole(self, text: Text) -> bool:
        return len(self._encode(text)) < MAX_TOKENS

    def linear(self, name: str, inputs: np.ndarray) -> np.ndarray:
        """Apply one of the head's linear layers."""
        return inputs @ self.head[f"{name}.weight"].T + self.head[f"{name}.bias"]

    def _encode(self, text: Text) -> Encoding:
        # The tokenizer also builds every pairing of the pieces that it cuts off a pair.
        if isinstance(text, str):
            return self.tokenizer.encode(text[:MAX_CHARACTERS])
        return self.tokenizer.encode(text[0][:MAX_CHARACTERS], text[1][:MAX_CHARACTERS])


def encoder(model: Model) -> Encoder:
    """Load a model once in each process. Raise ModelUnavailable if it is not here."""
    if not has_model(model):
        raise ModelUnavailable(why_missing(model))
    try:
        return _load(model.folder, os.getpid())
    except Exception as error:  # The tokenizers library raises no narrower kind.
        raise ModelUnavailable(
            f"The model {model.name} cannot be loaded: {error}. "
            f"Delete the folder {model.folder.name} and run `corpus fetch_models`."
        ) from error


@cache
def _load(folder: Path, process: int) -> Encoder:
    """A forked process lacks its parent's threads, so it loads a copy of its own."""
    return Encoder(folder)


def leave_a_core_free() -> None:
    """Call it before any model loads. However low its priority, one on every core slows pages."""
    os.environ["OMP_NUM_THREADS"] = str(_threads(free_cores=1))


def _threads(free_cores: int = 0) -> int:
    asked = os.environ.get("OMP_NUM_THREADS", "")
    usual = min((os.cpu_count() or 1) - free_cores, MAX_THREADS)
    return max(int(asked) if asked.isdecimal() else usual, 1)


def _batches(tokens: dict[Text, Any]) -> Iterator[list[Text]]:
    """Texts of like length go together, so that little time is spent on padding."""
    batch: list[Text] = []
    for text in sorted(tokens, key=lambda text: len(tokens[text])):
        if batch and (len(batch) + 1) * len(tokens[text]) > BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(text)
    if batch:
        yield batch
