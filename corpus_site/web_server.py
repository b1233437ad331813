"""gunicorn, set up for one machine, with the job processes beside it."""

import os
import socket
import subprocess
import sys
from typing import Any

from gunicorn.app.base import Application
from gunicorn.arbiter import Arbiter
from gunicorn.util import import_app

from corpus_site.environment import number
from jobs.schedule import Lane

# The lanes of each job process. Judging keeps the interpreter too busy to share it.
JOB_PROCESSES = [(Lane.JUDGING,), tuple(lane for lane in Lane if lane != Lane.JUDGING)]


def start_corpus(*arguments: str) -> subprocess.Popen:
    """Start a `corpus` command that imports from this process's path, whatever the folder."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "corpus_site", *arguments],
        # glibc would keep a separate heap for each job thread, and none gives its memory back.
        env={"MALLOC_ARENA_MAX": "1", **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
    )


class WebServer(Application):
    def __init__(self, listener: socket.socket) -> None:
        self.descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        self.load_config_from_module_name_or_filename("python:corpus_site.gunicorn")
        self.cfg.set("bind", f"fd://{self.descriptor}")
        self.cfg.set("workers", number("WEB_CONCURRENCY", 2, least=1))  # SQLite has one writer.
        self.cfg.set("loglevel", "warning")
        self.cfg.set("on_starting", lambda server: None)  # `serve` has just migrated.

    def load(self) -> Any:
        return import_app(self.cfg.wsgi_app)

    def run(self) -> None:
        ArbiterWithJobs(self).run()


class ArbiterWithJobs(Arbiter):
    """Keeps the job processes alive, as it does the web workers."""

    jobs: dict[tuple[Lane, ...], subprocess.Popen] = {}

    def manage_workers(self) -> None:
        super().manage_workers()
        for lanes in JOB_PROCESSES:
            if lanes not in self.jobs or self.jobs[lanes].poll() is not None:
                options = ["--parent", str(os.getpid()), "--lanes", *lanes]
                self.jobs[lanes] = start_corpus("run_jobs", *options)

    def stop(self, graceful: bool = True) -> None:
        for process in self.jobs.values():
            process.terminate()
        super().stop(graceful)
