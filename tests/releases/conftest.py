import pytest

from evaluation import bootstrap
from tests.releases.corpus import researcher_api


@pytest.fixture(autouse=True)
def own_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    """Every release gets a leaderboard, whose intervals would take most of these tests' time."""
    monkeypatch.setattr(bootstrap, "RESAMPLES", 20)


@pytest.fixture
def researcher(db):
    return researcher_api()


@pytest.fixture(autouse=True)
def offline_datasets(monkeypatch, tmp_path_factory):
    """Hugging Face's libraries read these once, when a test first imports them."""
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")
    monkeypatch.setenv("HF_DATASETS_CACHE", str(tmp_path_factory.getbasetemp() / "datasets"))
