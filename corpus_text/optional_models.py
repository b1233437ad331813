"""Loads the optional models. Only `corpus fetch_models` downloads anything.

`CORPUS_MODELS=off` makes every loader answer as if nothing were installed.
"""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

PARSER = "en_core_web_sm"


class Transformer(NamedTuple):
    tokenizer: Any
    model: Any


def _available(*packages: str) -> bool:
    return os.environ.get("CORPUS_MODELS") != "off" and all(map(find_spec, packages))


def parser_name() -> str:
    """Return the spaCy pipeline to use: a package name or a folder."""
    return os.environ.get("CORPUS_PARSER") or PARSER


def has_parser() -> bool:
    name = parser_name()
    return _available("spacy") and (
        Path(name).is_dir() or (name.isidentifier() and find_spec(name) is not None)
    )


def parser() -> Any | None:
    """Return the spaCy pipeline, or None if it is not installed."""
    return _load_parser(parser_name()) if has_parser() else None


@cache
def _load_parser(name: str) -> Any:
    import spacy

    return spacy.load(name)


def has_transformer(name: str) -> bool:
    if not _available("torch", "transformers"):
        return False
    from huggingface_hub import try_to_load_from_cache

    return isinstance(try_to_load_from_cache(name, "model.safetensors"), str)


def transformer(name: str, auto_class: str) -> Transformer | None:
    """Return a fetched Hugging Face model, loaded by a class such as "AutoModelForMaskedLM"."""
    return _load_transformer(name, auto_class) if has_transformer(name) else None


@cache
def _load_transformer(name: str, auto_class: str) -> Transformer:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, local_files_only=True)
    model = getattr(transformers, auto_class).from_pretrained(
        name, local_files_only=True, use_safetensors=True
    )
    return Transformer(tokenizer, model.eval().requires_grad_(False))


def fetch_transformer(name: str) -> None:
    from huggingface_hub import snapshot_download

    snapshot_download(
        name,
        allow_patterns=["*.json", "*.txt", "*.model", "model.safetensors"],
        ignore_patterns=["*/*"],
    )
