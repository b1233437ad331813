import os
import subprocess
import sys
from importlib.util import find_spec
from typing import Any

from django.core.management.base import CommandError

from corpus_text import optional_models
from corpus_text.models.store import MASKED
from quality.checks.meaning import ENTAILMENT_MODEL, SIMILARITY_MODEL
from web.commands import CorpusCommand

TRANSFORMERS = {
    MASKED.name: "word suggestions",
    ENTAILMENT_MODEL: "the meaning check",
    SIMILARITY_MODEL: "the meaning score",
}
_INSTALL = "Run `make install-models`, which installs it and then fetches the models."


class Command(CorpusCommand):
    help = "Download the optional models, about 900 MB. Files already here are kept."

    def handle(self, *args: Any, **options: Any) -> None:
        if os.environ.get("CORPUS_MODELS") == "off":
            raise CommandError("CORPUS_MODELS is off, so no model would be used. Unset it first.")
        problems = [
            self._report(optional_models.parser_name(), "sentence suggestions", _fetch_parser()),
            *(self._report(name, use, _fetch(name)) for name, use in TRANSFORMERS.items()),
        ]
        if failed := sum(problems):
            raise CommandError(
                f"{failed} of {len(problems)} models could not be fetched. Everything else works "
                "without them. Follow the advice above, then run `corpus fetch_models` again."
            )

    def _report(self, name: str, use: str, problem: str | None) -> bool:
        if problem:
            self.stderr.write(f"{name}, for {use}, is missing. {problem}")
        else:
            self.stdout.write(f"{name}, for {use}, is ready.")
        return bool(problem)


def _fetch_parser() -> str | None:
    """Return what went wrong, if anything did."""
    if optional_models.has_parser():
        return None
    if not find_spec("spacy"):
        return f"spaCy is not installed. {_INSTALL}"
    # In a process of its own, because spaCy's download exits when it fails.
    command = [sys.executable, "-m", "spacy", "download", optional_models.parser_name()]
    download = subprocess.run(command, capture_output=True, text=True, check=False)
    if download.returncode == 0:
        return None
    cause = (download.stderr or download.stdout).strip().rpartition("\n")[2][:200]
    return (
        f"spaCy's download failed: {cause} It needs pip and access to github.com. Or install "
        "the pipeline another way, and set CORPUS_PARSER to its folder."
    )


def _fetch(name: str) -> str | None:
    """Return what went wrong, if anything did."""
    for package in ("torch", "transformers"):
        if not find_spec(package):
            return f"{package} is not installed. {_INSTALL}"
    try:
        optional_models.fetch_transformer(name)
    except Exception as error:  # The hub's client lets network, HTTP and disk errors through.
        cause = str(error).strip().partition("\n")[0][:200]
        return f"The download failed: {cause} Check the disk and the connection to huggingface.co."
    return None
