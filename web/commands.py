"""What the `corpus` subcommands share."""

import os
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from django.core.management.base import BaseCommand, CommandError

from corpus_text.errors import InputError, ModelUnavailable
from corpus_text.models.store import rules_alone

if TYPE_CHECKING:
    from corpus_text.reading import Reading


class CorpusCommand(BaseCommand):
    """Reports bad input as one message on standard error, and exits non-zero."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def add_quick_argument(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--quick",
            action="store_true",
            help="Judge meaning by the rules alone, with no model. They miss more.",
        )

    def warn_of(self, reading: "Reading", name: object) -> None:
        if warning := reading.account.warning:
            self.stderr.write(f"{name}: {warning} `corpus sentences` says where.", style_func=str)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            with rules_alone() if options.get("quick") else nullcontext():
                return super().execute(*args, **options)
        except (InputError, ModelUnavailable) as error:
            raise CommandError(str(error)) from error
        except BrokenPipeError:
            # The reader (`head`, say) has all that it wants. Python would fail again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None
