"""`corpus reset_password`: for a site that sends no mail."""

from argparse import ArgumentParser
from typing import Any

from accounts.models import user_with_email
from accounts.passwords import reset_path
from web.commands import CorpusCommand
from web.database import require_corpus
from web.links import site_address


class Command(CorpusCommand):
    help = "Print a link with which an account's owner can choose a new password, once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        require_corpus()
        self.stdout.write(site_address() + reset_path(user_with_email(email)))
