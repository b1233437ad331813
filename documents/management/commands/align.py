import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus_text.errors import InputError
from corpus_text.files import read_file, read_lines
from documents.alignment import Link, align
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Show which lines of an original became which lines of its simplification."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("original", type=Path)
        parser.add_argument("simplified", type=Path)
        parser.add_argument(
            "--lines",
            action="store_true",
            help="The files have one sentence per line. Links give the files' own line numbers.",
        )
        parser.add_argument("--json", action="store_true", help="Print a JSON object per link.")

    def handle(self, *args: Any, **options: Any) -> None:
        original = self._read(options["original"], options["lines"])
        simplified = self._read(options["simplified"], options["lines"])
        if not options["json"]:
            self.stdout.write(f"{'Link':<10}{'Confidence':<12}{'Line':>7}  Text")
        for link in align(original, simplified):
            rows = [("-", index, original[index]) for index in link.original]
            rows += [("+", index, simplified[index]) for index in link.simplified]
            if any(text for _, _, text in rows):
                self.stdout.write(_as_json(link) if options["json"] else _as_table(link, rows))

    def _read(self, path: Path, one_per_line: bool) -> list[str]:
        data = read_file(path)
        if one_per_line:
            lines = read_lines(data, str(path))
        else:
            # The document readers are slow to import, and --lines needs none of them.
            from corpus_text.reading import read_document

            self.warn_of(reading := read_document(data, str(path)), path)
            lines = [line.text for line in reading.lines]
        if not any(lines):
            raise InputError(f"{path} has no text. Check that it is the file you meant.")
        return lines


def _as_json(link: Link) -> str:
    return json.dumps(
        {
            "original": [index + 1 for index in link.original],
            "simplified": [index + 1 for index in link.simplified],
            "confidence": link.confidence,
        }
    )


def _as_table(link: Link, rows: list[tuple[str, int, str]]) -> str:
    shape = f"{len(link.original)}-{len(link.simplified)}"
    name = "deleted" if not link.simplified else "inserted" if not link.original else shape
    margins = [f"{name:<10}{link.confidence:<12.2f}"] + [""] * (len(rows) - 1)
    return "\n".join(
        f"{margin:<22}{sign}{index + 1:>6}  {text}"
        for margin, (sign, index, text) in zip(margins, rows, strict=True)
    )
