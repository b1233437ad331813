"""`corpus backup`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from operations.backups.writing import write_backup
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Write the database and the stored files to one archive. The site may go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("archive", type=Path, help="A new file, such as corpus.zip.")

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        manifest = write_backup(archive)
        for name in manifest.missing_files:
            self.stderr.write(f"{name} was gone before it could be copied. Back up again for it.")
        self.stdout.write(f"Wrote {manifest.summary} to {archive}.")
