from argparse import ArgumentParser
from typing import Any

from corpus_text.files import read_file
from corpus_text.reading import read_document
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Print a document with one sentence, heading or list item per line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", help="a PDF, DOCX, ODT, RTF, EML, MHTML, HTML, Markdown or text file"
        )
        parser.add_argument(
            "--kinds", action="store_true", help="put each line's kind and a tab before it"
        )
        parser.add_argument(
            "--left-out",
            action="store_true",
            help="quote all that was left out, hidden and struck-out text too, on standard error",
        )

    def handle(self, *args: Any, file: str, kinds: bool, left_out: bool, **options: Any) -> None:
        reading = read_document(read_file(file), file)
        self.stdout.write(
            "\n".join(f"{line.kind}\t{line.text}" if kinds else line.text for line in reading.lines)
        )
        for message in reading.account.report(in_full=left_out):
            self.stderr.write(message, style_func=str)
