"""Reviewers fix answers and choose the best, and a withdrawn version's answers are excluded."""

import pytest

from documents.models import Rewrite, Version
from operations.purging import purge_answers
from quality.models import Answer, Author, Item, Verdict
from quality.pools.answers import with_originals
from quality.review.reviews import exclude_version
from quality.tasks import find_outdated, judge_pools
from tests.factories import LEASE, SIMPLE_LEASE, api_of, client_of, make_answer, run_jobs

FIXED = "The tenant must pay the rent each month to the landlord within 5 days of the due date."
SECOND = LEASE[0].replace("shall remit", "must pay")


@pytest.fixture
def api(reviewer, pool):
    client = api_of(reviewer)

    def post(path, **data):
        return client.post(f"/api/v1/pools/{pool.pk}/answers/{path}/", data, format="json")

    return post


def ranked():
    rewrites = Rewrite.objects.filter(version__is_selection=False, version__state="published")
    return list(rewrites.order_by("version__crowd__number").values_list("text", flat=True))


def state_of(answer):
    return Verdict.objects.get(pk=getattr(answer, "pk", answer)).state


def test_a_fix_is_a_new_answer_that_names_the_old_one_and_its_editor(api, held, reviewer):
    reply = api(f"{held.pk}/fix", text=FIXED)

    made = reply.json()
    assert (reply.status_code, made["verdict"], made["answer"]) == (201, "accepted", FIXED)
    assert (made["fixes"], made["fixed_by"]) == (held.pk, str(reviewer))
    assert Answer.objects.get(pk=held.pk).text == held.text
    assert state_of(held) == "excluded" and FIXED in ranked()
    run_jobs()
    assert Verdict.objects.get(pk=made["id"]).meaning > 0 and FIXED in ranked()
    assert Item.objects.values_list("judged", "accepted").get(pk=held.item_id) == (2, 2)


def test_a_fix_sent_twice_is_made_once_and_a_second_fix_is_refused(api, held):
    first, again = (api(f"{held.pk}/fix", text=FIXED).json()["id"] for _ in range(2))

    assert first == again
    assert "already fixes" in api(f"{held.pk}/fix", text=SECOND).text
    assert api(f"{first}/fix", text=SECOND).status_code == 201
    assert sorted(ranked()) == sorted([SIMPLE_LEASE[0], SECOND])


@pytest.mark.parametrize(
    "text", ["", "\u200b", "x" * 100_000, None], ids=["none", "blank", "long", "same"]
)
def test_a_fix_needs_a_new_line_of_text(api, held, text):
    assert api(f"{held.pk}/fix", text=held.text if text is None else text).status_code == 400
    assert Answer.objects.count() == 2


def test_a_fix_neither_helps_nor_costs_the_worker(api, held, pool, reviewer):
    good = Answer.objects.get(text=SIMPLE_LEASE[0])
    api(f"{held.pk}/fix", text=FIXED)
    api(f"{good.pk}/fix", text=SECOND)
    run_jobs()

    workers = api_of(reviewer).get(f"/api/v1/pools/{pool.pk}/authors/").json()["results"]
    assert {w["pseudonym"]: (w["judged"], w["accepted"]) for w in workers} == {
        held.author.pseudonym: (1, 0),
        good.author.pseudonym: (1, 1),
    }
    assert Verdict.objects.get(pk=good.pk).for_author == "accepted"


@pytest.mark.parametrize("on_the_fix", [False, True])
def test_undoing_either_answer_takes_the_fix_back(api, held, on_the_fix):
    made = api(f"{held.pk}/fix", text=FIXED).json()["id"]

    for decision in ("excluded", "undone"):
        api("review", answers=[made], decision=decision)
    assert state_of(made) == "accepted"
    api("review", answers=[made if on_the_fix else held.pk], decision="undone")
    api("review", answers=[made], decision="undone")
    run_jobs()

    assert (state_of(held), state_of(made), ranked()) == ("held", "excluded", [SIMPLE_LEASE[0]])


def test_the_tables_show_both_texts(api, held, pool, reviewer):
    api(f"{held.pk}/fix", text=FIXED)

    table = client_of(reviewer).get(f"/review/{pool.pk}/answers.csv").getvalue().decode()
    [row] = [row for row in table.splitlines() if FIXED in row]
    assert f",{held.pk},,reviewer," in row


def test_erasing_either_text_takes_the_other(api, held):
    made = api(f"{held.pk}/fix", text=FIXED).json()["id"]
    assert with_originals([made]) == [held.pk, made]

    purge_answers([held.pk])

    assert list(Answer.objects.values_list("text", flat=True)) == ranked() == [SIMPLE_LEASE[0]]


def test_the_chosen_best_stays_first_until_it_is_undone(api, held):
    assert "not accepted" in api("review", answers=[held.pk], decision="best").text
    api("review", answers=[held.pk], decision="accepted")
    before = ranked()
    last = Answer.objects.get(text=before[-1])

    assert api("review", answers=[last.pk], decision="best").json()[0]["is_best"]
    Verdict.objects.update(signature="older")
    run_jobs()
    assert ranked() == before[::-1]
    assert list(Verdict.objects.filter(is_best=True)) == [last.verdict]

    api("review", answers=[last.pk], decision="undone")
    assert ranked() == before


def test_a_fix_of_the_chosen_best_is_the_best(api, held):
    api("review", answers=[held.pk], decision="accepted")
    api("review", answers=[held.pk], decision="best")

    api(f"{held.pk}/fix", text=LEASE[0])
    run_jobs()

    assert ranked() == [LEASE[0], SIMPLE_LEASE[0]]


def test_fixing_works_without_scripts(reviewer, pool, held):
    form = {"fixed": held.pk, f"text-{held.pk}": FIXED, "text-1": "Another card's text."}

    page = client_of(reviewer).post(f"/review/{pool.pk}/decide/", form, follow=True)

    assert "Fixed: 1 answer." in page.text and FIXED in ranked()


def test_a_withdrawn_versions_answers_are_kept_and_stay_out(api, pool, held, reviewer):
    make_answer(held.item, SECOND)
    run_jobs()
    best, second = ranked()
    version = Version.objects.get(slug=f"crowd-{pool.pk}-1")
    reliability = list(Author.objects.order_by("pk").values_list("accepted"))
    Version.objects.filter(pk=version.pk).update(state="withdrawn")

    excluded = version.rewrites.get().placement.answer_id
    exclude_version(version, None)
    assert api("review", answers=[excluded], decision="undone").status_code == 400
    Verdict.objects.update(signature="older")
    find_outdated.step()
    judge_pools()

    assert (Answer.objects.get(pk=excluded).text, state_of(excluded)) == (best, "excluded")
    assert ranked() == [second]
    assert list(Author.objects.order_by("pk").values_list("accepted")) == reliability
    api("review", answers=[excluded], decision="accepted")
    assert ranked() == [best, second]
