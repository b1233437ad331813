"""`corpus run_jobs`: the job processes that `corpus serve` starts."""

import contextlib
import os
from argparse import ArgumentParser
from typing import Any

from jobs.runner import run_jobs
from jobs.schedule import Lane
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Run the background jobs with no broker, until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--parent", type=int, help="Stop when this parent process has gone.")
        parser.add_argument("--lanes", nargs="+", type=Lane, choices=Lane, default=list(Lane))

    def handle(self, *args: Any, parent: int | None, **options: Any) -> None:
        with contextlib.suppress(KeyboardInterrupt):
            run_jobs(options["lanes"], lambda: parent is None or os.getppid() == parent)
