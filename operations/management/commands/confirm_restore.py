"""`corpus confirm_restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction

from corpus_text.errors import InputError
from operations.backups.hold import lift_hold
from operations.backups.removals import find_list, repeat_removals, speaks_for
from operations.models import Hold
from web.commands import CorpusCommand
from web.database import require_corpus


class Command(CorpusCommand):
    help = "Open a site that a restore has held from the public."

    def add_arguments(self, parser: ArgumentParser) -> None:
        how = parser.add_mutually_exclusive_group(required=True)
        how.add_argument("--removals", type=Path, help="The old site's list, to apply first.")
        how.add_argument(
            "--nothing-to-remove",
            action="store_true",
            help="Whatever was withdrawn or erased after the backup has been removed again.",
        )

    def handle(self, *args: Any, removals: Path | None, **options: Any) -> None:
        require_corpus()
        if removals:
            found = find_list(removals)
            with transaction.atomic():
                self.stdout.write(f"Removals made again: {repeat_removals(found):,}.")
            if not all(speaks_for(found, hold.backup_made_at) for hold in Hold.objects.all()):
                raise InputError(
                    f"{removals} is damaged, or is not the list that was kept when this backup "
                    "was made. The site is still held."
                )
        self.stdout.write("The site is open." if lift_hold() else "The site was not held.")
