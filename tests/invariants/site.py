"""The site under test, its visitors, and what it stores."""

import io
import shutil
from itertools import count
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.management.color import no_style
from django.db import connection
from django.test import Client

from accounts.models import Role
from db.log import empty_log
from documents.models import Document
from tests.factories import api_of, client_of, make_user
from tests.releases.corpus import researcher_api


def unpacked(content):
    if not content.startswith(b"PK"):
        return content
    with ZipFile(io.BytesIO(content)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


class Site:
    def __init__(self, folder, chance):
        self.folder, self.chance, self._numbers = folder, chance, count(1)
        self.removals, self.old_list = folder / "data" / "removals", folder / "old-list"
        shutil.rmtree(folder)
        self.empty()
        self.admin = make_user(*Role.values)
        self.staff, self.stranger = api_of(self.admin), Client()
        self.researcher, self.licensed = researcher_api(), researcher_api(accept_licence=True)
        self.sign_in()

    def sign_in(self):
        self.browser = client_of(self.admin)

    def empty(self):
        """As on a new machine, where ids begin again. The schema is slow to make, so it stays."""
        shutil.rmtree(self.folder / "data", ignore_errors=True)
        (self.folder / "data").mkdir(parents=True)
        tables = connection.introspection.django_table_names(only_existing=True)
        flush = connection.ops.sql_flush(no_style(), tables, reset_sequences=True)
        connection.ops.execute_sql_flush([*flush, "DELETE FROM documents_search"])
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("INSERT INTO documents_search (documents_search) VALUES ('rebuild')")
                cursor.execute("VACUUM")
            empty_log()

    def key(self, kind):
        return f"{kind}-{next(self._numbers)}"

    def document(self, name):
        return Document.objects.get(name=name)

    def post(self, path, sent=None, api=None):
        reply = (api or self.staff).post(f"/api/v1/{path}", sent, format="json")
        assert reply.status_code < 300, f"{path}: {reply.text}"

    def read(self, path, visitor, *, may_refuse=False):
        reply = visitor.get(path)
        allowed = (200, 302, 401, 403, 404, 410) if may_refuse else (200,)
        assert reply.status_code in allowed, f"{path}: {reply.status_code} {reply.text[:300]}"
        return unpacked(reply.getvalue())

    def stored_content(self):
        """Yield each table and file. PostgreSQL's own files keep deleted rows, as the docs say."""
        with connection.cursor() as cursor:
            for table in connection.introspection.table_names():
                cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
                yield table, str(cursor.fetchall())
        files = [path for path in settings.DATA_DIR.rglob("*") if path.is_file()]
        if connection.vendor == "sqlite":
            database = Path(connection.settings_dict["NAME"])
            files += [database, *database.parent.glob(f"{database.name}-wal")]
        for path in files:
            yield path.name, unpacked(path.read_bytes())
