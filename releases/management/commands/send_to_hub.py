"""`corpus send_to_hub`: put a release on the Hugging Face Hub."""

from argparse import ArgumentParser
from typing import Any

from releases.sending.hub import send_to_hub
from web.commands import CorpusCommand
from web.database import require_corpus


class Command(CorpusCommand):
    help = "Send a release's open edition to the Hugging Face Hub. It needs HF_TOKEN."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="The release.")
        parser.add_argument("repository", help="Such as reading-lab/everyday-corpus.")
        parser.add_argument("--private", action="store_true", help="Make the repository private.")
        parser.add_argument("--endpoint", default="", metavar="URL", help="Another hub's address.")

    def handle(self, *args: Any, name: str, repository: str, **options: Any) -> None:
        require_corpus()
        copy = send_to_hub(
            name, repository, private=options["private"], endpoint=options["endpoint"]
        )
        self.stdout.write(f"Release {name} is at {copy.url}, with the tag {name}.")
