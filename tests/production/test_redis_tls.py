"""`rediss://` against a real Redis, whose certificate is its own and names 127.0.0.1."""

import shutil
import subprocess

import pytest
from django.core.cache.backends.redis import RedisCache
from kombu import Connection
from redis import RedisError

from corpus_site.environment import redis_url
from tests.needs import require
from tests.stack import Processes, free_port, wait_for

CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=Test "
    "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
)
SERVE = (
    "redis-server --bind 127.0.0.1 --port 0 --tls-cert-file cert.pem --tls-key-file key.pem "
    "--tls-auth-clients no --tls-port"
)


@pytest.fixture(scope="module")
def server():
    require(shutil.which("redis-server") and shutil.which("openssl"), "Redis or OpenSSL")
    with Processes() as processes:
        subprocess.run(CERTIFY.split(), cwd=processes.folder, check=True, capture_output=True)
        processes.start("redis", [*SERVE.split(), port := free_port()])
        wait_for(lambda: "Ready to accept connections" in processes.log("redis"))
        yield port, processes.folder / "cert.pem"


def as_broker(url):
    with Connection(url) as connection:
        return connection.transport.establish_connection().create_channel(None).client.ping()


def as_cache(url):
    return RedisCache(url, {}).get("missing", True)


@pytest.mark.parametrize("use", [as_broker, as_cache])
def test_only_a_trusted_certificate_for_the_right_host_is_accepted(server, use, monkeypatch):
    port, certificate = server

    def connect(host, options=""):
        monkeypatch.setenv("REDIS_URL", f"rediss://{host}:{port}/0{options}")
        return use(redis_url())

    assert connect("127.0.0.1", f"?ssl_ca_certs={certificate}")
    assert connect("127.0.0.1", "?ssl_cert_reqs=none")
    with pytest.raises(RedisError, match=r"self.signed certificate"):
        connect("127.0.0.1")
    with pytest.raises(RedisError, match="Hostname mismatch"):
        connect("localhost", f"?ssl_ca_certs={certificate}")
