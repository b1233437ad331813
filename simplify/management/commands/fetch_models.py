import subprocess
import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from typing import Any

from django.core.management.base import CommandError

from corpus_text.errors import ModelUnavailable
from corpus_text.models.parser import has_parser, parser_name
from corpus_text.models.store import ENTAILMENT, MASKED, Model, fetch, models_are_on
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Download the models, about 850 MB. Those already here are kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--required", action="store_true", help="Leave out the optional parser."
        )

    def handle(self, *args: Any, required: bool, **options: Any) -> None:
        if not models_are_on():
            raise CommandError("CORPUS_MODELS is off, so no model would be used. Unset it first.")
        problems = [
            self._report(ENTAILMENT.name, "judging meaning", _fetch(ENTAILMENT)),
            self._report(MASKED.name, "word suggestions", _fetch(MASKED)),
        ]
        if not required:
            problems.append(self._report(parser_name(), "the editor's hints", _fetch_parser()))
        if failed := sum(problems):
            raise CommandError(
                f"{failed} of {len(problems)} models could not be fetched. "
                "Follow the advice above, then run `corpus fetch_models` again."
            )

    def _report(self, name: str, use: str, problem: str | None) -> bool:
        if problem:
            self.stderr.write(f"{name}, for {use}, is missing. {problem}")
        else:
            self.stdout.write(f"{name}, for {use}, is ready.")
        return bool(problem)


def _fetch_parser() -> str | None:
    """Return what went wrong, if anything did."""
    if has_parser():
        return None
    if not find_spec("spacy"):
        return "spaCy is not installed. Run `make install-models`, which installs it."
    # In a process of its own, because spaCy's download exits when it fails.
    command = [sys.executable, "-m", "spacy", "download", parser_name()]
    download = subprocess.run(command, capture_output=True, text=True, check=False)
    if download.returncode == 0:
        return None
    cause = (download.stderr or download.stdout).strip().rpartition("\n")[2][:200]
    return (
        f"spaCy's download failed: {cause} It needs pip and access to github.com. Or install "
        "the pipeline another way, and set CORPUS_PARSER to its folder."
    )


def _fetch(model: Model) -> str | None:
    try:
        fetch(model)
    except ModelUnavailable as error:
        return str(error)
    return None
