import pytest

from corpus_text import limits
from corpus_text.errors import InputError
from corpus_text.isolation import read_isolated
from corpus_text.reading import read_document
from tests.corpus_text.samples import column, pdf


@pytest.fixture
def lease(tmp_path):
    path = tmp_path / "upload"
    path.write_bytes(pdf(column("Pay the café."), column("• Keep the receipt")))
    return path


def test_the_child_gives_the_same_reading_and_reports_progress(lease):
    heard = []
    reading = read_isolated(lease, "a.pdf", progress=lambda *pages: heard.append(pages))
    assert reading == read_document(lease.read_bytes(), "a.pdf")
    assert heard == [(1, 2), (2, 2)]


def test_a_refusal_keeps_its_message(lease):
    lease.write_bytes(b"%PDF-1.4 and no more")
    with pytest.raises(InputError, match=r"a\.pdf is damaged"):
        read_isolated(lease, "a.pdf")


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_PAGE_SECONDS", 0.001, "took too long"),
        ("MAX_FILE_SECONDS", 0.001, "took too long"),
        ("MAX_PARSER_MEMORY_BYTES", 1, "ran out of memory"),
    ],
)
def test_a_parser_that_passes_a_cap_fails_alone(lease, monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=rf"a\.pdf could not be read.*{cause}"):
        read_isolated(lease, "a.pdf")
