"""A process that is killed leaves none of people's files behind."""

import subprocess
import sys
import tempfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from corpus_text.scratch import scratch_folder
from jobs.tasks import remove_abandoned_scratch
from tests.stack import ROOT

READING = """
import sys
from pathlib import Path
from corpus_text.scratch import scratch_folder
with scratch_folder(Path(sys.argv[1])) as folder:
    (folder / "theirs.pdf").write_text("Private")
    print(flush=True)
    input()
"""


@pytest.fixture(autouse=True)
def temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def test_a_killed_process_has_its_scratch_removed_and_a_living_one_keeps_its_own(tmp_path):
    def files():
        remove_abandoned_scratch.step()
        return {path.name for path in tmp_path.rglob("*.pdf")}

    command, pipe = [sys.executable, "-c", READING, tmp_path], subprocess.PIPE
    with (
        scratch_folder() as own,
        subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe) as other,
    ):
        (own / "ours.pdf").touch()
        other.stdout.readline()
        assert files() == {"ours.pdf", "theirs.pdf"}
        other.kill()
        other.wait()
        assert files() == {"ours.pdf"}
    assert list(tmp_path.iterdir()) == []


def test_a_large_upload_never_has_a_name_on_disk(rf, tmp_path):
    data = b"Private. " * 400_000
    request = rf.post("/", {"file": SimpleUploadedFile("lease.txt", data)})

    with request.FILES["file"] as file:
        assert (file.name, file.size, file.read()) == ("lease.txt", len(data), data)
        assert list(tmp_path.iterdir()) == []
