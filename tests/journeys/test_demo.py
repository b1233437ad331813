import json

import pytest

from corpus_site.demo import load_demo
from documents.models import Document
from quality.models import Verdict
from tests.factories import run_jobs
from tests.hits.crowd import Person

pytestmark = pytest.mark.django_db
ORIGINAL = "Payments may be submitted by check or by electronic transfer."
OWN = "Payments can be made by check or by electronic transfer."


def test_a_newcomers_answer_is_in_a_download_and_the_samples_are_not(client):
    load_demo()
    load_demo()
    run_jobs()
    assert Document.objects.count() == 4
    assert Verdict.objects.filter(state="held").count() >= 3
    assert "Try it as a worker" in client.get("/").text

    person = Person(client.post("/demo/").url).train().do_hit({ORIGINAL: OWN}.get)
    run_jobs()
    assert f"accepted {OWN}" in person.open(person.home).text

    client.post("/data/access/", {"name": "Newcomer", "intended_use": "Trying the demo."})
    pairs = map(json.loads, client.get("/api/v1/exports/pairs.jsonl").getvalue().splitlines())
    assert [pair["simplified"] for pair in pairs if pair["original"] == ORIGINAL] == [OWN]


def test_a_site_without_the_demo_lets_nobody_in_uninvited(client):
    assert "Try it as a worker" not in client.get("/").text
    assert client.post("/demo/").status_code == 404
