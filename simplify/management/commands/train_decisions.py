from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus_text.errors import InputError
from corpus_text.models.parser import parser
from simplify.decisions.examples import delete_examples, split_examples
from simplify.decisions.model import SHIPPED_MODEL, Model, dump_model, load_model
from simplify.decisions.training import check_classes, read_examples, train_classifier
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = (
        "Learn from line-aligned files which sentences editors split and delete. "
        "Set CORPUS_DECISION_MODEL to the saved file to use it."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        files: dict[str, Any] = {"nargs": "+", "action": "append", "default": [], "metavar": "FILE"}
        parser.add_argument(
            "--splits", **files, help="an original, then its simplified files; repeat for more sets"
        )
        parser.add_argument(
            "--deletions", **files, help="the same, where an empty line means a deleted sentence"
        )
        parser.add_argument("--output", type=Path, required=True, help="the JSON file to write")

    def handle(
        self, *, splits: list[list[str]], deletions: list[list[str]], output: Path, **options: Any
    ) -> None:
        if not (splits or deletions):
            raise InputError("There is nothing to learn from. Give --splits, --deletions or both.")
        if output.resolve() in {
            Path(path).resolve() for paths in splits + deletions for path in paths
        }:
            raise InputError(
                f"{output} is one of the files to learn from. Choose another --output."
            )
        examples = {}
        for decision, done, sets, label in (
            ("split", "split", splits, split_examples),
            ("delete", "deleted", deletions, delete_examples),
        ):
            if sets:
                examples[decision] = [one for paths in sets for one in read_examples(paths, label)]
                check_classes(examples[decision], done)
        pipeline = parser()
        if pipeline is None:
            raise InputError("Training needs a spaCy pipeline. Run `corpus fetch_models`.")

        classifiers = {}
        for decision in Model._fields:
            if decision in examples:
                self.stderr.write(f"Learning to {decision} from {len(examples[decision]):,} lines.")
                classifiers[decision] = train_classifier(pipeline, examples[decision])
            else:
                self.stderr.write(f"No files show what to {decision}: keeping the shipped weights.")
                classifiers[decision] = getattr(load_model(SHIPPED_MODEL), decision)
        try:
            output.write_text(dump_model(Model(**classifiers)), encoding="utf-8")
        except OSError as error:
            raise InputError(f"{output} cannot be written: {error.strerror}.") from None
        self.stdout.write(str(output))
