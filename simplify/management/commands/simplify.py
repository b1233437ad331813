import os
from argparse import ArgumentParser
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tqdm import tqdm

from corpus_text.briefs import NO_BRIEF, suggest_brief
from corpus_text.english import is_foreign, require_english
from corpus_text.errors import InputError
from corpus_text.files import read_file, read_lines
from corpus_text.formats.detection import require_docx
from corpus_text.lines import TextLine
from corpus_text.rewrites import one_line
from simplify.systems.catalogue import LLM, MAX_LEVEL, RULES, SYSTEMS, notice
from simplify.systems.documents import simplify_document
from simplify.systems.folders import default_folder, find_model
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
        parser.add_argument(
            "--tracked",
            type=Path,
            metavar="NEW.docx",
            help="save a copy of a DOCX file with the rewrites as tracked changes, and print none",
        )

    def handle(self, *args: Any, file: str, system: str, **options: Any) -> None:
        if options["level"] and system != LLM:
            raise InputError(f"The {system} simplifier cannot aim at a level. Leave out --level.")
        vocabulary = None
        if path := options["vocabulary"]:
            if system not in (RULES, LLM):
                raise InputError(f"The {system} simplifier takes no list. Leave out --vocabulary.")
            vocabulary = read_vocabulary(read_file(path), path)
        data, tracked = read_file(file), options["tracked"]
        if tracked:
            _check_tracking(data, file, tracked, options["lines"])
        lines = self._read(data, file, options["lines"])
        require_english([line.text for line in lines], file)
        if foreign := sum(is_foreign(line.text) for line in lines):
            self.stderr.write(f"Lines that are not English, left as they are: {foreign:,}.")
        simplifier = load_simplifier(
            system,
            find_model(options["models"] or default_folder(), system),
            level=options["level"],
            vocabulary=vocabulary,
            restricted=False,  # Whoever names both the endpoint and the file has had their say.
            brief=NO_BRIEF if options["lines"] else suggest_brief([line.text for line in lines]),
        )
        if said := notice(system):
            self.stderr.write(said)
        outputs = simplify_document(
            system, simplifier, lines, are_related=not options["lines"], may_break=bool(tracked)
        )
        is_printing = self.stdout.isatty() and not tracked
        shown = tqdm(lines, unit="line", delay=2, disable=is_printing or None)
        pairs = []
        for number, (line, (text, note)) in enumerate(zip(shown, outputs, strict=True), 1):
            if note:
                self.stderr.write(f"Line {number} stays as it is. {note}")
            if tracked:
                pairs.append((line.text, text))
            else:
                self.stdout.write(one_line(text))
        if tracked:
            self._track(data, file, pairs, tracked)

    def _track(self, data: bytes, name: str, pairs: list[tuple[str, str]], path: Path) -> None:
        from corpus_text.tracking.changes import track_changes  # Slow to import.

        tracked = track_changes(data, name, pairs, "Everyday Corpus", datetime.now(UTC))
        try:
            with path.open("xb") as file:
                file.write(tracked.file)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None
        for number, message, _ in tracked.remarks:
            original, rewrite = pairs[number - 1]
            self.stderr.write(
                f"Line {number} is not changed in the file. {message}\n"
                f"  Original: {original}\n  Rewrite:  {one_line(rewrite)}"
            )
        self.stderr.write(f"Saved {path}. Lines with tracked changes: {tracked.placed:,}.")

    def _read(self, data: bytes, path: str, one_per_line: bool) -> list[TextLine]:
        if not one_per_line:
            # The document readers are slow to import, and --lines needs none of them.
            from corpus_text.reading import read_document

            self.warn_of(reading := read_document(data, path), path)
            return reading.lines
        lines = read_lines(data, path)
        if not any(lines):
            raise InputError(f"{path} has no text. Check that it is the file you meant.")
        return [TextLine(line) for line in lines]


def _check_tracking(data: bytes, name: str, path: Path, one_per_line: bool) -> None:
    """Refuse before the work, which may be slow or cost money."""
    require_docx(data, name)
    if one_per_line:
        raise InputError("--tracked reads a Word file. Leave out --lines.")
    if path.exists():
        raise InputError(f"{path} already exists. Name a new file.")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise InputError(f"Cannot write in {path.parent}. Name a file in another folder.")
