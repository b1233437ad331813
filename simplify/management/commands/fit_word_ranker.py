import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tqdm import tqdm

from corpus_text.files import read_file
from simplify.words.candidates import candidate_features
from simplify.words.masked_model import has_masked_model
from simplify.words.ranker import DEFAULT, WEIGHTS, WITH_MODEL, fit_ranker
from simplify.words.target_rows import read_target_rows
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Fit the rankers of word suggestions to people's answers, as in LexMTurk."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("table", metavar="TSV", help="rows of sentence, word and answers")
        parser.add_argument("--output", type=Path, default=WEIGHTS, help="the file to write")

    def handle(self, *args: Any, **options: Any) -> None:
        rows = read_target_rows(read_file(options["table"]), options["table"])
        rankers = json.loads(WEIGHTS.read_text(encoding="utf-8"))
        for name in (DEFAULT, WITH_MODEL) if has_masked_model() else (DEFAULT,):
            examples = []
            for _, target, votes in tqdm(rows, desc=name, unit="word", disable=None):
                predictions = target.predictions() if name == WITH_MODEL else None
                examples.append((candidate_features(target, predictions), votes))
            rankers[name] = fit_ranker(examples).weights
            self.stderr.write(f"Fitted the ranker “{name}” on {len(rows)} words.")
        options["output"].write_text(json.dumps(rankers, indent=1) + "\n", encoding="utf-8")
