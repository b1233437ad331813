"""Trained simplifiers on disk: compressed JSON, which runs no code when it is loaded."""

import gzip
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import orjson

from corpus_text.errors import InputError
from corpus_text.limits import MEGABYTE
from corpus_text.scratch import scratch_folder
from simplify.systems.examples import Example
from simplify.systems.folders import SUFFIX, model_path
from simplify.systems.learned import Learned, Rule

Built = TypeVar("Built")

FORMAT = 1
MAX_BYTES = 300 * MEGABYTE  # Unpacked


def save_model(learned: Learned, folder: Path, system: str) -> Path:
    """Replace the file in one step, so that a reader never meets half of it."""
    stored = {"format": FORMAT, "system": system, **learned._asdict()}
    packed = gzip.compress(orjson.dumps(stored, list, orjson.OPT_SORT_KEYS), 6, mtime=0)
    make_folder(folder)
    try:
        with scratch_folder(folder) as scratch:
            (scratch / "part").write_bytes(packed)
            return (scratch / "part").replace(model_path(folder, system))
    except OSError as error:
        raise _unwritable(folder, error) from None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from None


def _unwritable(folder: Path, error: OSError) -> InputError:
    return InputError(f"{folder} cannot be written: {error.strerror}. Choose another folder.")


def load_model(path: Path) -> Learned:
    return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=6)
def _load(path: Path, modified: int) -> Learned:
    try:
        with gzip.open(path) as file:
            stored = orjson.loads(file.read(MAX_BYTES))
        if stored["format"] != FORMAT or stored["system"] + SUFFIX != path.name:
            raise damaged(path)
        rules = [Rule(*row) for row in stored["rules"]]
        return Learned(
            [rule._replace(evidence=[Example(*row) for row in rule.evidence]) for rule in rules],
            stored["parameters"],
        )
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError):
        raise damaged(path) from None


def built(path: Path, builder: Callable[[Learned], Built]) -> Built:
    """Return what `builder` makes of a model. It is made again only if the file changes."""
    return _build(path, path.stat().st_mtime_ns, builder)


@lru_cache(maxsize=7)
def _build(path: Path, modified: int, builder: Callable[[Learned], Any]) -> Any:
    try:
        return builder(load_model(path))
    except (KeyError, TypeError, AttributeError):
        raise damaged(path) from None


def damaged(path: Path) -> InputError:
    system = path.name.removesuffix(SUFFIX)
    return InputError(
        f"{path} is damaged, or is not a model that this version can read. "
        f"Run `corpus train_simplifier {system}` again."
    )
