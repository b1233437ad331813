import pytest

from tests.releases.corpus import researcher_api


@pytest.fixture(autouse=True)
def own_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def researcher(db):
    return researcher_api()
