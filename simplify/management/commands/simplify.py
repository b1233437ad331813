from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tqdm import tqdm

from corpus_text.english import is_foreign, require_english
from corpus_text.errors import InputError
from corpus_text.files import read_file, read_lines
from corpus_text.lines import PROSE_KINDS, TextLine
from simplify.systems.catalogue import LLM, MAX_LEVEL, RULES, SYSTEMS
from simplify.systems.folders import default_folder, find_model
from simplify.systems.interface import simplify_lines
from simplify.systems.loading import load_simplifier
from simplify.words.vocabulary import read_vocabulary
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Print one simplified line for each line of a document."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a document, such as a PDF, DOCX or plain text file")
        parser.add_argument(
            "--lines", action="store_true", help="the file has one sentence per line"
        )
        parser.add_argument("--system", choices=SYSTEMS, default=RULES, help="default: rules")
        parser.add_argument(
            "--models", type=Path, metavar="FOLDER", help="where train_simplifier saved the system"
        )
        parser.add_argument(
            "--vocabulary", metavar="F", help="the words that readers know, for rules and llm"
        )
        parser.add_argument(
            "--level",
            type=int,
            choices=range(1, MAX_LEVEL + 1),
            metavar="GRADE",
            help="the target, for llm",
        )

    def handle(self, *args: Any, file: str, system: str, **options: Any) -> None:
        if options["level"] and system != LLM:
            raise InputError(f"The {system} simplifier cannot aim at a level. Leave out --level.")
        vocabulary = None
        if path := options["vocabulary"]:
            if system not in (RULES, LLM):
                raise InputError(f"The {system} simplifier takes no list. Leave out --vocabulary.")
            vocabulary = read_vocabulary(read_file(path), path)
        lines = _read(file, options["lines"])
        require_english([line.text for line in lines], file)
        if foreign := sum(is_foreign(line.text) for line in lines):
            self.stderr.write(f"Lines that are not English, left as they are: {foreign:,}.")
        simplifier = load_simplifier(
            system,
            find_model(options["models"] or default_folder(), system),
            level=options["level"],
            vocabulary=vocabulary,
            restricted=False,  # Whoever names both the endpoint and the file has had their say.
        )
        prose = [line.text if line.kind in PROSE_KINDS else "" for line in lines]
        outputs = simplify_lines(simplifier, prose, SYSTEMS[system].batch_lines)
        shown = tqdm(lines, unit="line", delay=2, disable=self.stdout.isatty() or None)
        for line, output in zip(shown, outputs, strict=True):
            self.stdout.write(output.text or line.text)


def _read(path: str, one_per_line: bool) -> list[TextLine]:
    data = read_file(path)
    if not one_per_line:
        # The document readers are slow to import, and --lines needs none of them.
        from corpus_text.reading import read_document

        return read_document(data, path).lines
    lines = read_lines(data, path)
    if not any(lines):
        raise InputError(f"{path} has no text. Check that it is the file you meant.")
    return [TextLine(line) for line in lines]
