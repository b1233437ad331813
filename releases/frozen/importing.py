"""Loading a release into the database. A release made from the result has the same hash."""

from collections.abc import Collection, Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import QuerySet

from corpus_text.errors import InputError
from corpus_text.lines import Kind, TextLine
from db.bulk import insert_rows, update_rows
from documents.models import Alignment, Document, Line, Measure, Rewrite, Score, Sentence, Version
from documents.models.documents import DEMO_SOURCE
from documents.publishing.lineage import earlier_ids, newest_copy
from documents.publishing.originals import create_document, publish_document
from documents.versions.linking import label_alignments
from jobs.models import due_in
from releases import tables
from releases.frozen.error_rates import import_audits
from releases.frozen.reading import ReleaseFiles
from releases.models import ImportedWork

Row = dict[str, Any]
VersionIds = dict[tuple[str, str], int]
PAIR_TABLES = (tables.PAIRS, tables.SELECTIONS, tables.SUPERSEDED_PAIRS, tables.DOUBTFUL_PAIRS)
VERSION_KEY = ("document", "version")


def import_release(files: ReleaseFiles) -> tuple[int, int]:
    """Import all of it or nothing. Return the numbers of documents and versions.

    The rows are left due, so that the jobs fill in what pages show and a release does not hold.
    """
    try:
        with transaction.atomic():
            documents = _import_documents(files)
            versions = _import_versions(files, documents)
            for table in PAIR_TABLES:
                _import_rewrites(files.rows(table.name), documents, versions)
            _import_sentences(files, versions)
            _import_scores(files, documents, versions)
            _import_work(files, documents)
            imported = Version.objects.filter(document__in=documents.values())
            import_audits(files.manifest.get("audits", []), imported)
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, ValidationError, DataError, IntegrityError) as error:
        raise InputError(
            f"{files.name} has rows that do not fit the release format ({error!r}). Nothing was "
            "imported. Use the files as they were released."
        ) from error
    return len(documents), len(versions)


def _fields(row: Row, table: tables.Table, without: Collection[str] = ()) -> Row:
    given = (column.name for column in table.columns if column.since == 1 or column.name in row)
    return {name: row[name] for name in given if name not in without}


def _import_documents(files: ReleaseFiles) -> dict[str, int]:
    described = {row["name"]: row for row in files.rows("documents")}
    if taken := sorted(described.keys() & Document.objects.values_list("name", flat=True)):
        raise InputError(
            f"This site already has a document named {taken[0]}, as {files.name} does. Nothing "
            "was imported. Import it into an empty site, with another CORPUS_DATA_DIR."
        )
    ids = {}
    for name, group in groupby(files.every_line(), itemgetter("document")):
        row, lines = described[name], list(group)
        texts = [TextLine(line["text"], Kind(line["kind"]), line["paragraph"]) for line in lines]
        document = create_document(name, row["title"], texts, row["licence"], part=row["part"])
        publish_document(document)
        ids[name] = document.pk
        stored = _fields(row, tables.DOCUMENTS, without=["supersedes", "line_count"])
        stored["part_source"] = Document.PartSource.RELEASED
        stored["is_sample"] = row["source"] == DEMO_SOURCE
        Document.objects.filter(pk=document.pk).update(**stored)
        levels = zip((line["level"] for line in lines), _line_ids(document.pk), strict=True)
        update_rows(Line, ["level"], levels)
    for row in sorted(described.values(), key=itemgetter("added_at")):
        if row["supersedes"]:
            # An older release may hold two corrections of one document. The later then follows.
            corrected = newest_copy(Document.objects.get(pk=ids[row["supersedes"]]))
            if ids[row["name"]] in earlier_ids(corrected):
                raise ValueError(f"{row['name']} supersedes itself")
            Document.objects.filter(pk=ids[row["name"]]).update(supersedes=corrected)
    return ids


def _line_ids(document_id: int) -> list[int]:
    lines = Line.objects.filter(document=document_id).order_by("number")
    return list(lines.values_list("pk", flat=True))


def _import_versions(files: ReleaseFiles, documents: dict[str, int]) -> VersionIds:
    ids = {}
    for row in files.rows("versions"):
        version = Version.objects.create(
            document_id=documents[row["document"]],
            slug=row["version"],
            state=Version.State.PUBLISHED,
            **due_in(),
            **_fields(row, tables.VERSIONS, without=VERSION_KEY),
        )
        Version.objects.filter(pk=version.pk).update(added_at=row["added_at"])
        ids[row["document"], row["version"]] = version.pk
    _link_carried(Version.objects.filter(document__in=documents.values()))
    return ids


def _link_carried(versions: QuerySet[Version]) -> None:
    """A correction's copy of a version keeps its title, and the moment when it was added."""
    rows = list(versions.values_list("pk", "document", "document__supersedes", "title", "added_at"))
    sources = {(document, title, added): pk for pk, document, _, title, added in rows}
    for pk, _, corrected, title, added in rows:
        if source := sources.pop((corrected, title, added), None):
            Version.objects.filter(pk=pk).update(carried_from=source)


def _import_rewrites(pairs: Iterable[Row], documents: dict[str, int], versions: VersionIds) -> None:
    def values(row: Row) -> tuple[Any, ...]:
        newer = row.get("checked_by"), row.get("alignment", Alignment.GIVEN.value)
        return row["action"], row["simplified"], row["merged_into"], row["operation"], *newer

    columns = ["version_id", "line_id", "action", "text", "merged_into", "operation"]
    columns += ["checked_by", "alignment"]
    for name, rows in groupby(pairs, itemgetter("document")):
        lines = dict(enumerate(_line_ids(documents[name]), 1))
        rewrites = ((versions[name, r["version"]], lines[r["line"]], *values(r)) for r in rows)
        insert_rows(Rewrite, columns, rewrites)


def _import_sentences(files: ReleaseFiles, versions: VersionIds) -> None:
    for key, rows in groupby(files.rows("sentences"), itemgetter(*VERSION_KEY)):
        Sentence.objects.bulk_create(
            Sentence(
                version_id=versions[key], **_fields(row, tables.SENTENCES, without=VERSION_KEY)
            )
            for row in rows
        )
        if files.manifest["format_version"] == 1:  # Its pairs do not say how they were aligned.
            label_alignments(Version.objects.get(pk=versions[key]))


def _import_work(files: ReleaseFiles, documents: dict[str, int]) -> None:
    lines = {name: dict(enumerate(_line_ids(pk), 1)) for name, pk in documents.items()}
    by_line: dict[int, ImportedWork] = {}
    by_answer = {}
    for row in files.rows("answers"):
        pk = lines[row["document"]][row["line"]]
        if pk not in by_line:
            source = files.manifest["hash"]
            by_line[pk] = ImportedWork(line_id=pk, source=source, answers=[], votes=[])
        by_line[pk].answers.append(_numbered(row, tables.SHARED_ANSWERS))
        by_answer[row["id"]] = by_line[pk]
    for row in files.rows("votes"):
        by_answer[row["answer"]].votes.append(_numbered(row, tables.SHARED_VOTES))
    ImportedWork.objects.bulk_create(by_line.values(), batch_size=500)


def _numbered(row: Row, table: tables.Table) -> Row:
    """Its numbers will be looked up when it is released again, so they must be numbers."""
    whole = {column.name for column in table.columns if column.type == "integer"}
    return {n: row[n] and int(row[n]) if n in whole else row[n] for n in table.names}


def _import_scores(files: ReleaseFiles, documents: dict[str, int], versions: VersionIds) -> None:
    measures = {}
    for row in files.rows("measures"):
        fields = _fields(row, tables.MEASURES) | {"state": Measure.State.PUBLISHED}
        measures[row["name"]], _ = Measure.objects.get_or_create(name=row["name"], defaults=fields)
    for name, rows in groupby(files.rows("scores"), itemgetter("document")):
        Score.objects.bulk_create(
            Score(
                measure=measures[row["measure"]],
                document_id=documents[name],
                version_id=versions[name, row["version"]] if row["version"] else None,
                value=row["value"],
                signature=row["signature"],
            )
            for row in rows
        )
