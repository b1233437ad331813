"""`corpus release`: freeze the corpus."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus_text.errors import InputError
from releases.archives import write_whole
from releases.building import BUILD_SECONDS, WITH_ANSWERS, build_release, start_release
from releases.citing import AUTHOR_RULE
from releases.editions import is_available, read_archive, why_unavailable
from web.commands import CorpusCommand
from web.database import require_corpus


class Command(CorpusCommand):
    help = "Make a release, and print the hash of each edition."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="Such as 2027.1.")
        parser.add_argument("--notes", default="", help="What is new, for the dataset card.")
        parser.add_argument(
            "--author",
            action="append",
            default=[],
            dest="authors",
            metavar="NAME",
            help=f"Repeat it for each author. {AUTHOR_RULE}",
        )
        parser.add_argument("--homepage", default="", metavar="URL", help="Default: its page here.")
        parser.add_argument("--doi", default="", help="If it has one already.")
        parser.add_argument(
            "--with-answers", action="store_true", help=f"Include answers and votes. {WITH_ANSWERS}"
        )
        parser.add_argument(
            "--output", type=Path, metavar="FOLDER", help="Also copy the zip files here."
        )

    def handle(
        self, *args: Any, name: str, notes: str, output: Path | None, **options: Any
    ) -> None:
        if output and not output.is_dir():
            raise InputError(f"{output} is not a folder. Make it first, or name another.")
        require_corpus()
        given = {key: options[key] for key in ("authors", "homepage", "doi", "with_answers")}
        release = start_release(name, notes, build_in_seconds=BUILD_SECONDS, **given)
        build_release(release)
        if not is_available(release):
            raise InputError(why_unavailable(release))
        for edition in release.editions.all():
            if output:
                write_whole(output / edition.file_name, read_archive(edition))
            self.stdout.write(f"{edition.manifest['hash']}  {edition.file_name}")
