import pytest

from accounts.models import Role
from tests.factories import make_user


@pytest.fixture
def contributor(db):
    return make_user()


@pytest.fixture
def stranger(db):
    return make_user()


@pytest.fixture
def moderator(db):
    return make_user(Role.MODERATOR)
