import gc
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from hypothesis import settings as hypothesis_settings

from corpus_text.models.parser import has_parser
from corpus_text.models.store import fetch_meaning_models, has_model
from tests.needs import require
from tests.stack import (
    ROOT,
    Processes,
    make_data_folder,
    new_database,
    postgres_bin,
    start_postgres,
)

pytest_plugins = ["tests.browser"]

# Their files take longest, so they start first and the short ones fill the gaps.
SLOWEST = tuple(
    f"tests/{name}"
    for name in ("production/", "invariants/", "journeys/", "stored/", "test_access")
)

os.environ.update(
    CORPUS_MODELS="off",
    AWS_EC2_METADATA_DISABLED="true",
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    HF_HUB_DISABLE_TELEMETRY="1",
    OMP_NUM_THREADS="1",  # Spare threads of numpy and torch would spin on the other tests' core.
)
# Each of the many commands and servers that tests start would compile the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# With the word lists loaded, the default of 700 spends seconds on walking them.
gc.set_threshold(50_000)
hypothesis_settings.register_profile(
    "seeded", derandomize=True, max_examples=50, deadline=None, database=None
)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="Also run the tests marked so.")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not config.option.thorough:
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]
    if hasattr(config, "workerinput"):  # Under xdist, which hands out whole files in this order.
        items.sort(key=lambda item: not item.nodeid.startswith(SLOWEST))


@receiver(post_migrate)
def flush_search_index(app_config, **details):
    """Django's flush, which ends with this signal, leaves out the one table that has no model."""
    if app_config.name == "documents" and not app_config.get_model("Document").objects.exists():
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM documents_search")
            if connection.vendor == "sqlite":  # It keeps deleted words, which a later test finds.
                cursor.execute("INSERT INTO documents_search (documents_search) VALUES ('rebuild')")


@pytest.fixture(scope="session")
def servers_installed():
    require(postgres_bin() and shutil.which("redis-server"), "PostgreSQL or Redis")


@pytest.fixture(scope="session")
def postgres(servers_installed):
    """One server for the tests that never stop it, so it need not outlive a power cut."""
    with Processes() as processes:
        yield start_postgres(processes, "-c", "fsync=off")


@pytest.fixture
def postgres_url(postgres):
    return new_database(postgres)


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.thorough)])
def database_url(request):
    """The DATABASE_URL of an empty database of each kind."""
    return request.getfixturevalue("postgres_url") if request.param == "postgresql" else ""


@pytest.fixture
def with_parser(monkeypatch):
    """Tests run with no model unless they ask for this, `with_model` or `with_transformer`."""
    monkeypatch.delenv("CORPUS_MODELS", raising=False)
    require(has_parser(), "spaCy's English pipeline")


@pytest.fixture
def with_model(monkeypatch):
    """Judge meaning as the default install does. The model is fetched the first time."""
    monkeypatch.delenv("CORPUS_MODELS", raising=False)
    fetch_meaning_models()


@pytest.fixture
def with_transformer(monkeypatch):
    def turn_on(model):
        monkeypatch.delenv("CORPUS_MODELS", raising=False)
        require(has_model(model), f"The model {model.name}")

    return turn_on


@pytest.fixture
def corpus(tmp_path):
    """Run the `corpus` command in its own process, in an empty folder."""

    def run(*args, **env):
        own = ("DJANGO_SETTINGS_MODULE", "CORPUS_DATA_DIR", "DATABASE_URL", "REDIS_URL")
        inherited = {k: v for k, v in os.environ.items() if k not in own}
        return subprocess.run(
            [sys.executable, ROOT / "manage.py", *map(str, args)],
            cwd=tmp_path,
            env=inherited | env,
            capture_output=True,
            encoding="utf-8",
            timeout=180,
        )

    return run


@pytest.fixture
def migrated(tmp_path):
    """Give `corpus` an empty database that is up to date, which saves seconds."""
    make_data_folder(tmp_path / "corpus-data")


@pytest.fixture
def clock():
    """`clock.advance(minutes=10)` moves the time on."""

    class Clock:
        def advance(self, **span):
            traveller.shift(timedelta(**span))

    with time_machine.travel(datetime.now(UTC)) as traveller:
        yield Clock()


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()
