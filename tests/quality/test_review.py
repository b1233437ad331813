import re

import pytest
from django.utils.timezone import now

from documents.licences import RESTRICTED
from documents.models import Document, Rewrite
from quality.models import Author, Review, Verdict
from quality.tasks import judge_answers
from tests.factories import (
    LEASE,
    SIMPLE_LEASE,
    api_of,
    client_of,
    make_answer,
    make_document,
    make_pool,
    make_user,
    run_jobs,
)

pytestmark = pytest.mark.django_db
PAGES = ["", "queue/", "sample/", "workers/", "thresholds/", "report/", "answers.csv"]
ENDPOINTS = ["", "answers/", "answers/queue/", "answers/csv/", "authors/", "report/"]


def state(answer):
    return Verdict.objects.get(pk=answer.pk).state


def queued(client, pool, **filters):
    page = client.get(f"/review/{pool.pk}/queue/", filters).text
    return [int(pk) for pk in re.findall(r'data-id="(\d+)"', page)]


def everything_shown(user, pool, answer):
    client, api = client_of(user), api_of(user)
    replies = [client.get(f"/review/{pool.pk}/{p}") for p in [*PAGES, f"answers/{answer.pk}/"]]
    paths = [*ENDPOINTS, "answers/sample/", f"answers/{answer.pk}/"]
    replies += [api.get(f"/api/v1/pools/{pool.pk}/{path}") for path in paths]
    return b"".join(reply.getvalue() for reply in replies).decode()


def test_the_queue_points_at_the_changed_words_and_shows_peers(reviewer, pool, held):
    page = client_of(reviewer).get(f"/review/{pool.pk}/queue/").text

    assert "<mark><ins>50</ins></mark>" in page
    assert "Changed number, amount or date" in page
    assert SIMPLE_LEASE[0] in page


def test_a_reviewer_accepts_and_undoes_without_scripts(reviewer, pool, held):
    client, address = client_of(reviewer), f"/review/{pool.pk}/decide/"

    page = client.post(address, {"accepted": held.pk}, follow=True).text
    assert Rewrite.objects.filter(placement__answer=held).exists()
    assert "Undo your last decision (1 answer)" in page
    assert queued(client, pool) == []

    client.post(address, {"answer": [held.pk], "decision": "undone"})
    assert not Rewrite.objects.filter(placement__answer=held).exists()
    assert queued(client, pool) == [held.pk]
    assert Review.objects.count() == 2


def test_a_bulk_decision_is_all_or_nothing(reviewer, pool, held):
    empty = make_answer(held.item, "")
    elsewhere = make_answer(make_pool().items.first(), "Pay.")
    run_jobs()
    api, address = api_of(reviewer), f"/api/v1/pools/{pool.pk}/answers/review/"

    for other in (empty.pk, elsewhere.pk, 10**30):
        body = {"answers": [held.pk, other], "decision": "accepted"}
        assert api.post(address, body, format="json").status_code == 400
    assert state(held) == "held"

    body = {"answers": [held.pk, empty.pk], "decision": "excluded"}
    assert [a["verdict"] for a in api.post(address, body, format="json").json()] == ["excluded"] * 2


def test_an_impossible_id_is_not_found(reviewer, pool):
    path = f"{pool.pk}/answers/{10**30}/"

    assert client_of(reviewer).get(f"/review/{path}").status_code == 404
    assert api_of(reviewer).get(f"/api/v1/pools/{path}").status_code == 404


def test_the_least_reliable_come_first_and_one_slip_is_not_a_record(reviewer, pool, held):
    poor = Author.objects.create(pool=pool, judged=40, accepted=2)
    good = Author.objects.create(pool=pool, judged=400, accepted=360)  # The most flags of all.
    of_good, of_poor = (make_answer(held.item, held.text, author) for author in (good, poor))
    run_jobs()

    expected = [of_poor.pk, held.pk, of_good.pk]
    assert queued(client_of(reviewer), pool) == expected
    listed = api_of(reviewer).get(f"/api/v1/pools/{pool.pk}/answers/queue/").json()
    assert [answer["id"] for answer in listed] == expected


def test_the_queue_filters_by_verdict_check_and_author(reviewer, pool, held):
    unsure = make_answer(pool.items.get(text=LEASE[2]), SIMPLE_LEASE[2], confidence=1)
    run_jobs()
    client = client_of(reviewer)

    assert queued(client, pool, check="low_confidence") == [unsure.pk]
    assert queued(client, pool, author=held.author.pseudonym) == [held.pk]
    assert len(queued(client, pool, verdict="any")) == 3
    assert queued(client, pool, verdict="nonsense", author="\0") == []


def test_an_organiser_reaches_only_their_own_pools(pool, held):
    owner, other, stranger = pool.owner, make_user("organiser"), make_user()

    for user, status in [(owner, 200), (other, 404), (stranger, 403)]:
        client, api = client_of(user), api_of(user)
        assert {client.get(f"/review/{pool.pk}/{p}").status_code for p in PAGES} == {status}
        assert {api.get(f"/api/v1/pools/{pool.pk}/{p}").status_code for p in ENDPOINTS} == {status}
        assert (pool.name in client.get("/review/").text) == (user == owner)
    client_of(other).post(f"/review/{pool.pk}/decide/", {"accepted": held.pk})
    assert state(held) == "held"


def test_restricted_text_needs_the_licence_and_withdrawn_text_is_gone(reviewer):
    pool = make_pool(make_document(["Pay the zookeeper in 5 days."], licence=RESTRICTED))
    answer = make_answer(pool.items.get(), "Pay the zookeeper in 9 days.")
    run_jobs()
    assert "zookeeper" not in everything_shown(reviewer, pool, answer)
    assert "Accept the data licence" in client_of(reviewer).get(f"/review/{pool.pk}/queue/").text

    licensed = make_user("reviewer", accepted_licence_at=now())
    assert "zookeeper" in everything_shown(licensed, pool, answer)

    Document.objects.update(state="withdrawn")
    assert "zookeeper" not in everything_shown(licensed, pool, answer)
    assert api_of(licensed).get(f"/api/v1/pools/{pool.pk}/").json()["held"] == 0


def test_a_person_can_resume_and_pause_a_worker(reviewer, pool):
    name = Author.objects.create(pool=pool, judged=30, accepted=1).pseudonym
    api, address = api_of(reviewer), f"/api/v1/pools/{pool.pk}/authors/{name}/"
    assert api.get(address).json()["is_paused"]
    assert "1% to 17%" in client_of(reviewer).get(f"/review/{pool.pk}/workers/").text

    client_of(reviewer).post(f"/review/{pool.pk}/workers/{name}/", {"action": "resume"})
    assert not api.get(address).json()["is_paused"]
    assert api.patch(address, {"paused": None}, format="json").json()["is_paused"]


def test_a_habit_of_changing_nothing_also_holds_the_first_answers():
    pool = make_pool(make_document([f"Close door {number}." for number in range(15)]))
    author = Author.objects.create(pool=pool)
    for item in pool.items.all():
        make_answer(item, item.text, author, already_simple=True)
        judge_answers()

    assert set(Verdict.objects.values_list("state", "checks")) == {("held", " always_unchanged ")}
