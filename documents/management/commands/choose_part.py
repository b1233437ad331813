"""`corpus choose_part`: put documents in train, dev or test."""

from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from django.db import transaction

from corpus_text.errors import InputError
from documents.models import Document
from documents.publishing.parts import choose_part
from web.commands import CorpusCommand
from web.database import require_corpus


class Command(CorpusCommand):
    help = "Choose the part of documents that have not been released. Near-duplicates move too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("part", choices=Document.Part.values)
        parser.add_argument("names", nargs="+", metavar="NAME", help="As in the catalogue.")
        parser.add_argument(
            "--hold-back",
            action=BooleanOptionalAction,
            help="Keep a test document's simplifications from the public, for the leaderboard.",
        )

    def handle(
        self, *args: Any, part: str, names: list[str], hold_back: bool | None, **options: Any
    ) -> None:
        require_corpus()
        moved = set(names)
        with transaction.atomic():
            for name in names:
                if not (document := Document.objects.published().filter(name=name).first()):
                    raise InputError(f"No published document is named “{name}”. Nothing changed.")
                moved.update(choose_part(document, part, hold_back))
        self.stdout.write(f"In {part}: {', '.join(sorted(moved))}.")
