"""The models that the project uses, and the folder in which they are kept ready to run."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from corpus_text.errors import ModelUnavailable

FILES = ["config.json", "tokenizer.json", "model.safetensors"]


class Model(NamedTuple):
    """A BERT, RoBERTa or DistilBERT on the Hugging Face hub, pinned to one commit."""

    name: str
    revision: str

    @property
    def folder(self) -> Path:
        return models_folder() / f"{self.name.replace('/', '--')}-{self.revision[:8]}"


# The default install judges meaning with the first, and fits words with MASKED.
ENTAILMENT = Model("cross-encoder/nli-MiniLM2-L6-H768", "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d")
SIMILARITY = Model(
    "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
)
MASKED = Model("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b")
BERT = Model("google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594")


def models_are_on() -> bool:
    return os.environ.get("CORPUS_MODELS") != "off"


def models_folder() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache") / "everyday-corpus"
    return Path(os.environ.get("CORPUS_MODELS_DIR") or cache).expanduser()


def has_model(model: Model) -> bool:
    # Unlike Path's, this test does not raise in a folder that we may not read.
    return models_are_on() and os.path.isdir(model.folder)  # noqa: PTH112


def problem() -> str:
    """Say why meaning cannot be judged just now, or return "" if it can."""
    return why_missing(ENTAILMENT) if models_are_on() and not has_model(ENTAILMENT) else ""


def why_missing(model: Model) -> str:
    cause = ""
    with suppress(OSError):
        cause = model.folder.with_suffix(".error").read_text(encoding="utf-8")
    return _advice(model, cause)


def fetch_meaning_models() -> None:
    """Have the meaning model ready, unless models are off."""
    if models_are_on():
        fetch(ENTAILMENT)


def fetch_default_models() -> None:
    """Have the models that suggest and simplify ready too."""
    fetch_meaning_models()
    if models_are_on():
        fetch(MASKED)


@contextmanager
def rules_alone() -> Iterator[None]:
    """Turn models off for a while, as a command's `--quick` does. It affects every thread."""
    before = os.environ.get("CORPUS_MODELS", "")
    os.environ["CORPUS_MODELS"] = "off"
    try:
        yield
    finally:
        os.environ["CORPUS_MODELS"] = before


def fetch(model: Model) -> None:
    """Download and convert a model, unless it is here. Processes that start together take turns."""
    if has_model(model):
        return
    note = model.folder.with_suffix(".error")  # Other processes read the cause from here.
    try:
        with FileLock(model.folder.with_suffix(".lock")):
            if not model.folder.is_dir():
                _install(model)
            note.unlink(missing_ok=True)
    except Exception as error:  # The hub's client lets network, HTTP and disk errors through.
        reason = str(error).strip().partition("\n")[0][:200].rstrip(".") or type(error).__name__
        cause = f" The last try to fetch it failed: {reason}."
        with suppress(OSError):
            note.write_text(cause, encoding="utf-8")
        raise ModelUnavailable(_advice(model, cause)) from error


def download(model: Model) -> Path:
    """Return a folder with the model's published files. The hub's client shows the progress."""
    from huggingface_hub import hf_hub_download  # Slow to import, and seldom needed.

    paths = [hf_hub_download(model.name, name, revision=model.revision) for name in FILES]
    return Path(paths[0]).parent


def _install(model: Model) -> None:
    print(f"Fetching the model {model.name}. This happens once.", file=sys.stderr)
    source, partial = download(model), model.folder.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    # Converting takes several times the memory of running, so it gets a process of its own.
    script = Path(__file__).with_name("conversion.py")
    done = subprocess.run(
        [sys.executable, "-P", script, source, partial], capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise OSError(done.stderr.strip().rpartition("\n")[2] or "The conversion was killed")
    partial.rename(model.folder)  # Only a whole model ever has this name.


def _advice(model: Model, cause: str) -> str:
    return (
        f"The model {model.name} is not installed.{cause} Run `corpus fetch_models` with access to "
        "huggingface.co, or set CORPUS_MODELS_DIR to a folder that it has filled. "
        "CORPUS_MODELS=off chooses the rules alone, which miss more."
    )
