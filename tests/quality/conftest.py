import pytest

from tests.factories import LEASE, SIMPLE_LEASE, make_answer, make_pool, make_user, run_jobs


@pytest.fixture
def reviewer(db):
    return make_user("reviewer")


@pytest.fixture
def pool(db):
    return make_pool(owner=make_user("organiser"))


@pytest.fixture
def held(pool):
    """An answer with a changed deadline, beside a faithful peer."""
    item = pool.items.get(text=LEASE[0])
    make_answer(item, SIMPLE_LEASE[0])
    answer = make_answer(item, SIMPLE_LEASE[0].replace("5 days", "50 days"))
    run_jobs()
    return answer
