"""The product as people install it: in a clean environment, away from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.journeys.whole_loop import go_round
from tests.needs import require
from tests.remote_crowd import RemoteWorker
from tests.stack import ROOT, Site, wait_for

UV = shutil.which("uv") or shutil.which("uv", path=ROOT / ".tools" / "bin")
# What the installer notes about where a package came from.
RECEIPTS = {"RECORD", "direct_url.json", "uv_cache.json", "uv_build.json"}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, so that changes not yet committed are tested too."""
    require(UV and shutil.which("git") and (ROOT / ".git").exists(), "uv, or a git checkout,")
    folder = tmp_path_factory.mktemp("repository")
    run("git", "init", cwd=folder)
    run("git", "--work-tree", ROOT, "add", "--all", cwd=folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run("git", *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Snapshot", cwd=folder)
    run("git", "checkout", "--", ".", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(UV, "build", "--out-dir", folder, cwd=repository)  # By way of the source archive.
    (built,) = folder.glob("*.whl")
    return built


def test_installing_from_git_gives_the_same_files_as_the_wheel(repository, wheel, tmp_path):
    def installed(package, folder):
        options = ["--python", sys.executable, "--no-deps", "--target", folder]
        run(UV, "pip", "install", *options, package, cwd=tmp_path)
        files = (path for path in folder.rglob("*") if path.is_file() and path.name not in RECEIPTS)
        return {path.relative_to(folder): path.read_bytes() for path in files}

    from_git = installed(f"git+{repository.as_uri()}", tmp_path / "git")

    assert from_git == installed(wheel, tmp_path / "wheel")
    assert Path("bin/corpus") in from_git


@pytest.fixture(scope="module")
def python(repository, wheel, tmp_path_factory):
    """An environment with the wheel and its runtime dependencies, and no development tool."""
    folder = tmp_path_factory.mktemp("installed")
    # The locked versions, which uv's cache already holds.
    locked = run(UV, "export", "--frozen", "--no-hashes", "--no-emit-project", cwd=repository)
    (folder / "locked.txt").write_text(locked)
    run(UV, "venv", "--python", sys.executable, cwd=folder)
    run(UV, "pip", "install", "--python", ".venv", "--constraint", "locked.txt", wheel, cwd=folder)
    return folder / ".venv" / "bin" / "python"


@pytest.fixture
def site(python):
    with Site() as site:
        site.python = python
        del site.env["PYTHONPATH"], site.env["DJANGO_SETTINGS_MODULE"]
        yield site


def test_the_installed_production_stack_makes_the_whole_journey(
    with_model, site, servers_installed, browser, page
):
    go_round(site.deploy(), browser, page)

    assert [name for name, process in site.running.items() if process.poll() is not None] == []


def test_the_installed_demo_turns_a_workers_answers_into_a_version(site):
    with httpx.Client(base_url=site.url, timeout=60) as browser:
        command = [site.python.with_name("corpus"), "serve", "--demo", "--port", site.port]
        site.start("web", command, env=site.env)
        site.wait_until_up()

        home = LexborHTMLParser(browser.get("/").text)
        styles = [link.attributes["href"] for link in home.css("link[rel=stylesheet]")]
        assert styles and all(browser.get(style).is_success for style in styles)
        joined = browser.post("/demo/", headers={"X-CSRFToken": browser.cookies["csrftoken"]})
        worker = RemoteWorker(site.url + joined.headers["Location"]).train().take()
        texts = {item: f"Please note: {line}" for item, line in worker.questions.items()}
        assert not worker.send(texts)

        api = site.note_setup_link(site.log("web")).administrator()
        wait_for(lambda: "Please note: " in api.get("rewrites/?page_size=1000").text, pause=0.5)
        assert browser.post("/api/v1/readability/", json={"text": "Pay the rent."}).is_success
        assert "Traceback" not in site.log("web")


@pytest.mark.parametrize("command", ["serve", "sentences"])
def test_on_windows_the_command_stops_with_one_sentence(command):
    code = (
        "import sys; sys.modules.update(fcntl=None, resource=None, pwd=None, grp=None);"
        "from corpus_site.cli import main; sys.platform = 'win32'; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, command, "--help"], cwd=ROOT, capture_output=True, text=True
    )

    [message] = done.stderr.splitlines()
    assert done.returncode == 1 and "does not run on Windows" in message
