from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from simplify.words import (
    common_words,
    vector_table,
    vectors,
    wordnet,
    wordnet_table,
)
from simplify.words.data_files import DATA
from simplify.words.vocabulary import DEFAULT_LIST
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Rebuild the word tables and the default vocabulary list that ship with the editor."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--wordnet",
            type=Path,
            default=wordnet.installed_folder(),
            help="the folder of WordNet 3.0's database files (default: %(default)s)",
        )
        parser.add_argument("--output", type=Path, default=DATA, help="the folder to write to")
        parser.add_argument(
            "--vectors", action="store_true", help="rebuild the word vectors too; needs two models"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        source, output = options["wordnet"], options["output"]
        table = wordnet_table.build_table(source)
        output.mkdir(parents=True, exist_ok=True)
        (output / wordnet.TABLE.name).write_bytes(table)
        (output / "WORDNET-LICENCE").write_text(wordnet_table.notice(source), encoding="utf-8")
        listing = "".join(f"{word}\n" for word in common_words.common_words())
        (output / DEFAULT_LIST).write_text(common_words.CREDIT + listing, encoding="utf-8")
        if options["vectors"]:
            vector_table.write_vectors(output / vectors.TABLE.name)
        self.stderr.write(f"Wrote the tables to {output}.")
