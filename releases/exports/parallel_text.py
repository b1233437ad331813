"""Pairs as line-aligned text files, in the layout of ASSET (Alva-Manchego et al., 2020).

Each part has `everyday.PART.orig`, its references in `.simp.0`, `.simp.1` and so on, and `.index`,
which names each line's document and number. A line with fewer references leaves the rest blank.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryFile

from corpus_text.rewrites import one_line
from corpus_text.scratch import scratch_folder
from releases.archives import chunks, zip_folder
from releases.tables import NOT_REFERENCES, Table

BATCH_LINES = 500


def parallel_text(table: Table, batches: Iterable[list[tuple]]) -> Iterator[bytes]:
    return zip_parallel(_with_references(table, chain.from_iterable(batches)))


def _with_references(table: Table, pairs: Iterable[tuple]) -> Iterator[tuple[str, ...]]:
    """Gather the pairs of each line, which come together, in the form that `zip_parallel` takes."""
    place = table.names.index
    line_of = itemgetter(place("part"), place("document"), place("line"), place("original"))
    simplified, operation = place("simplified"), place("operation")
    usable = (pair for pair in pairs if pair[operation] not in NOT_REFERENCES)
    for (part, document, number, original), of_line in groupby(usable, line_of):
        yield part, f"{document}\t{number}", original, *(pair[simplified] for pair in of_line)


def zip_parallel(lines: Iterator[tuple[str, ...]]) -> Iterator[bytes]:
    """Each line is its part, its place, its original and then its references."""
    with scratch_folder() as folder, TemporaryFile() as archive:
        lengths = Counter[str]()
        while batch := list(islice(lines, BATCH_LINES)):
            parts = defaultdict(list)
            for part, *texts in batch:
                parts[part].append(texts)
            for part, added in parts.items():
                _append(folder, part, added, lengths[part])
                lengths[part] += len(added)
        zip_folder(folder, archive)
        yield from chunks(archive)


def _append(folder: Path, part: str, lines: list[list[str]], length: int) -> None:
    """Add lines to each file of a part, which so far has `length` lines in each."""
    width = max(len(list(folder.glob(f"everyday.{part}.*"))), *map(len, lines))
    endings = ["index", "orig", *(f"simp.{number}" for number in range(width - 2))]
    for column, ending in enumerate(endings):
        with (folder / f"everyday.{part}.{ending}").open("ab") as file:
            if not file.tell():  # A new file: no earlier line had this many references.
                file.write(b"\n" * length)
            texts = (line[column] if column < len(line) else "" for line in lines)
            file.write(("\n".join(map(one_line, texts)) + "\n").encode())
