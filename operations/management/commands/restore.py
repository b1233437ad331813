"""`corpus restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from operations.backups.restoring import restore_backup
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Load a backup into an empty instance, on either database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("archive", type=Path, help="A file that `corpus backup` wrote.")

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        manifest = restore_backup(archive)
        self.stdout.write(
            f"Restored {manifest.summary}, as of {manifest.made_at}.\n"
            "Campaigns pay and publish nothing until their organisers have reconciled them."
        )
