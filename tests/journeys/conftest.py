import shutil

import pytest

from tests.needs import require
from tests.stack import Site, postgres_bin


@pytest.fixture(params=["serve", "production"])
def site(request):
    """An empty site: under `corpus serve`, and then on PostgreSQL, Redis and Celery."""
    with Site() as site:
        if request.param == "serve":
            yield site.serve()
        else:
            require(postgres_bin(), "PostgreSQL")
            require(shutil.which("redis-server"), "Redis")
            yield site.deploy()
