import pytest

from tests.releases.corpus import researcher_api


@pytest.fixture(autouse=True)
def own_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def researcher(db):
    return researcher_api()


@pytest.fixture(autouse=True)
def offline_datasets(monkeypatch, tmp_path_factory):
    """Hugging Face's libraries read these once, when a test first imports them."""
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")
    monkeypatch.setenv("HF_DATASETS_CACHE", str(tmp_path_factory.getbasetemp() / "datasets"))
