import io
import json
import re
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from tests.factories import SIMPLE_LEASE, make_document, run_jobs
from tests.releases.corpus import add_version, make_leaderboard
from tests.stack import ROOT


@pytest.mark.django_db(transaction=True)
def test_the_researchers_quick_start_runs_as_written(live_server, tmp_path, monkeypatch):
    form = make_document(["Remit the fee.", "Thank you."], "form", part="train")
    add_version(form, ["Pay the fee.", ""])
    add_version(make_document(part="test"), SIMPLE_LEASE)
    make_leaderboard()
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/researchers.md").read_text()
    manual = manual.replace("http://127.0.0.1:8000", live_server.url)

    first, *rest = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    made = {}
    exec(first, made)
    made["time"] = SimpleNamespace(sleep=lambda seconds: run_jobs())  # Jobs run as time passes.
    for code in rest:
        exec(code, made)

    assert list(made["train"]["simplified"]) == ["Pay the fee."]
    assert list(made["corpus"]["test"]["simplified"]) == SIMPLE_LEASE
    scores = made["entry"]["scores"]
    assert scores["sari"] > 0
    assert scores["harmful_edits"] == 0

    ZipFile(io.BytesIO(made["call"]("leaderboards/1.0/references.zip").content)).extractall()
    Path("outputs.txt").write_text("\n".join(made["outputs"]))
    words = re.search(r"^corpus (evaluate .*)", manual, re.MULTILINE)[1].split()
    printed = io.StringIO()
    arguments = (name for word in words for name in sorted(Path().glob(word)) or [word])
    call_command(*map(str, arguments), "--json", stdout=printed)
    offline = json.loads(printed.getvalue())
    # The command also gives scores for whole documents.
    assert scores.pop("intervals").items() <= offline["intervals"].items()
    assert scores.items() <= offline.items()
