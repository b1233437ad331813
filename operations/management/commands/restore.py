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
        parser.add_argument(
            "--removals", type=Path, help="The folder “removals” in the old site's data folder."
        )

    def handle(self, *args: Any, archive: Path, removals: Path | None, **options: Any) -> None:
        manifest, removed, is_on_hold = restore_backup(archive, removals)
        self.stdout.write(
            f"Restored {manifest.summary}, as of {manifest.made_at[:19]} UTC.\n"
            f"Removals made again: {removed:,}.\n"
            "Campaigns pay and publish nothing until their organisers have reconciled them."
        )
        if is_on_hold:
            self.stdout.write(
                "The site is held from the public, because there is no list of what was withdrawn "
                "or erased after this backup. Run `corpus confirm_restore --removals FOLDER` with "
                "the old site's list. If there is none, sign in as an administrator at /restored/."
            )
