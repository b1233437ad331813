import json

import pytest

from accounts.models import Role
from corpus_site.demo import load_demo
from corpus_site.tasks import release_demo
from corpus_text.models import store
from documents.models import Document
from quality.models import Verdict
from releases.models import Release
from releases.withdrawal import withdraw_release
from tests.factories import api_of, make_document, make_user, run_jobs
from tests.hits.checkers import check
from tests.hits.crowd import Person
from tests.releases.corpus import add_version, fetch, make_release, researcher_api, unzip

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
    assert f"accepted {OWN}" in " ".join(person.open(person.home).text.split())

    client.post("/data/access/", {"name": "Newcomer", "intended_use": "Trying the demo."})
    pairs = map(json.loads, client.get("/api/v1/exports/pairs.jsonl").getvalue().splitlines())
    assert [pair["simplified"] for pair in pairs if pair["original"] == ORIGINAL] == [OWN]


def test_the_demo_starts_before_the_model_has_come_and_is_released_after(
    with_model, monkeypatch, settings, tmp_path, clock
):
    settings.MEDIA_ROOT = tmp_path / "files"
    with monkeypatch.context() as first_start:
        first_start.setenv("CORPUS_MODELS_DIR", str(tmp_path / "empty"))
        first_start.setattr(store, "_install", refuse_connection)
        load_demo()
        run_jobs()
        assert not Verdict.objects.exists() and not Release.objects.exists()
        assert release_demo.every == 5

    clock.advance(minutes=1)
    run_jobs()
    run_jobs()

    assert Release.objects.get().state == "published"


def refuse_connection(model):
    raise ConnectionRefusedError("The hub is out of reach")


def test_the_first_visitor_has_answers_to_check(client):
    load_demo()
    run_jobs()
    assert "Try checking" in client.get("/").text

    person = Person(client.post("/demo/", {"check": ""}).url).post({"agree": "on"})

    assert len(check(person)) > 3


def test_only_the_demos_own_release_holds_the_samples_and_it_says_what_they_are(
    client, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path
    make_document(name="real")
    load_demo()
    run_jobs()
    researcher = researcher_api()

    files = unzip(fetch(researcher, "releases/demo/open.zip"))
    assert "model-written" in files["README.md"]
    assert '"real"' not in files["data/documents.jsonl"]
    for part in ("train", "dev", "test"):
        pairs = map(json.loads, files[f"data/pairs-{part}.jsonl"].splitlines())
        assert {pair["is_sample"] for pair in pairs} == {True}
    board = client.get("/leaderboard/").text
    assert "model-written" in board
    assert "Sample references" in board and "Human references" not in board

    make_release("1.0")
    real = unzip(fetch(researcher, "releases/1.0/open.zip"))
    assert not any("pairs" in name for name in real)
    assert [json.loads(row)["name"] for row in real["data/documents.jsonl"].splitlines()] == [
        "real"
    ]
    add_version(Document.objects.exclude(name="real").first(), ["Mine."], slug="by-a-person")
    withdraw_release(Release.objects.get(name="demo"), "To try it.")
    run_jobs()
    versions = unzip(fetch(researcher, "releases/demo-r2/open.zip"))["data/versions.jsonl"]
    assert {json.loads(row)["is_sample"] for row in versions.splitlines()} == {True}
    assert researcher.get("/api/v1/releases/demo-r2/").json()["is_sample"]
    assert "Release 1.0 has nothing to score against" in client.get("/leaderboard/").text


def test_a_site_without_the_demo_lets_nobody_in_uninvited(client):
    assert "Try it as a worker" not in client.get("/").text
    assert client.post("/demo/").status_code == 404
    run_jobs()
    assert release_demo.every == 3600


def test_the_samples_campaign_fits_the_apis_description_though_nobody_may_ask_for_no_answers():
    load_demo()
    api = api_of(make_user(Role.ADMINISTRATOR))
    described = api.get("/api/v1/schema/").json()["components"]["schemas"]["Campaign"]
    listed = api.get("/api/v1/campaigns/").json()["results"]

    for name in ("wanted", "cap"):
        assert described["properties"][name].get("minimum", 0) == min(c[name] for c in listed)
        refused = api.post("/api/v1/campaigns/", {"name": "None", name: 0}, format="json")
        assert "greater than or equal to 1" in refused.json()["error"]["fields"][name][0]
