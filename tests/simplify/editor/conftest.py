import pytest

from simplify.words import masked_model
from tests.simplify.editor.writing import Writer


@pytest.fixture
def writer(db):
    return Writer()


@pytest.fixture(autouse=True)
def no_trained_or_masked_model(monkeypatch, tmp_path):
    """The editor would otherwise load the masked model in any test that turns the parser on."""
    monkeypatch.setattr(masked_model, "MASKED", masked_model.MASKED._replace(name="not/fetched"))
    monkeypatch.setenv("CORPUS_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("CORPUS_LLM_URL", raising=False)
