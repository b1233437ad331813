import pytest

from quality.judging import Rules
from quality.models import Review, Verdict
from quality.review.reviews import review
from quality.verdicts import passes
from tests.factories import LEASE, SIMPLE_LEASE, api_of, client_of, make_answer, run_jobs

pytestmark = pytest.mark.django_db


@pytest.fixture
def answers(pool, reviewer):
    """Three accepted answers of middling confidence. A person accepted the first."""
    made = [
        make_answer(pool.items.get(text=LEASE[n]), SIMPLE_LEASE[n], confidence=3) for n in range(3)
    ]
    run_jobs()
    review(reviewer, pool, [made[0].pk], Review.Decision.ACCEPTED)
    return made


def states():
    return list(Verdict.objects.order_by("pk").values_list("state", flat=True))


def test_a_preview_changes_nothing_and_foretells_the_result(pool, answers, monkeypatch):
    monkeypatch.setattr(passes, "BATCH_ANSWERS", 1)
    api, stricter = api_of(pool.owner), {"min_confidence": 4}

    preview = api.post(f"/api/v1/pools/{pool.pk}/preview/", stricter, format="json").json()
    assert preview["moves"] == [{"before": "accepted", "after": "held", "answers": 2}]
    assert states() == ["accepted"] * 3

    changed = api.post(f"/api/v1/pools/{pool.pk}/rules/", stricter, format="json").json()
    assert changed["judging"] == {"done": 0, "total": 4}
    run_jobs()
    assert states() == ["accepted", "held", "held"]
    assert api.get(f"/api/v1/pools/{pool.pk}/").json()["judging"] is None


def test_the_page_previews_then_applies_with_progress(pool, answers):
    client, address = client_of(pool.owner), f"/review/{pool.pk}/thresholds/"
    stricter = Rules(min_confidence=4).to_json()

    assert "Accepted to held" in client.post(address, stricter).text
    assert "0 of 4 lines done" in client.post(address, stricter | {"apply": 1}, follow=True).text
    run_jobs()
    assert states() == ["accepted", "held", "held"]


def test_only_the_owner_changes_the_rules(pool, reviewer):
    reply = api_of(reviewer).post(f"/api/v1/pools/{pool.pk}/rules/", {}, format="json")

    assert reply.status_code == 403


@pytest.mark.parametrize("rules", [{"min_meaning": 2}, {"min_meaning": "nan"}, {"typo": 1}, [1]])
def test_bad_rules_are_refused(pool, rules):
    reply = api_of(pool.owner).post(f"/api/v1/pools/{pool.pk}/rules/", rules, format="json")

    assert reply.status_code == 400
