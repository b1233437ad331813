"""`corpus fit_meaning DATA_FOLDER`: fit the weights of the meaning score."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from quality.checks.meaning import WEIGHTS_FILE
from quality.checks.meaning.fitting import cross_validate, fit, methods_up_to, rated_features
from quality.checks.meaning.models import installed_method
from quality.checks.meaning.ratings import read_ratings
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Fit the meaning score to human ratings. Weights for models not installed are kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", type=Path, help="Holds simplicity-da/, qats2016/ and factuality/."
        )
        parser.add_argument(
            "--output", type=Path, default=WEIGHTS_FILE, help="By default, the shipped weights."
        )

    def handle(self, *args: Any, folder: Path, output: Path, **options: Any) -> None:
        ratings = read_ratings(folder)
        features = rated_features(ratings, installed_method())
        weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
        for method in methods_up_to(installed_method()):
            weights[method] = fit(ratings, features, method)
            for source, auc in cross_validate(ratings, features, method).items():
                self.stdout.write(f"{method}, {source}: cross-validated AUC {auc:.3f}")
        output.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
