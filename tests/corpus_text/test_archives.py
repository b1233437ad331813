import pytest

from corpus_text import limits
from corpus_text.archives import unpack
from corpus_text.errors import InputError
from corpus_text.reading import read_document
from corpus_text.tables import read_rows
from tests.corpus_text.samples import archive


def test_an_archive_gives_its_documents_and_not_the_system_files():
    clutter = dict.fromkeys(["__MACOSX/._b.txt", ".DS_Store", "x/~$a.docx", "x/"], "")
    data = archive({"x/b.txt": "B", "a.zip": archive({"c.txt": "C"}), **clutter})
    assert list(unpack(data, "all.zip")) == [("a.zip/c.txt", b"C"), ("x/b.txt", b"B")]


def test_a_path_that_climbs_out_of_the_archive_is_refused_not_skipped():
    with pytest.raises(InputError, match="outside the archive"):
        list(unpack(archive({"../a.txt": "A"}), "all.zip"))


def test_a_path_may_begin_with_the_current_folder():
    assert list(unpack(archive({"./a.txt": "A"}), "all.zip")) == [("a.txt", b"A")]


@pytest.mark.parametrize("read", [lambda *file: list(unpack(*file)), read_document, read_rows])
def test_whatever_unpacks_too_large_is_refused(monkeypatch, read):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        read(archive({"word/document.xml": bytes(1001)}), "a")


def test_inner_archives_count_towards_the_limits(monkeypatch):
    inner = archive({"a.txt": "A", "b.txt": "B"})
    with pytest.raises(InputError, match="more than 2 archives deep"):
        list(unpack(archive({"a.zip": archive({"b.zip": inner})}), "all.zip"))
    monkeypatch.setattr(limits, "MAX_ARCHIVE_ENTRIES", 5)
    with pytest.raises(InputError, match="limit of 5 files"):
        list(unpack(archive({"a.zip": inner, "b.zip": inner}), "all.zip"))
