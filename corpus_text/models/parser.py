"""The optional spaCy pipeline."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from corpus_text.models.store import models_are_on

PARSER = "en_core_web_sm"


def parser_name() -> str:
    """Return the spaCy pipeline to use: a package name or a folder."""
    return os.environ.get("CORPUS_PARSER") or PARSER


def has_parser() -> bool:
    name = parser_name()
    if not (models_are_on() and find_spec("spacy")):
        return False
    return Path(name).is_dir() or (name.isidentifier() and find_spec(name) is not None)


def parser() -> Any | None:
    """Return the spaCy pipeline, or None if it is not installed."""
    return _load_parser(parser_name()) if has_parser() else None


@cache
def _load_parser(name: str) -> Any:
    import spacy

    return spacy.load(name)
