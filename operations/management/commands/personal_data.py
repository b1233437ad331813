"""`corpus personal_data`: export or erase what the site holds about one person."""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from operations.personal_data import erase, find_person, personal_data
from web.commands import CorpusCommand
from web.database import require_corpus


class Command(CorpusCommand):
    help = "Print a worker's or contributor's personal data as JSON, or erase it for good."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["export", "erase"])
        parser.add_argument("--email", default="", help="An account's address.")
        parser.add_argument("--worker", default="", help="An id, or an invited person's name.")
        parser.add_argument("--marketplace", default="", help="If the id is known on several.")
        parser.add_argument(
            "--with-answers", action="store_true", help="Also erase the worker's answers."
        )

    def handle(self, *args: Any, action: str, with_answers: bool, **options: Any) -> None:
        require_corpus()
        person = find_person(options["email"], options["worker"], options["marketplace"])
        if action == "export":
            data = personal_data(person)
            self.stdout.write(json.dumps(data, indent=2, ensure_ascii=False, cls=DjangoJSONEncoder))
        else:
            erase(person, with_answers)
            self.stdout.write("Erased.")
