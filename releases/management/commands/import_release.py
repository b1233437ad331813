"""`corpus import_release`: start a site from a release."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from releases.frozen.importing import import_release
from releases.frozen.reading import open_release
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Import and publish all that a release holds, creating the database if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", help="A release's zip file, or its unpacked folder.")

    def handle(self, *args: Any, path: str, **options: Any) -> None:
        with open_release(path) as files:
            call_command("migrate", verbosity=0)
            documents, versions = import_release(files)
        self.stdout.write(f"Imported {documents:,} documents and {versions:,} versions.")
