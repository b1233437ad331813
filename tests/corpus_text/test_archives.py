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
    ((_, error),) = unpack(archive({"../a.txt": "A"}), "all.zip")
    assert "outside the archive" in str(error)


@pytest.mark.parametrize(
    ("offset", "cause"), [(8, "password"), (10, "unusual compression"), (16, "damaged")]
)
def test_a_bad_member_stops_no_other(offset, cause):
    data = bytearray(archive({"a.txt": "A", "b.txt": "B"}))
    data[data.index(b"PK\x01\x02") + offset] ^= 1  # Its flags, method or checksum.

    (_, error), good = unpack(bytes(data), "all.zip")

    assert str(error).startswith("all.zip/a.txt") and cause in str(error)
    assert good == ("b.txt", b"B")


@pytest.mark.parametrize(("name", "encoding"), [("Tenant’s.txt", "utf-8"), ("Café.txt", "cp437")])
def test_a_name_with_no_stated_encoding_is_read_as_it_was_typed(name, encoding):
    written = name.encode(encoding)
    data = archive({"x" * len(written): "A"}).replace(b"x" * len(written), written)
    assert list(unpack(data, "all.zip")) == [(name, b"A")]


def test_a_path_may_begin_with_the_current_folder():
    assert list(unpack(archive({"./a.txt": "A"}), "all.zip")) == [("a.txt", b"A")]


@pytest.mark.parametrize("read", [lambda *file: list(unpack(*file)), read_document, read_rows])
def test_whatever_unpacks_too_large_is_refused(monkeypatch, read):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        read(archive({"word/document.xml": bytes(1001)}), "a")


def test_inner_archives_count_towards_the_limits(monkeypatch):
    inner = archive({"a.txt": "A", "b.txt": "B"})
    ((_, error),) = unpack(archive({"a.zip": archive({"b.zip": inner})}), "all.zip")
    assert "more than 2 archives deep" in str(error)
    monkeypatch.setattr(limits, "MAX_ARCHIVE_ENTRIES", 5)
    *read, (path, error) = unpack(archive({"a.zip": inner, "b.zip": inner}), "all.zip")
    assert (len(read), path) == (2, "b.zip") and "limit of 5 files" in str(error)
