"""Reading a release from its zip file or its unpacked folder. This needs no database."""

import hashlib
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

import orjson

from corpus_text.errors import InputError
from corpus_text.rewrites import one_line
from releases.tables import NOT_REFERENCES

# Every earlier format is still read. docs/researchers.md says what each one added.
FORMAT_VERSION = 2
MANIFEST = "manifest.json"
MAX_ROW_BYTES = 10_000_000


class Pair(NamedTuple):
    original: str
    simplified: str
    document: str
    line: int
    target_level: int | None
    licence: str


class ReleaseFiles:
    def __init__(self, root: Path | zipfile.Path, name: str) -> None:
        self.root, self.name = root, name
        if not (root / MANIFEST).is_file():
            raise InputError(
                f"{name} is not a release: it has no {MANIFEST}. Give a release's zip file, or "
                "the folder that it was unpacked into."
            )
        with self._open(MANIFEST) as file:
            self.manifest: dict[str, Any] = orjson.loads(file.read(MAX_ROW_BYTES))
            self._check_format()
            self._files = self.manifest["files"]
            if content_hash(self._files) != self.manifest["hash"]:
                raise self._damaged(MANIFEST)

    def _check_format(self) -> None:
        if "format_version" not in self.manifest:
            raise InputError(f"{self.name} is not a release. For a backup, use `corpus restore`.")
        if (version := self.manifest["format_version"]) not in range(1, FORMAT_VERSION + 1):
            raise InputError(
                f"{self.name} is in release format {version}, and this program reads up to "
                f"format {FORMAT_VERSION}. Upgrade Everyday Corpus."
            )

    def rows(self, table: str, part: str | None = None) -> Iterator[dict[str, Any]]:
        """Yield a table's rows, each file's only once it has matched its checksum."""
        for entry in self._files:
            if entry["table"] == table and part in (None, entry["part"]):
                with self._open(entry["path"]) as file:
                    if hashlib.file_digest(file, "sha256").hexdigest() != entry["sha256"]:
                        raise self._damaged(entry["path"])
                with self._open(entry["path"]) as file:
                    yield from map(orjson.loads, iter(lambda: file.readline(MAX_ROW_BYTES), b""))

    def every_line(self, part: str | None = None) -> Iterator[dict[str, Any]]:
        """Yield the rows of `lines`, and then those of the documents that are superseded."""
        yield from self.rows("lines", part)
        yield from self.rows("superseded_lines", part)

    @contextmanager
    def _open(self, path: str) -> Iterator[Any]:
        if Path(path).is_absolute() or ".." in Path(path).parts:
            raise self._damaged(MANIFEST)
        try:
            with (self.root / path).open("rb") as file:
                yield file
        except (
            OSError,
            KeyError,
            TypeError,
            orjson.JSONDecodeError,
            zipfile.BadZipFile,
            zlib.error,
        ):
            raise self._damaged(path) from None

    def _damaged(self, path: str) -> InputError:
        return InputError(
            f"{self.name}: {path} is missing, or has changed since the release was made. "
            "Download the release again."
        )


@contextmanager
def open_release(source: str | Path | IO[bytes]) -> Iterator[ReleaseFiles]:
    if isinstance(source, str | Path) and Path(source).is_dir():
        yield ReleaseFiles(Path(source), str(source))
        return
    try:
        archive = zipfile.ZipFile(source)
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}.") from None
    except zipfile.BadZipFile:
        raise InputError(f"{source} is not a whole zip file. Download it again.") from None
    with archive:
        yield ReleaseFiles(zipfile.Path(archive), str(source))


def content_hash(files: Iterable[dict[str, Any]]) -> str:
    """The hash of what `sha256sum` prints for the data files. The name and date play no part."""
    listing = "".join(f"{file['sha256']}  {file['path']}\n" for file in files)
    return hashlib.sha256(listing.encode()).hexdigest()


def is_reference(pair: dict[str, Any]) -> bool:
    """Whether a row of pairs is a person's rewrite of that one line."""
    return pair["origin"] != "system" and pair["operation"] not in NOT_REFERENCES


def read_train_pairs(path: str | Path) -> list[Pair]:
    """Return what a simplifier may learn from: the references in a release's train part."""
    with open_release(path) as release:
        rows = filter(is_reference, release.rows("pairs", "train"))
        pairs = (Pair(*(row[name] for name in Pair._fields)) for row in rows)
        return [pair._replace(simplified=one_line(pair.simplified)) for pair in pairs]
