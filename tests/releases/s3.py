"""A stand-in for one S3 bucket, on loopback, with just the calls that Django's storage makes."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit


@contextmanager
def bucket():
    """Yield the endpoint's address, and the objects by key."""
    objects = {}

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        @property
        def key(self):
            return urlsplit(self.path).path[1:].partition("/")[2]

        def reply(self, status, body=b""):
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", '"stand-in"')
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

        def do_PUT(self):
            objects[self.key] = self.rfile.read(int(self.headers["Content-Length"]))
            self.reply(200)

        def do_GET(self):
            if self.key:
                return self.reply(200 if self.key in objects else 404, objects.get(self.key, b""))
            prefix = parse_qs(urlsplit(self.path).query)["prefix"][0]
            keys = [f"<Contents><Key>{k}</Key></Contents>" for k in objects if k.startswith(prefix)]
            return self.reply(200, f"<ListBucketResult>{''.join(keys)}</ListBucketResult>".encode())

        do_HEAD = do_GET

        def do_DELETE(self):
            objects.pop(self.key, None)
            self.reply(204)

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", objects
        finally:
            server.shutdown()
