"""Writing the folder of one edition of a release."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import orjson

from documents.models import Alignment, Document
from releases import tables
from releases.citing import citation_file
from releases.exports.formats import Batches, json_lines
from releases.exports.rows import READERS, line_batches, pair_batches, read_pairs
from releases.exports.selection import Selection
from releases.frozen.card import dataset_card
from releases.frozen.croissant import croissant
from releases.frozen.crowd import CrowdRows
from releases.frozen.error_rates import error_rates
from releases.frozen.reading import FORMAT_VERSION, MANIFEST, content_hash
from releases.frozen.statement import data_statement


def write_edition(
    folder: Path, selection: Selection, about: dict[str, Any], crowd: CrowdRows | None = None
) -> dict[str, Any]:
    """Write the data and what describes it, and return the manifest. Call it in a snapshot."""
    every_link = replace(selection, alignment=Alignment.values)
    if (format_version := FORMAT_VERSION if crowd else _format_for(every_link)) == 1:
        selection = every_link
    shapes = tables.release_tables(format_version)
    written = (
        _write_table(folder, shapes[table.name], part, rows)
        for table, part, rows in _contents(selection, crowd)
        if table.name in shapes
    )
    files = sorted(filter(None, written), key=lambda file: file["path"])
    licences = Counter(selection.documents().values_list("licence", flat=True))
    manifest = {
        "format_version": format_version,
        **about,
        "hash": content_hash(files),
        "parts": {part: _part_sizes(selection, part, files) for part in Document.Part.values},
        "licences": dict(sorted(licences.items())),
        **error_rates(selection),
        "held_back": selection.documents().filter(is_held_back=True).current().count(),
        "statement": data_statement(selection),
        "crowd": crowd and {"all": crowd.totals(), "shared": _shared(files)},
        "files": files,
    }
    describe(folder, manifest)
    return manifest


def describe(folder: Path, manifest: dict[str, Any]) -> None:
    """Write the files that are not data, and so play no part in the hash."""
    for name, content in ((MANIFEST, manifest), ("croissant.json", croissant(manifest))):
        (folder / name).write_bytes(orjson.dumps(content, option=orjson.OPT_INDENT_2))
    (folder / "README.md").write_bytes(dataset_card(manifest).encode())
    (folder / "CITATION.cff").write_bytes(citation_file(manifest).encode())


def held_back_pairs(selection: Selection) -> list[dict[str, Any]]:
    batches = read_pairs(replace(selection, held_back=True))
    return [dict(zip(tables.PAIRS.names, row, strict=True)) for rows in batches for row in rows]


def _shared(files: list[dict[str, Any]]) -> dict[str, int]:
    rows = {file["table"]: file["rows"] for file in files}
    return {name: rows.get(name, 0) for name in ("answers", "votes")}


def _format_for(selection: Selection) -> int:
    """Pairs that all came from a release of format 1 are written as they came, to keep its hash."""
    pairs = selection.rewrites()
    return (
        1
        if pairs.exists() and not pairs.filter(checked_by__isnull=False).exists()
        else FORMAT_VERSION
    )


def _contents(
    selection: Selection, crowd: CrowdRows | None
) -> Iterator[tuple[tables.Table, str | None, Batches]]:
    """Yield each file's table, its part if the table is split into parts, and its rows."""
    for table in (
        tables.DOCUMENTS,
        tables.VERSIONS,
        tables.SENTENCES,
        tables.SCORES,
        tables.MEASURES,
    ):
        yield table, None, READERS[table](selection)
    if crowd:
        yield tables.SHARED_ANSWERS, None, crowd.answer_batches()
        yield tables.SHARED_VOTES, None, crowd.vote_batches()
    for part in Document.Part.values:
        in_part = replace(selection, part=[part])
        for table in (tables.LINES, tables.PAIRS, tables.PARAGRAPH_PAIRS, tables.DOCUMENT_PAIRS):
            yield table, part, READERS[table](in_part)
        picked = replace(in_part, selections=True)
        yield tables.SELECTIONS, part, read_pairs(picked)
        yield tables.DOUBTFUL_PAIRS, part, pair_batches(in_part.doubtful_rewrites())
        if in_part.superseded_ids():
            yield tables.SUPERSEDED_LINES, part, line_batches(in_part.superseded_lines())
            repeated = (pair_batches(each.superseded_rewrites()) for each in (in_part, picked))
            yield tables.SUPERSEDED_PAIRS, part, chain.from_iterable(repeated)


def _write_table(
    folder: Path, table: tables.Table, part: str | None, batches: Batches
) -> dict[str, Any] | None:
    """An empty table gets no file, as Hugging Face's loader fails on one."""
    name = f"data/{table.name}-{part}.jsonl" if part else f"data/{table.name}.jsonl"
    path, digest, rows = folder / name, hashlib.sha256(), 0
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        for chunk in json_lines(table, batches):
            file.write(chunk)
            digest.update(chunk)
            rows += chunk.count(b"\n")
    if not rows:
        path.unlink()
        return None
    return {
        "path": name,
        "table": table.name,
        "part": part,
        "rows": rows,
        "bytes": path.stat().st_size,
        "sha256": digest.hexdigest(),
    }


def _part_sizes(selection: Selection, part: str, files: list[dict[str, Any]]) -> dict[str, int]:
    rows = {file["table"]: file["rows"] for file in files if file["part"] == part}
    in_part = replace(selection, part=[part])
    current = in_part.documents().exclude(pk__in=in_part.superseded_ids())
    words = list(current.values_list("words", flat=True))
    return {
        "documents": len(words),
        "lines": rows.get(tables.LINES.name, 0),
        "words": sum(words),
        "pairs": rows.get(tables.PAIRS.name, 0),
    }
