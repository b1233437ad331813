from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from corpus_text.errors import InputError
from corpus_text.files import read_file
from simplify.systems.catalogue import SYSTEMS, require_parser
from simplify.systems.examples import file_examples, release_examples
from simplify.systems.folders import default_folder
from simplify.systems.interface import Item
from simplify.systems.saved import make_folder, save_model
from simplify.systems.trained import train
from simplify.words.target_rows import read_target_rows
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Train a simplifier on a release's train part or on parallel files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("system", choices=[name for name in SYSTEMS if SYSTEMS[name].learns])
        parser.add_argument("--release", help="a release's zip file or unpacked folder")
        parser.add_argument(
            "--pairs",
            nargs="+",
            action="append",
            default=[],
            metavar="FILE",
            help="a file of originals, then its simplified files; repeat for more sets",
        )
        parser.add_argument(
            "--answers",
            metavar="TSV",
            help="rows of sentence, word and people's substitutes, for lexical and combined",
        )
        parser.add_argument(
            "--models",
            type=Path,
            metavar="FOLDER",
            help="where to save it (default: simplifiers/ in the data folder)",
        )

    def handle(self, *args: Any, system: str, **options: Any) -> None:
        if not (options["release"] or options["pairs"]):
            raise InputError(
                "There is nothing to learn from. Give --release RELEASE.zip, or "
                "--pairs ORIGINALS SIMPLIFIED..."
            )
        require_parser(system)
        answers = []
        if path := options["answers"]:
            if system not in ("lexical", "combined"):
                raise InputError(f"The {system} simplifier ranks no words. Leave out --answers.")
            answers = read_target_rows(read_file(path), path)
        examples = [example for paths in options["pairs"] for example in file_examples(paths)]
        if options["release"]:
            examples += release_examples(options["release"])
        folder = options["models"] or default_folder()
        make_folder(folder)  # Better to fail now than after training.

        self.stderr.write(f"Read {len(examples):,} pairs.")
        learned = train(system, examples, answers, self._progress)
        if learned.rules:
            self.stderr.write(f"Learned {len(learned.rules):,} rules.")
        self.stdout.write(str(save_model(learned, folder, system)))

    def _progress(self, items: Sequence[Item], stage: str) -> Iterable[Item]:
        """Draw a bar on a terminal. A log gets a line at most every ten seconds."""
        return tqdm(items, desc=stage, mininterval=0.2 if self.stderr.isatty() else 10)
