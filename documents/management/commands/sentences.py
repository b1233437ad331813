from argparse import ArgumentParser
from typing import Any

from corpus_text.files import read_file
from corpus_text.reading import read_document
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Print a document with one sentence, heading or list item per line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a PDF, DOCX, HTML, Markdown or plain text file")
        parser.add_argument(
            "--kinds", action="store_true", help="put each line's kind and a tab before it"
        )

    def handle(self, *args: Any, file: str, kinds: bool, **options: Any) -> None:
        lines = read_document(read_file(file), file).lines
        self.stdout.write(
            "\n".join(f"{line.kind}\t{line.text}" if kinds else line.text for line in lines)
        )
