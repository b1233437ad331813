"""`corpus serve`: the whole site on one machine."""

import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from corpus_site.web_server import WebServer, start_corpus
from corpus_text.errors import InputError
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = "Migrate the database, then serve the site and run the jobs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--demo", action="store_true", help="Add sample documents and a campaign."
        )
        parser.add_argument("--host", default="127.0.0.1", help="Default: this machine only.")
        parser.add_argument("--port", type=int, default=8000, help="Default: 8000.")

    def handle(self, *args: Any, demo: bool, host: str, port: int, **options: Any) -> None:
        if host not in ("127.0.0.1", "localhost", "::1") and not settings.PUBLIC_URL:
            raise InputError(
                f"With --host {host}, set CORPUS_PUBLIC_URL to the address that people will "
                f"type, such as http://192.0.2.1:{port}. The site answers to no other name."
            )
        listener = _listen(host, port)
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}"
        # In a process of its own, so that the server does not keep what migrating loaded.
        if start_corpus("set_up", "--address", address, *["--demo"] * demo).wait():
            raise SystemExit(1)
        self.stdout.write(f"Everyday Corpus is at {address}/ (data in {settings.DATA_DIR})")
        self.stdout.flush()
        WebServer(listener).run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on {host}:{port} ({error}). Try another --port."
        ) from error
