"""Writing a backup from one consistent read, a few rows at a time."""

import base64
import json
import os
import shutil
from contextlib import ExitStack
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils.timezone import now

from corpus_text.errors import InputError
from corpus_text.scratch import scratch_folder
from operations.backups.layout import MANIFEST, Manifest, file_entry, models_as_of, table_entry
from operations.backups.removals import note_backup
from operations.purging import stored_files
from releases.exports.snapshot import snapshot
from simplify.runs.stored import models_folder
from simplify.systems.folders import SUFFIX

ROWS_AT_ONCE = 2000


def write_backup(path: Path) -> Manifest:
    """The file appears only once it is whole, and only its owner can read it."""
    if path.exists():
        raise InputError(f"{path} already exists. Name a new file.")
    try:
        with scratch_folder(path.parent) as folder:
            draft = folder / path.name
            with draft.open("wb") as file:
                manifest = _write_archive(file)
                file.flush()
                os.fsync(file.fileno())
            draft.chmod(0o600)
            draft.rename(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    return manifest


def _write_archive(file: IO[bytes]) -> Manifest:
    loader = MigrationLoader(connection)
    applied = sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
    if not applied:
        raise InputError("This database is empty. Check CORPUS_DATA_DIR and DATABASE_URL.")
    if any(key not in loader.disk_migrations for key in loader.applied_migrations):
        raise InputError("A newer version has used this database. Back it up with that one.")
    models = models_as_of(loader, applied)
    note_backup(made_at := now())  # To the microsecond, which tells one backup from another.
    manifest = Manifest(made_at.isoformat(), applied)

    def named_files() -> set[str]:
        return {name for m in models.values() for name in stored_files(m._base_manager.all())}

    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, ExitStack() as reading:
        # A job deletes an upload once it has read it, so files are copied before the rows are read.
        copied = {name for name in named_files() if _write_file(archive, name)}
        reading.enter_context(snapshot())
        for name in sorted(named_files()):
            is_there = name in copied or _write_file(archive, name)
            (manifest.files if is_there else manifest.missing_files).append(name)
        for path in sorted(models_folder().rglob(f"*{SUFFIX}")):
            manifest.simplifiers.append(path.relative_to(settings.DATA_DIR).as_posix())
            archive.write(path, manifest.simplifiers[-1])
        for model in models.values():
            _write_table(archive, model, manifest)
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))
    return manifest


def _write_file(archive: ZipFile, name: str) -> bool:
    try:
        source = default_storage.open(name)
    except FileNotFoundError:
        return False
    with source, archive.open(file_entry(name), "w", force_zip64=True) as entry:
        shutil.copyfileobj(source, entry)
    return True


def _write_table(archive: ZipFile, model: type[Model], manifest: Manifest) -> None:
    table = model._meta.db_table
    fields = model._meta.fields
    manifest.columns[table] = [str(field.column) for field in fields]
    manifest.rows[table] = 0
    values = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    rows = values.iterator(ROWS_AT_ONCE)
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    with archive.open(table_entry(table), "w", force_zip64=True) as entry:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            entry.write("".join(f"{encode(row)}\n" for row in batch).encode())
            manifest.rows[table] += len(batch)


def _as_text(value: Any) -> str:
    """Give bytes, dates and decimals in the form that their field's `to_python` reads."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
