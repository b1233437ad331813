"""What an operator meets before the site is up."""

import json
import os
import shlex
import shutil
import subprocess

import httpx
import pytest

from corpus_site import environment
from tests.needs import require
from tests.stack import ROOT, SERVICES, Site, free_port, wait_for

PUBLIC = "https://corpus.example.org"


def refusal(site, service):
    site.start_service(service)
    assert site.running[service].wait(120) != 0
    assert "Traceback" not in site.log(service)
    return site.log(service)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CORPUS_PUBLIC_URL", "corpus.example.org"),
        ("CORPUS_PUBLIC_URL", f"{PUBLIC}/corpus/"),
        ("CORPUS_SECRET_KEY", "hunter2"),
        ("CORPUS_DATA_DIR", os.devnull),
        ("CORPUS_PROXIES", "one"),
        ("CORPUS_EMAIL_URL", "mail.example.org"),
        ("DATABASE_URL", "mysql://corpus:hunter2@127.0.0.1/corpus"),
        ("DATABASE_URL", "postgres://corpus:hunter2/x@127.0.0.1/corpus"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "rediss://:hunter2@127.0.0.1?ssl_cert_reqs=requierd"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_is_shown(corpus, name, value):
    done = corpus("set_up", **{name: value})

    assert done.returncode == 1
    assert done.stderr.startswith(f"Cannot start. {name} ")
    assert len(done.stderr.splitlines()) == 1
    assert "hunter2" not in done.stderr


def test_an_old_sqlite_is_named_with_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "")
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(SystemExit, match=r"3\.35 or later is needed\. Use a newer"):
        environment.database(tmp_path)


@pytest.mark.parametrize("service", ["set-up", "web", "worker", "beat"])
def test_every_service_stops_with_a_hint_if_the_database_is_not_there(service):
    nowhere = f"127.0.0.1:{free_port()}"
    with Site(DATABASE_URL=f"postgres://{nowhere}/corpus", REDIS_URL=f"redis://{nowhere}") as site:
        assert "Cannot start. DATABASE_URL must name a database" in refusal(site, service)


@pytest.mark.parametrize(("service", "hint"), [("web", "corpus set_up"), ("worker", "REDIS_URL")])
def test_a_service_says_what_must_come_first(service, hint):
    with Site() as site:
        assert hint in refusal(site, service)


def test_serving_other_machines_needs_the_address_that_they_will_use(corpus):
    done = corpus("serve", "--host", "0.0.0.0")
    assert done.returncode == 1
    assert "set CORPUS_PUBLIC_URL" in done.stderr


def test_an_https_address_is_all_that_a_secure_site_needs():
    with Site(CORPUS_PUBLIC_URL=PUBLIC, WEB_CONCURRENCY="1") as site:
        site.migrated()
        assert "no issues" in site.corpus("check", "--deploy", "--fail-level", "WARNING")
        assert f"{PUBLIC}/set-up/" in site.corpus("set_up")
        site.start_service("web")
        health = wait_for(lambda: httpx.get(f"{site.url}/healthz", timeout=60))
        plain = httpx.get(f"{site.url}/sign-in/")
        proxy = {"Host": "corpus.example.org", "X-Forwarded-Proto": "https"}
        secure = httpx.get(f"{site.url}/sign-in/", headers=proxy)
        elsewhere = httpx.get(f"{site.url}/sign-in/", headers=proxy | {"Host": "other.example"})

    assert health.status_code == 200
    assert plain.headers["Location"] == f"{PUBLIC}/sign-in/"
    assert secure.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Secure" in secure.headers["Set-Cookie"]
    assert elsewhere.status_code == 400


def test_the_compose_file_is_valid_once_the_operator_has_chosen_the_secrets(tmp_path):
    standalone = shutil.which("docker-compose")
    require(standalone or shutil.which("docker"), "Docker Compose")
    compose = [standalone] if standalone else ["docker", "compose"]
    require(subprocess.run([*compose, "version"], capture_output=True).returncode == 0, "Compose")
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    example = (ROOT / ".env.example").read_text()

    def config(dotenv):
        (tmp_path / ".env").write_text(dotenv)
        return subprocess.run(
            [*compose, "--profile", "https", "config", "--format", "json"],
            cwd=tmp_path,
            env={name: os.environ[name] for name in ("PATH", "HOME")},
            capture_output=True,
            text=True,
        )

    chosen = {"CORPUS_PUBLIC_URL": PUBLIC, "CORPUS_SECRET_KEY": "k" * 64, "POSTGRES_PASSWORD": "p"}
    lines = {name: f"{name}={value}\n" for name, value in chosen.items()}
    for name in chosen:
        missing = config(example + "".join(line for key, line in lines.items() if key != name))
        assert missing.returncode and name in missing.stderr
    services = json.loads(config(example + "".join(lines.values())).stdout)["services"]

    assert services.keys() == SERVICES.keys()
    database = services["worker"]["environment"]["DATABASE_URL"]
    assert database == "postgres://corpus:p@postgres:5432/corpus"
    assert [port["host_ip"] for port in services["web"]["ports"]] == ["127.0.0.1"]
    assert services["https"]["logging"] == services["web"]["logging"]
    assert "ports" not in services["postgres"] | services["redis"]


def test_caddy_takes_an_address_with_a_slash_and_logs_failures_without_their_links():
    require(shutil.which("caddy"), "Caddy")
    with Site() as site:
        # The file as it is shipped, but that it listens on loopback alone.
        shipped = (ROOT / "Caddyfile").read_text()
        (site.folder / "Caddyfile").write_text(
            shipped.replace("admin off", "admin off\n\tdefault_bind 127.0.0.1")
        )
        env = {"PATH": os.environ["PATH"], "HOME": str(site.folder)}
        env |= {"CORPUS_PUBLIC_URL": f"{site.url}/", "UPSTREAM": f"127.0.0.1:{free_port()}"}
        site.start("https", shlex.split(SERVICES["https"]["command"].replace("$$", "$")), env=env)
        link = f"{site.url}/work/workers-link/"

        assert wait_for(lambda: httpx.get(link, headers={"Referer": link}), 30).status_code == 502
        wait_for(lambda: "connection refused" in site.log("https"), 30)
        assert "workers-link" not in site.log("https")
