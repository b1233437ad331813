"""What the stand-ins share: a server on loopback, a record of calls, and ways to go wrong."""

import json
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Refusal(Exception):
    def __init__(self, status, body):
        self.status, self.body = status, body


class StandIn:
    """A subclass has `route`, which names a request's operation, and a method for each one."""

    def __init__(self):
        self.lock = threading.RLock()
        self.calls = Counter()
        self.breaches = []  # Requests that break the contract. Any one fails the test.
        self.paid = []  # (worker, "reward" or "bonus", cents)
        self.rejected = []  # (worker, reason)
        self.trouble = lambda operation, arguments: None
        self.on_trouble = lambda: None

    def fail(self, operation, how, times=1):
        """`how` is "dropped", "lost" (done, with no reply), "error" (done, then a 500),
        "throttled" or "declined"."""
        left = [how] * times
        self.trouble = lambda name, _: left.pop() if name == operation and left else None

    def require(self, holds, rule):
        if not holds:
            self.breaches.append(rule)
            raise self.refusal(rule)

    def answer(self, method, path, headers, body):
        """Return the status and body, or None to hang up."""
        with self.lock:
            how = None
            try:
                operation, arguments = self.route(method, path, headers, body)
                self.calls[operation] += 1
                how = self.trouble(operation, arguments)
                if how == "throttled":
                    raise self.throttling()
                if how == "declined":
                    raise self.refusal("You do not have enough funds.")
                reply = None if how == "dropped" else getattr(self, operation)(**arguments)
            except Refusal as refusal:
                reply = refusal.status, refusal.body
            if how:
                self.on_trouble()
            return None if how == "lost" else (500, {}) if how == "error" else reply


class Handler(BaseHTTPRequestHandler):
    def handle_request(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.stand_in.answer(self.command, self.path, self.headers, body)
        if reply is None:
            return
        status, content = reply
        is_page = isinstance(content, str)
        data = (content if is_page else json.dumps(content)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_PATCH = handle_request

    def log_message(self, *args):
        pass


def start_server():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    return server
