"""The web server's settings: `gunicorn --config python:corpus_site.gunicorn`, and `serve`."""

import os

from django.urls import get_resolver
from gunicorn.arbiter import Arbiter
from gunicorn.workers.base import Worker

from corpus_site.environment import number
from corpus_site.start_up import require_migrated_database
from jobs.collector import spare_loaded_objects

wsgi_app = "corpus_site.wsgi"
# Each holds up to 4 database connections: at most 32 of the 100 that PostgreSQL allows by default.
workers = number("WEB_CONCURRENCY", min(max(os.cpu_count() or 1, 2), 8), least=1)
# Most of these only wait for slow clients (see gateway.py), and none starts until it is needed.
threads = 500
preload_app = True
graceful_timeout = 8  # Docker kills a container 10 seconds after it asks it to stop.
control_socket_disable = True
# Django decides whether to believe a proxy, from the public URL.
secure_scheme_headers: dict[str, str] = {}


def on_starting(server: Arbiter) -> None:
    require_migrated_database()


def when_ready(server: Arbiter) -> None:
    """Import every view before the workers fork, and let them go on sharing that memory."""
    get_resolver().check()
    spare_loaded_objects()


def post_worker_init(worker: Worker) -> None:
    from simplify.editor.loading import warm_up_with_other_workers  # The views have imported it.

    warm_up_with_other_workers()
