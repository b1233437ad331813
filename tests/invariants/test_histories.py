"""Random histories of a site. Nothing may leak, be lost or be paid twice, after any step.

CORPUS_TEST_SEEDS sets how many histories run, CORPUS_TEST_FIRST_SEED which, and CORPUS_TEST_STEPS
their least length. CORPUS_TEST_READS sets how many addresses are read after each step, beside the
exports, releases, tables and files.
"""

import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from django.core.cache import cache
from django.db import connection
from hypothesis import HealthCheck, Phase, given, note, seed, settings
from hypothesis import strategies as st

from evaluation import bootstrap
from jobs.tasks import empty_database_log
from tests.factories import run_jobs
from tests.invariants.checks import INVARIANTS, a_held_site_shows_nothing
from tests.invariants.model import Model
from tests.invariants.rules import RULES
from tests.invariants.site import Site
from tests.stack import ROOT

HISTORIES = int(os.environ.get("CORPUS_TEST_SEEDS", 1))
FIRST_SEED = int(os.environ.get("CORPUS_TEST_FIRST_SEED", 0))
STEPS = int(os.environ.get("CORPUS_TEST_STEPS", 0))
BUILDING_STEPS = 12


@pytest.fixture
def folder(transactional_db, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(bootstrap, "RESAMPLES", 20)
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path / "data", tmp_path / "data" / "files"
    place = {"OPTIONS": {"location": tmp_path / "data" / "removals"}}
    settings.STORAGES = settings.STORAGES | {"removals": settings.STORAGES["removals"] | place}
    return tmp_path


def weight_of(act, fired):
    """First build, so that there is something to lose. Then hurry through the other rules."""
    if fired.total() < BUILDING_STEPS:
        return act.weight * (1 if fired[act] else 20)
    return act.weight + 0.5 if fired.total() < STEPS else act.weight + (0.01 if fired[act] else 40)


def live_through(site, model):
    """Go on until every rule has fired. Hypothesis's own state machines leave some rules out."""
    fired = Counter()
    for _ in range(STEPS + 300):
        possible = {act: found for act, choices in RULES.items() if (found := choices(model))}
        weights = [weight_of(act, fired) for act in possible]
        (act,) = site.chance.choices(list(possible), weights)
        choice = site.chance.choice(possible[act])
        note(f"{act.__name__} {getattr(choice, 'key', choice if isinstance(choice, str) else '')}")
        cache.clear()  # It counts requests against their rate limits.
        act(site, model, choice)
        fired[act] += 1
        run_jobs()
        empty_database_log.step()  # Its next turn, whichever job wrote last.
        for check in [a_held_site_shows_nothing] if model.is_on_hold else INVARIANTS:
            check(site, model)
        if fired.keys() == RULES.keys() and fired.total() >= STEPS and not model.is_on_hold:
            return
    pytest.fail(f"Never fired: {[act.__name__ for act in RULES if not fired[act]]}")


@seed(FIRST_SEED)
@settings(max_examples=HISTORIES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(number=st.integers(min_value=0))
def test_nothing_leaks_is_lost_or_is_paid_twice(folder, number):
    # Any prefix would do. With this one, the first history is short. Both databases get the same.
    live_through(Site(folder, Random(f"sqlite {FIRST_SEED + number}")), Model())


@pytest.mark.thorough
def test_the_same_on_postgresql(postgres_url):
    if connection.vendor == "postgresql":
        pytest.skip("The whole suite is running on PostgreSQL")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", __file__, "-k", "nothing_leaks"],
        env=os.environ | {"CORPUS_TEST_DATABASE_URL": postgres_url},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-8000:]
