"""`corpus run_jobs`: the job processes that `corpus serve` starts."""

import contextlib
import os
import threading
from argparse import ArgumentParser
from typing import Any

from corpus_text.errors import ModelUnavailable
from corpus_text.models.encoder import leave_a_core_free
from corpus_text.models.store import fetch_default_models
from jobs.runner import run_jobs
from jobs.schedule import Lane
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Run the background jobs with no broker, until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--parent", type=int, help="Stop when this parent process has gone.")
        parser.add_argument("--lanes", nargs="+", type=Lane, choices=Lane, default=list(Lane))

    def handle(self, *args: Any, parent: int | None, **options: Any) -> None:
        if Lane.JUDGING in options["lanes"]:
            leave_a_core_free()
            threading.Thread(target=self.fetch_models, daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            run_jobs(options["lanes"], lambda: parent is None or os.getppid() == parent)

    def fetch_models(self) -> None:
        """The site works meanwhile, and answers wait to be judged."""
        try:
            fetch_default_models()
        except ModelUnavailable as error:
            self.stderr.write(str(error))
