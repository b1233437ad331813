import pytest

from documents.models import Rewrite, Version
from jobs.models import due_in
from quality.models import Answer, Author, Item, Pool, Review, Verdict
from quality.pools.items import NewItem, add_items
from quality.verdicts.settling import settle
from tests.factories import (
    LEASE,
    SIMPLE_LEASE,
    make_answer,
    make_document,
    make_pool,
    make_user,
    run_jobs,
)

pytestmark = pytest.mark.django_db
HARMFUL = SIMPLE_LEASE[0].replace("5 days", "50 days")


def ranked_rewrites():
    rewrites = Rewrite.objects.filter(version__is_selection=False).order_by("version__slug")
    return list(rewrites.values_list("line__number", "text"))


@pytest.fixture
def item():
    return make_pool().items.get(text=LEASE[0])


def test_an_accepted_answer_lands_on_its_own_line():
    make_answer(make_pool().items.get(text=LEASE[2]), SIMPLE_LEASE[2])
    run_jobs()

    assert ranked_rewrites() == [(3, SIMPLE_LEASE[2])]


def test_a_changed_deadline_is_held_until_a_person_decides(item):
    answer = make_answer(item, HARMFUL)
    run_jobs()
    verdict = Verdict.objects.get()
    assert (verdict.state, verdict.findings[0][0]) == ("held", "changed_number")
    assert ranked_rewrites() == []

    for decision, rewrites in [("accepted", [(1, HARMFUL)]), ("undone", [])]:
        Review.objects.create(answer=answer, reviewer=make_user(), decision=decision)
        settle([item.pk])
        assert ranked_rewrites() == rewrites
    assert not Version.objects.published().exists()


def test_a_better_answer_that_comes_later_takes_first_place(item):
    weaker = LEASE[0].replace("shall remit", "must submit")
    make_answer(item, weaker, confidence=3)
    run_jobs()
    make_answer(item, SIMPLE_LEASE[0], confidence=5)
    run_jobs()

    assert ranked_rewrites() == [(1, SIMPLE_LEASE[0]), (1, weaker)]


def test_judging_an_answer_again_counts_it_once(item):
    make_answer(item, SIMPLE_LEASE[0])
    run_jobs()
    Answer.objects.update(**due_in())
    run_jobs()

    assert list(Author.objects.values_list("judged", "accepted")) == [(1, 1)]
    assert len(ranked_rewrites()) == 1


def test_a_line_that_two_documents_share_is_asked_once_and_rewritten_in_both():
    lines = [make_document(LEASE[:1]).lines.get(), make_document(LEASE[:1]).lines.get()]
    pool = Pool.objects.create(name="Shared")
    add_items(pool, [NewItem(line.text, line.pk) for line in lines])
    make_answer(pool.items.get(), SIMPLE_LEASE[0])
    run_jobs()

    assert ranked_rewrites() == [(1, SIMPLE_LEASE[0])] * 2


def test_an_item_is_short_only_once_all_that_was_asked_for_is_judged():
    item = make_pool(wanted=2, cap=5).items.get(text=LEASE[0])
    Item.objects.update(quota=2)
    make_answer(item, HARMFUL)
    run_jobs()
    assert Item.objects.get(pk=item.pk).shortfall == 0

    make_answer(item, SIMPLE_LEASE[0])
    run_jobs()
    assert Item.objects.get(pk=item.pk).shortfall == 1


def test_a_partial_version_is_compared_with_the_same_lines_of_the_original(clock):
    pool = make_pool()
    for original, simple in zip(LEASE[:2], SIMPLE_LEASE, strict=False):
        make_answer(pool.items.get(text=original), simple)
    run_jobs()
    clock.advance(minutes=1)
    run_jobs()

    version = Version.objects.get(slug=f"crowd-{pool.pk}-1")
    assert (version.covered, version.before["sentences"]) == (2, 2)
    assert version.flesch_kincaid < version.before["flesch_kincaid"]


def test_a_version_that_has_a_pools_slug_is_left_alone(item):
    """As one from an imported release may have."""
    slug = f"crowd-{item.pool_id}-1"
    other = Version.objects.create(document=item.line.document, slug=slug, origin="crowd")
    other.rewrites.create(line=item.line, text="Pay.")
    answer = make_answer(item, SIMPLE_LEASE[0])
    run_jobs()

    assert other.rewrites.get().text == "Pay."
    placed = answer.placements.get(rewrite__version__is_selection=False).rewrite
    assert (placed.version.crowd.pool, placed.version.crowd.number) == (item.pool, 1)
