import re

import pytest

from tests.conftest import ROOT
from tests.factories import SIMPLE_LEASE, make_document, run_jobs
from tests.releases.corpus import add_version, make_release


@pytest.mark.django_db(transaction=True)
def test_the_researchers_quick_start_runs_as_written(live_server, tmp_path, monkeypatch):
    add_version(make_document(["Remit the fee."], "form", part="train"), ["Pay the fee."])
    add_version(make_document(part="test"), SIMPLE_LEASE)
    make_release()
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs/researchers.md").read_text()
    manual = manual.replace("http://127.0.0.1:8000", live_server.url)

    made = {}
    for code in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(code, made)
        run_jobs()

    assert list(made["train"]["simplified"]) == ["Pay the fee."]
    assert list(made["corpus"]["test"]["simplified"]) == SIMPLE_LEASE
    assert made["scores"]["sari"] > 0
    assert made["scores"]["harmful_edits"] == 0
