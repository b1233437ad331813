"""`corpus personal_data`: export or erase what the site holds about one person."""

from argparse import ArgumentParser
from typing import Any

from operations.personal_data import erase, find_person
from operations.personal_data.export import export_json
from web.commands import CorpusCommand
from web.database import require_corpus


class Command(CorpusCommand):
    help = "Print a worker's or contributor's personal data as JSON, or erase it for good."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["export", "erase"])
        parser.add_argument("--email", default="", help="An account's address.")
        parser.add_argument("--name", default="", help="Of a researcher with no address.")
        parser.add_argument("--account", type=int, help="An account's number.")
        parser.add_argument("--worker", default="", help="An id, or an invited person's name.")
        parser.add_argument("--marketplace", default="", help="If the id is known on several.")
        parser.add_argument(
            "--with-answers",
            action="store_true",
            help="Also erase the worker's answers, and withdraw the releases that hold them.",
        )
        parser.add_argument(
            "--keep-releases", action="store_true", help="Leave the answers in those releases."
        )

    def handle(self, *args: Any, action: str, with_answers: bool, **options: Any) -> None:
        require_corpus()
        who = ("email", "worker", "marketplace", "account", "name")
        person = find_person(**{name: options[name] for name in who})
        if action == "export":
            for piece in export_json(person):
                self.stdout.write(piece, ending="")
            self.stdout.write("")
        else:
            self.stdout.write(erase(person, with_answers, options["keep_releases"]))
