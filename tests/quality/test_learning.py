"""A pool's own fit, and the target level that its ranking takes."""

from itertools import product

import pytest

from quality.models import Fit, Item, Placement, Verdict
from quality.review.reviews import review
from tests.factories import api_of, client_of, make_answer, make_document, make_pool, run_jobs

pytestmark = pytest.mark.django_db
THINGS = ["form", "letter", "receipt", "permit", "contract", "report", "photo", "bill"]
PLACES = ["office", "bank", "school", "clinic"]
LINE = "Please submit the {} to the local {}, along with the other papers that we asked you for."
LINES = [LINE.format(*words) for words in product(THINGS, PLACES)]


def test_a_pool_learns_what_its_reviewers_refuse(reviewer, clock, with_model):
    pool = make_pool(make_document(LINES), wanted=2, cap=5)
    Item.objects.update(quota=2)
    whole, short = [], []
    for item in pool.items.order_by("pk"):
        text = item.text.replace("submit", "send")
        whole.append(make_answer(item, text).pk)
        short.append(
            make_answer(item, text.replace("Please send", "Send").replace("local ", "")).pk
        )
    run_jobs()
    unseen = short.pop()
    assert Verdict.objects.get(pk=unseen).state == "accepted"

    def decide(count):
        review(reviewer, pool, whole[:count], "accepted")
        review(reviewer, pool, short[:count], "excluded")
        clock.advance(minutes=2)
        run_jobs()
        return api_of(reviewer).get(f"/api/v1/pools/{pool.pk}/").json()["learned_from"]

    unsure = make_answer(
        pool.items.earliest("pk"), LINES[0].replace("submit", "give"), confidence=1
    )
    run_jobs()
    review(reviewer, pool, [unsure.pk], "excluded")  # Which says nothing of its meaning.
    assert decide(5) is None
    assert decide(30) == 60
    verdict = Verdict.objects.get(pk=unseen)
    assert (verdict.state, verdict.answer.item.shortfall) == ("held", 0)
    assert "60 of this pool" in client_of(reviewer).get(pool.get_absolute_url()).text
    assert decide(31) == 60  # Too few more to judge everything again.

    Fit.objects.update(signature="older")
    Verdict.objects.filter(pk=unseen).update(signature="older")
    run_jobs()
    assert Verdict.objects.get(pk=unseen).state == "accepted"
    clock.advance(minutes=2)
    run_jobs()
    assert Verdict.objects.get(pk=unseen).state == "held"


def test_the_ranking_takes_the_target_level_and_selections_keep_to_their_grade():
    document, ranks = make_document(LINES[:1]), []
    for target in (2, 12):
        pool = make_pool(document, target_level=target)
        answer = make_answer(
            pool.items.get(), "Please send the filled-in form to the local office."
        )
        make_answer(answer.item, LINES[0].replace("submit", "send"))
        run_jobs()
        ranks.append(Verdict.objects.get(pk=answer.pk).rank)

    assert ranks[0] != ranks[1]
    selected = Placement.objects.filter(rewrite__version__is_selection=True)
    levels = selected.values_list("answer__verdict__level", "rewrite__version__target_level")
    assert levels and all(round(level) <= grade for level, grade in levels)
