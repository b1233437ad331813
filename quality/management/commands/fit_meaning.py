"""`corpus fit_meaning DATA_FOLDER CASES...`: fit the judgement of meaning, and the ranking."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import numpy as np

from corpus_text.errors import InputError
from corpus_text.models.store import fetch_meaning_models, models_are_on
from quality.checks.meaning import WEIGHTS_FILE
from quality.checks.meaning.fitting import fit_weights, spoilt
from quality.checks.meaning.ratings import is_held_out, read_cases, read_preferences, read_ratings
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Fit the judgement of meaning and the ranking. A third of the originals is held out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="Holds the sets that docs/checks.md lists.")
        parser.add_argument(
            "cases", type=Path, nargs="*", help="Tables of original, faithful and harmful."
        )
        parser.add_argument(
            "--output", type=Path, default=WEIGHTS_FILE, help="By default, the shipped weights."
        )

    def handle(self, *args: Any, folder: Path, cases: list[Path], **options: Any) -> None:
        if not models_are_on():
            raise InputError("Fitting needs the meaning model. Unset CORPUS_MODELS first.")
        ratings = [rating for rating in read_ratings(folder) if not is_held_out(rating.original)]
        written = [rating for path in cases for rating in read_cases(path)]
        ratings += [*written, *spoilt(written)]
        ratings = [rating for rating in ratings if rating.rewrite not in ("", rating.original)]
        preferences = [p for p in read_preferences(folder) if not is_held_out(p.original)]
        fetch_meaning_models()
        weights, probe = fit_weights(ratings, preferences)
        np.save(options["output"].with_suffix(".npy"), probe)
        options["output"].write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
        self.stdout.write(f"Fitted on {len(ratings):,} rewrites: {options['output']}")
