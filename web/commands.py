"""What the `corpus` subcommands share."""

import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from corpus_text.errors import InputError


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

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except InputError as error:
            raise CommandError(str(error)) from error
        except BrokenPipeError:
            # The reader (`head`, say) has all that it wants. Python would fail again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None
