"""Finding a piece of text wherever an instance holds it."""

from pathlib import Path

from django.conf import settings
from django.db import connection


def places_holding(text):
    """Return the tables, the search index among them, and the stored files that hold the text."""
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            if text.lower() in str(cursor.fetchall()).lower():
                found.add(table)
    files = (path for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file())
    return found | {path.name for path in files if text.encode() in path.read_bytes()}
