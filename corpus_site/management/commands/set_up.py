"""`corpus set_up`: what must happen before the site starts."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from accounts.tokens import new_setup_path
from corpus_site.demo import load_demo
from corpus_site.start_up import require_database
from web.commands import CorpusCommand
from web.links import note_site_address, site_address


class Command(CorpusCommand):
    help = "Check the settings, migrate, and print the link that creates the first administrator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--demo", action="store_true", help="Add sample documents and a campaign."
        )
        parser.add_argument("--address", default="", help="Where CORPUS_PUBLIC_URL is not set.")

    def handle(self, *args: Any, demo: bool, address: str, **options: Any) -> None:
        self.check()
        require_database()
        call_command("migrate", verbosity=0)
        if address:
            note_site_address(address)
        if demo:
            load_demo()
        if path := new_setup_path():
            link = site_address() + path
            self.stdout.write(f"Create the administrator with this one-time link: {link}")
