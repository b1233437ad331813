"""`corpus send_to_zenodo`: deposit a release, and get it a DOI."""

import os
from argparse import ArgumentParser
from typing import Any

from releases.sending.zenodo import SANDBOX, ZENODO, send_to_zenodo
from web.commands import CorpusCommand
from web.database import require_corpus


class Command(CorpusCommand):
    help = "Send a release's open edition to Zenodo, as a draft. It needs ZENODO_TOKEN."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="The release.")
        parser.add_argument(
            "--publish", action="store_true", help="Publish the record. This cannot be undone."
        )
        parser.add_argument(
            "--endpoint", default=ZENODO, metavar="URL", help=f"To try it out, use {SANDBOX}."
        )

    def handle(self, *args: Any, name: str, endpoint: str, publish: bool, **options: Any) -> None:
        require_corpus()
        token = os.environ.get("ZENODO_TOKEN", "").strip()
        deposit = send_to_zenodo(name, token, endpoint, publish=publish)
        if deposit.is_published:
            self.stdout.write(f"Release {name} is published at {deposit.url}. DOI: {deposit.doi}")
        else:
            self.stdout.write(
                f"Release {name} is a draft at {deposit.url}. Its DOI will be {deposit.doi}. "
                "Check it, and then run this again with --publish."
            )
