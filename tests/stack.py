"""Real servers on loopback, for whole journeys and for benchmarks."""

import contextlib
import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from functools import cache
from pathlib import Path

import boto3
import httpx
import psutil
import psycopg
import yaml

ROOT = Path(__file__).parent.parent
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
PASSWORD = "correct horse staple"
ADMINISTRATOR = {"name": "Admin", "email": "admin@example.org", "password": PASSWORD}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=120, pause=0.1):
    """Return the condition's first true value. A refused connection counts as "not yet"."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError, httpx.TransportError):
            if value := condition():
                return value
        time.sleep(pause)
    raise TimeoutError(f"Still waiting after {seconds} seconds")


def postgres_bin():
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which("initdb", path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    return found and Path(found).parent


class Processes:
    """Named processes that log to a folder, and all end with the `with` block."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="corpus-stack-"))
        self.folder.chmod(0o755)
        self.running, self.launchers = {}, {}

    def start(self, name, command=None, **options):
        """With no command, start it again as it was started before."""
        if command:
            self.launchers[name] = list(map(str, command)), options
        command, options = self.launchers[name]
        with (self.folder / f"{name}.log").open("ab") as log:
            self.running[name] = subprocess.Popen(
                command, stdout=log, stderr=log, cwd=self.folder, start_new_session=True, **options
            )

    def stop(self, name, how=signal.SIGKILL):
        process = self.running.pop(name)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, how)
        process.wait()

    def family(self, name):
        """Return the process, and then all that it has started."""
        process = psutil.Process(self.running[name].pid)
        return [process, *process.children(recursive=True)]

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for name in reversed(list(self.running)):
            self.stop(name, signal.SIGQUIT if name == "postgres" else signal.SIGKILL)
        shutil.rmtree(self.folder, ignore_errors=True)


def start_postgres(processes, *options):
    """Return the new server's URL."""
    data, port = processes.folder / "postgres", free_port()
    data.mkdir()
    user = {"user": "postgres"} if os.geteuid() == 0 else {}  # It refuses to run as root.
    if user:
        shutil.chown(data, "postgres")
    initdb = [postgres_bin() / "initdb", "-D", data, "-U", "postgres", "-A", "trust", "-E", "UTF8"]
    subprocess.run([*initdb, "--no-sync"], check=True, capture_output=True, cwd=data, **user)
    server = [postgres_bin() / "postgres", "-D", data, "-p", port, "-h", "127.0.0.1", "-k", ""]
    processes.start("postgres", [*server, *options], **user)
    wait_for(lambda: "ready to accept connections" in processes.log("postgres"))
    return f"postgres://postgres@127.0.0.1:{port}/postgres"


def new_database(server):
    """Return the URL of an empty database on a running PostgreSQL."""
    name = f"corpus_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server.rpartition('/')[0]}/{name}"


def start_redis(processes):
    """Return the new server's URL."""
    port = free_port()
    processes.start("redis", ["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", ""])
    wait_for(lambda: "Ready to accept connections" in processes.log("redis"))
    return f"redis://127.0.0.1:{port}/0"


def start_s3(processes):
    """SeaweedFS. Return its owner's client, and settings for a site with the documented rights."""
    keys = {"AWS_ACCESS_KEY_ID": "site", "AWS_SECRET_ACCESS_KEY": "secret"}
    rights = {"owner": ["Admin"], "site": ["Read:corpus", "Write:corpus", "List:corpus"]}
    users = [
        {"name": name, "credentials": [{"accessKey": name, "secretKey": "secret"}], "actions": may}
        for name, may in rights.items()
    ]
    (processes.folder / "s3.json").write_text(json.dumps({"identities": users}))
    parts = ("master", "volume", "filer", "s3")
    ports = {f"{part}.port{kind}": free_port() for part in parts for kind in ("", ".grpc")}
    options = ports | {
        "ip": "127.0.0.1",
        "dir": ".",
        "s3.config": "s3.json",
        "s3.port.iceberg": 0,
        "filer.localSocket": "filer.sock",
        "s3.localSocket": "s3.sock",
        "master.telemetry": "false",
        "master.electionTimeout": "100ms",
        "master.volumeSizeLimitMB": 64,
        "volume.max": 32,
        "volume.minFreeSpace": "1MiB",
    }
    flags = [f"-{name}={value}" for name, value in options.items()]
    processes.start("s3", ["weed", "server", "-s3", *flags], env={"PATH": os.environ["PATH"]})
    address = f"http://127.0.0.1:{ports['s3.port']}"
    wait_for(lambda: httpx.get(address))
    owner = boto3.client(
        "s3",
        "us-east-1",
        endpoint_url=address,
        aws_access_key_id="owner",
        aws_secret_access_key="secret",
    )
    owner.create_bucket(Bucket="corpus")
    endpoints = dict.fromkeys(["AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3"], address)
    return owner, keys | endpoints | {"CORPUS_S3_BUCKET": "corpus"}


class Site(Processes):
    """One instance. Start it with `serve` or `deploy`."""

    def __init__(self, **env):
        super().__init__()
        self.python = sys.executable
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database = self.folder / "data" / "corpus.sqlite3"
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "corpus_site.settings",
            "PYTHONPATH": str(ROOT),
            "CORPUS_DATA_DIR": str(self.folder / "data"),
            "CORPUS_PUBLIC_URL": self.url,
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "CORPUS_EMAIL_URL": "",
            "CORPUS_S3_BUCKET": "",
            "WEB_CONCURRENCY": "2",
            "AWS_EC2_METADATA_DISABLED": "true",
            **env,
        }

    def migrated(self):
        """Begin with an empty SQLite database that is up to date, which saves seconds."""
        make_data_folder(self.database.parent)
        return self

    def command(self, *arguments):
        return [self.python, "-m", "corpus_site", *map(str, arguments)]

    def run(self, *arguments):
        return subprocess.run(
            self.command(*arguments), env=self.env, cwd=self.folder, capture_output=True, text=True
        )

    def corpus(self, *arguments):
        """Return the output of a command that must succeed."""
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start_command(self, name, *arguments):
        self.start(name, self.command(*arguments), env=self.env)

    def start_service(self, service, *options, name=None):
        """Run the command that docker-compose.yml gives a service. Name a second copy."""
        program, *arguments = shlex.split(SERVICES[service]["command"])
        # The image keeps its address out of the command, in the same variable.
        env = self.env | {"GUNICORN_CMD_ARGS": f"--bind 127.0.0.1:{self.port}"}
        module = "corpus_site" if program == "corpus" else program
        self.start(name or service, [self.python, "-m", module, *arguments, *options], env=env)

    def serve(self, *options):
        """`corpus serve`, on SQLite."""
        self.start_command("web", "serve", "--port", self.port, *options)
        self.wait_until_up()
        return self.note_setup_link(self.log("web"))

    def deploy(self, *options):
        """The services of docker-compose.yml, as plain processes."""
        self.env |= {"DATABASE_URL": start_postgres(self), "REDIS_URL": start_redis(self)}
        self.start_service("set-up", *options)
        assert self.running.pop("set-up").wait() == 0, self.log("set-up")
        printed = self.log("set-up")
        for service in ("web", *(name for name in SERVICES if name.endswith("worker")), "beat"):
            self.start_service(service)
        self.wait_until_up()
        return self.note_setup_link(printed)

    def wait_until_up(self):
        def is_up():
            assert self.running["web"].poll() is None, self.log("web")
            return httpx.get(f"{self.url}/sign-in/", timeout=60).is_success

        wait_for(is_up)

    def note_setup_link(self, printed):
        found = re.search(r"http\S+/set-up/\S+", printed)
        self.setup_link = found and found[0]
        return self

    def administrator(self):
        """Use the set-up link, and return an API client with the administrator's token."""
        with httpx.Client(base_url=self.url, timeout=60) as browser:
            browser.get(self.setup_link)
            csrf = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            browser.post(self.setup_link, data=ADMINISTRATOR | csrf)
            headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
            token = browser.post("/api/v1/account/token/", headers=headers).json()["token"]
        return httpx.Client(
            base_url=f"{self.url}/api/v1/",
            headers={"Authorization": f"Token {token}"},
            timeout=300,
            event_hooks={"response": [_raise_with_body]},
        )


def make_data_folder(folder):
    folder.mkdir(mode=0o700)
    (folder / "corpus.sqlite3").write_bytes(_migrated_database())


@cache
def _migrated_database():
    with Site() as site:
        site.corpus("migrate", "--skip-checks")
        return site.database.read_bytes()


def _raise_with_body(response):
    if response.is_error:
        raise AssertionError(f"{response.url}: {response.status_code} {response.read()[:500]}")
