from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus_text.errors import InputError
from readability.fitting.recipes import fit_from_data_sets, fit_from_table
from readability.fitting.words import VOCABULARY_SIZE
from readability.levels import MODEL_SETTING
from web.commands import CorpusCommand

SMALLEST_VOCABULARY = 1000


class Command(CorpusCommand):
    help = "Fit the reading levels, to the public data sets or to your own graded texts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "source",
            type=Path,
            help="the folder of data sets, or a table with the columns text and grade",
        )
        parser.add_argument("--output", type=Path, required=True, help="the folder to write")
        parser.add_argument(
            "--words",
            type=int,
            default=VOCABULARY_SIZE,
            help="with the data sets: how many common words to describe (default: %(default)s)",
        )

    def handle(self, *, source: Path, output: Path, words: int, **options: Any) -> None:
        if words < SMALLEST_VOCABULARY:
            raise InputError(f"--words must be {SMALLEST_VOCABULARY} or more.")
        self.stderr.write(f"Fitting to {source}. This can take a minute.", str)
        outcome = fit_from_data_sets(source, words) if source.is_dir() else fit_from_table(source)
        try:
            outcome.model.save(output)
        except OSError as error:
            raise InputError(
                f"{output} cannot be written: {error.strerror}. Choose another folder."
            ) from error
        self.stdout.write(
            f"Fitted to {outcome.texts} texts; {outcome.too_short} more were too short.\n"
            f"Cross-validated: r = {outcome.correlation:.3f}, "
            f"mean error {outcome.mean_error:.2f} grades.\n"
            f"To use it, set {MODEL_SETTING}={output.resolve()}"
        )
