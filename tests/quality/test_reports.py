import pytest

from quality.models import Appraisal
from quality.review.appraisals import appraise, next_in_sample
from quality.review.reports import pool_report
from tests.factories import LEASE, SIMPLE_LEASE, api_of, client_of, make_answer, run_jobs

pytestmark = pytest.mark.django_db
VALID = {"validity": "valid", "vocabulary": "simpler", "grammar": "equivalent", "length": "same"}


def tables(pool):
    return {table.name: dict(table.rows) for table in pool_report(pool)}


def test_the_report_counts_verdicts_findings_confidence_and_outliers(reviewer, pool, held):
    make_answer(held.item, SIMPLE_LEASE[0].replace("must", "has to"), confidence=5)
    make_answer(held.item, "")
    run_jobs()

    report = tables(pool)
    assert report["verdicts"] == {"Accepted": 2, "Held": 1, "Excluded": 1}
    assert report["findings"] == {"Changed number, amount or date": 1, "Empty": 1}
    assert list(report["table_7"].values()) == [0, 0, 0, 3, 1]
    assert report["table_8"]["50%"] == 1
    download = client_of(reviewer).get(f"/review/{pool.pk}/report/?format=csv").getvalue()
    assert b"table_7,How sure workers were,4 (Confident),3," in download


def test_the_sample_draws_every_answer_once_whatever_its_verdict(reviewer, pool, held):
    for original, simple in zip(LEASE, SIMPLE_LEASE, strict=True):
        make_answer(pool.items.get(text=original), simple)
    run_jobs()
    api, address, drawn = api_of(reviewer), f"/api/v1/pools/{pool.pk}/answers/", []

    while (reply := api.get(f"{address}sample/")).status_code == 200:
        drawn.append(pk := reply.json()["id"])
        body = {"validity": "invalid"} if pk == held.pk else VALID
        assert api.put(f"{address}{pk}/appraisal/", body, format="json").json()["is_sampled"]

    assert len(drawn) == len(set(drawn)) == 6
    table = next(table for table in pool_report(pool) if table.name == "table_9")
    assert (dict(table.rows)["Invalid"], dict(table.rows)["Simpler vocabulary"]) == (1, 5)
    assert "Of 6 sampled, 17% are ungrammatical or invalid" in table.note


def test_an_answer_that_a_reviewer_picked_stays_out_of_the_sample(reviewer, pool, held):
    following = api_of(reviewer).get(f"/api/v1/pools/{pool.pk}/answers/sample/").json()["id"]
    picked = pool.verdicts.exclude(pk=following).get().pk
    client, address = client_of(reviewer), f"/review/{pool.pk}/answers/{picked}/?sample=1"

    assert "judge its vocabulary and grammar" in client.post(address, {"validity": "valid"}).text
    assert not Appraisal.objects.exists()
    client.post(address, VALID | {"validity": "ungrammatical"})

    report = tables(pool)
    assert sum(report["table_9"].values()) == 0
    assert report["table_9_picked"]["Ungrammatical"] == sum(report["table_9_picked"].values()) == 1


def test_a_sample_of_early_answers_does_not_pass_for_one_of_them_all(pool, reviewer):
    def answer(times):
        for _ in range(times):
            make_answer(pool.items.get(text=LEASE[0]), "")
        run_jobs()

    def sample():
        while pk := next_in_sample(reviewer, pool):
            appraise(reviewer, pool.verdicts.get(pk=pk), "invalid")

    def counted():
        [table] = [table for table in pool_report(pool) if table.name == "table_9"]
        return dict(table.rows)["Invalid"]

    answer(10)
    sample()
    assert counted() == 10
    answer(30)
    assert counted() < 10
    sample()
    assert counted() == 40
