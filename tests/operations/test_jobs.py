import pytest
from django.db import OperationalError, connection

from accounts.models import Role
from documents.models import Document
from jobs.claims import work_on
from jobs.schedule import Lane
from jobs.sweeps import sweep
from tests.factories import api_of, client_of, make_document, make_user, run_jobs

pytestmark = pytest.mark.django_db


def fail(rows):
    raise OSError("disk <b>full</b>")


def refuse_queries(*details):
    raise OperationalError("server closed the connection")


def test_the_health_check_notices_a_stalled_lane(client, clock, django_assert_num_queries):
    clock.advance(hours=2)
    assert len(client.get("/healthz").json()["problems"]) == len(Lane)

    sweep(Lane.OUTSIDE, "jobs.sweeps.record_pulse")
    sweep(Lane.JUDGING, "jobs.sweeps.record_pulse")
    sweep(Lane.QUICK, "jobs.sweeps.record_pulse")
    response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json()["problems"] == ["The slow jobs have stalled."]

    sweep(Lane.SLOW, "jobs.sweeps.record_pulse")
    with django_assert_num_queries(2):
        assert client.get("/healthz").status_code == 200

    clock.advance(minutes=3)  # Reading a long scan, or a marketplace's outage, takes longer.
    assert client.get("/healthz").json()["problems"] == ["The quick jobs have stalled."]


def test_the_health_check_says_when_the_meaning_model_is_missing(client, monkeypatch, tmp_path):
    monkeypatch.delenv("CORPUS_MODELS")
    monkeypatch.setenv("CORPUS_MODELS_DIR", str(tmp_path))

    assert "corpus fetch_models" in client.get("/healthz").json()["problems"][-1]


def test_without_its_database_the_site_asks_people_to_try_again(client):
    with connection.execute_wrapper(refuse_queries):
        health, page, api = map(client.get, ["/healthz", "/", "/api/v1/documents/"])

    assert {health.status_code, page.status_code, api.status_code} == {503}
    assert "Keep this page open" in page.text
    assert api.json()["error"]["code"] == "unavailable"


def test_an_administrator_sees_a_failed_job_and_retries_it(clock):
    first, second = make_document(name="first"), make_document(name="second")
    work_on(Document.objects.all(), fail, batch=2)
    administrator = make_user(Role.ADMINISTRATOR)
    client, api = client_of(administrator), api_of(administrator)
    assert "OSError: disk &lt;b&gt;full" in client.get("/jobs/").text

    clock.advance(hours=-1)  # So that nothing falls due by itself.
    client.post("/jobs/", {"queue": "documents.Document", "id": first.pk})
    run_jobs()
    assert [row["id"] for row in api.get("/api/v1/jobs/").json()["failures"]] == [second.pk]

    assert api.post("/api/v1/jobs/retry/", {"queue": "accounts.User"}).status_code == 400
    assert api.post("/api/v1/jobs/retry/").json() == {"retried": 1}
    run_jobs()
    assert "No job has failed" in client.get("/jobs/").text
