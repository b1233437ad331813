"""Pairs as line-aligned text files, in the layout of ASSET (Alva-Manchego et al., 2020).

Each part has `everyday.PART.orig`, its references in `.simp.0`, `.simp.1` and so on, and `.index`,
which names each line's document and number. A line with fewer references leaves the rest blank.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from documents.operations import Operation
from releases.archives import chunks, zip_folder
from releases.tables import Table

BATCH_LINES = 500
# A blank line means "no reference", and a merge is a rewrite of more than one line.
NOT_REFERENCES = frozenset({Operation.DELETED.value, Operation.MERGED.value})


def parallel_text(table: Table, batches: Iterable[list[tuple]]) -> Iterator[bytes]:
    line_of = itemgetter(*map(table.names.index, ["part", "document", "line", "original"]))
    simplified, operation = map(table.names.index, ["simplified", "operation"])
    usable = (row for row in chain.from_iterable(batches) if row[operation] not in NOT_REFERENCES)
    grouped = ((line, [row[simplified] for row in rows]) for line, rows in groupby(usable, line_of))
    lines = (
        (part, f"{document}\t{number}", original, *references)
        for (part, document, number, original), references in grouped
    )
    return zip_parallel(lines)


def zip_parallel(lines: Iterator[tuple[str, ...]]) -> Iterator[bytes]:
    """Each line is its part, its place, its original and then its references."""
    with TemporaryDirectory() as temporary, TemporaryFile() as archive:
        folder, lengths = Path(temporary), Counter[str]()
        while batch := list(islice(lines, BATCH_LINES)):
            parts = defaultdict(list)
            for line in batch:
                parts[line[0]].append(line[1:])
            for part, added in parts.items():
                _append(folder, part, added, lengths[part])
                lengths[part] += len(added)
        zip_folder(folder, archive)
        yield from chunks(archive)


def _append(folder: Path, part: str, lines: list[tuple[str, ...]], length: int) -> None:
    """Add lines to each file of a part, which so far has `length` lines in each."""
    width = max(len(list(folder.glob(f"everyday.{part}.*"))), *map(len, lines))
    endings = ["index", "orig", *(f"simp.{number}" for number in range(width - 2))]
    for column, ending in enumerate(endings):
        with (folder / f"everyday.{part}.{ending}").open("ab") as file:
            if not file.tell():
                file.write(b"\n" * length)
            texts = (line[column] if column < len(line) else "" for line in lines)
            file.write(("\n".join(texts) + "\n").encode())
