import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from simplify.systems import endpoint


@pytest.fixture(autouse=True)
def own_folders(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = settings.MEDIA_ROOT = tmp_path
    monkeypatch.setenv("CORPUS_DATA_DIR", str(tmp_path))
    for name in ("URL", "MODEL", "KEY", "TIMEOUT", "SEND_RESTRICTED"):
        monkeypatch.delenv(f"CORPUS_LLM_{name}", raising=False)


class StandIn(ThreadingHTTPServer):
    """Gives each of `replies` in turn, and then repeats the last. None is a reply that hangs."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.replies, self.received, self.waits = [], [], []
        self.closing = threading.Event()

    def says(self, content, finish_reason="stop"):
        choice = {"message": {"content": content}, "finish_reason": finish_reason}
        self.replies.append((200, {}, json.dumps({"choices": [choice]})))

    def offers(self, *rewrites):
        self.says(json.dumps(dict(enumerate(rewrites, 1))))

    def asked(self, request=-1):
        return json.loads(self.received[request]["messages"][-1]["content"])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.received.append(body | {"path": self.path, "key": self.headers["Authorization"]})
        reply = server.replies[min(len(server.received), len(server.replies)) - 1]
        if reply is None:
            server.closing.wait(10)
            return
        status, headers, text = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def model_server(monkeypatch):
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("CORPUS_LLM_URL", f"http://127.0.0.1:{server.server_port}/v1/")
        monkeypatch.setenv("CORPUS_LLM_MODEL", "small")
        monkeypatch.setenv("CORPUS_LLM_KEY", "secret-key")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(endpoint, "sleep", server.waits.append)
        yield server
        server.closing.set()
        server.shutdown()
