import shutil

import pytest

from tests.needs import require
from tests.stack import postgres_bin


@pytest.fixture(scope="session")
def servers_installed():
    require(postgres_bin() and shutil.which("redis-server"), "PostgreSQL or Redis")
