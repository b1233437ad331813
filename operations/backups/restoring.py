"""Restoring a backup: build the schema that it was made with, load it, then migrate.

All of it is one transaction, so a job that is running sees no payment before it is frozen, and
no visitor sees text before it is withdrawn again.
"""

import json
import zlib
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DatabaseError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from corpus_text.errors import InputError
from db.bulk import insert_rows
from documents.models import Document, Indexing
from documents.tasks import index_lines
from hits.money.restoring import freeze_after_restore
from jobs.models import due_in
from operations.backups.hold import is_on_hold
from operations.backups.layout import (
    FORMAT,
    MANIFEST,
    Manifest,
    Migration,
    file_entry,
    models_as_of,
    table_entry,
)
from operations.backups.removals import find_list, repeat_removals, speaks_for
from operations.models import Hold
from quality.models import Pool
from releases.models import Release

# Whatever people put into an instance hangs from one of these.
ROOTS = [User, Document, Pool, Release]
# What reading a damaged zip file, or a manifest of another shape, can raise.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)
# JSON gives these fields' values in the form that the database takes.
PLAIN_FIELDS = (
    *(models.CharField, models.TextField, models.FileField, models.ForeignKey),
    *(models.IntegerField, models.FloatField, models.BooleanField),
)


class Restored(NamedTuple):
    manifest: Manifest
    removed: int  # Rows that the list of removals named.
    is_on_hold: bool


def restore_backup(path: Path, removals: Path | None = None) -> Restored:
    manifest = verify(path)
    made_at = datetime.fromisoformat(manifest.made_at)
    try:
        found = find_list(removals)
        with connection.constraint_checks_disabled(), transaction.atomic():
            load_as_it_was(path, manifest)
            _migrate_to(list(MigrationLoader(None).graph.nodes))
            freeze_after_restore()
            Indexing.objects.update(lines_done=0, **due_in())
            removed = repeat_removals(found)
            if not speaks_for(found, made_at):
                Hold.objects.create(backup_made_at=made_at)
    except (DatabaseError, OSError) as error:
        raise InputError(f"Nothing was restored from {path}: {error}") from error
    # Each database has its own kind of search index, so a backup holds none.
    while index_lines.step():
        pass
    return Restored(manifest, removed, is_on_hold())


def load_as_it_was(path: Path, manifest: Manifest) -> None:
    """Load a backup into the schema that it was made with. Call it in a transaction."""
    loader = MigrationLoader(None)
    _require_empty()
    _drop_later_schema(manifest.migrations, loader)
    _migrate_to(manifest.migrations)
    with ZipFile(path) as archive:
        _load_tables(archive, manifest, models_as_of(loader, manifest.migrations))
        for name in manifest.files:
            _load_file(archive, name)
        archive.extractall(settings.DATA_DIR, manifest.simplifiers)


def verify(path: Path) -> Manifest:
    """Read the whole archive against its checksums before anything is changed."""
    try:
        with ZipFile(path) as archive:
            fields = json.loads(archive.read(MANIFEST))
            if "migrations" not in fields:
                raise InputError(
                    f"{path} is not a backup. For a release, use `corpus import_release`."
                )
            fields["migrations"] = [(app, name) for app, name in fields["migrations"]]
            unknown = set(fields["migrations"]) - MigrationLoader(None).graph.nodes.keys()
            if fields["format"] > FORMAT or unknown:
                raise InputError(f"{path} comes from a newer version. Upgrade, then restore it.")
            manifest = Manifest(**fields)
            entries = [*map(table_entry, manifest.rows), *map(file_entry, manifest.files)]
            for entry in entries + manifest.simplifiers:
                archive.getinfo(entry)
            if damaged := archive.testzip():
                raise BadZipFile(f"{damaged} fails its checksum")
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except DAMAGE as error:
        raise InputError(
            f"{path} is damaged, or is not a backup ({error}). Use another copy."
        ) from error
    return manifest


def _require_empty() -> None:
    tables = connection.introspection.table_names()
    for model in ROOTS:
        if model._meta.db_table in tables and model._base_manager.exists():
            raise InputError(
                f"This instance already has {model._meta.verbose_name_plural}, and a restore "
                "overwrites nothing. Point CORPUS_DATA_DIR and DATABASE_URL at new, empty places."
            )


def _drop_later_schema(wanted: list[Migration], loader: MigrationLoader) -> None:
    """`set_up` may have applied later migrations to the empty tables. Not all can be reversed."""
    if not MigrationRecorder(connection).applied_migrations().keys() - set(wanted):
        return
    ours = ("django_", *(f"{app}_" for app in loader.migrated_apps))
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        # Sorted, because SQLite's search index takes its own tables with it.
        for table in sorted(connection.introspection.table_names()):
            if table.startswith(ours):
                cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} {cascade}")
        if cascade:
            cursor.execute("DROP TEXT SEARCH DICTIONARY IF EXISTS corpus CASCADE")


def _migrate_to(wanted: list[Migration]) -> None:
    def stand_in_for_commit(action: str, *details: Any) -> None:
        """PostgreSQL alters no table that has checks waiting, and a new key is checked row by row
        until the transaction ends. This runs the checks, and defers them all again.
        """
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, stand_in_for_commit)
    latest = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(latest)
        if (migration.app_label, migration.name) in wanted
    ]
    executor.migrate(latest, plan=plan)


def _load_tables(
    archive: ZipFile, manifest: Manifest, tables: dict[str, type[models.Model]]
) -> None:
    if tables.keys() != manifest.rows.keys():
        raise InputError("The backup's tables do not match its migrations. Use another copy.")
    with connection.cursor() as cursor:
        for table, model in tables.items():
            # A migration or an idle job may have left rows of its own.
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
            insert_rows(model, manifest.columns[table], _rows(archive, manifest, model))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
    connection.check_constraints()


def _rows(archive: ZipFile, manifest: Manifest, model: type[models.Model]) -> Iterator[list[Any]]:
    table = model._meta.db_table
    fields = {field.column: field for field in model._meta.fields}
    converters: list[tuple[int, Callable[[Any], Any]]] = [
        (place, partial(_for_driver, fields[column]))
        for place, column in enumerate(manifest.columns[table])
        if not isinstance(fields[column], PLAIN_FIELDS)
    ]
    with archive.open(table_entry(table)) as entry:
        for line in entry:
            row = json.loads(line)
            for place, convert in converters:
                row[place] = convert(row[place])
            yield row


def _for_driver(field: models.Field, value: Any) -> Any:
    if value is None and field.null:
        return None
    if isinstance(field, models.JSONField):
        return json.dumps(value)
    if isinstance(field, models.BinaryField):
        return bytes(field.to_python(value))
    return field.get_db_prep_save(field.to_python(value), connection)


def _load_file(archive: ZipFile, name: str) -> None:
    default_storage.delete(name)  # Left by a restore that failed. Saving would pick another name.
    with archive.open(file_entry(name)) as entry:
        default_storage.save(name, File(entry))
