"""The table behind documents.search.index, which no model can describe."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

CREATE = {
    "sqlite": [
        "CREATE VIRTUAL TABLE documents_search USING fts5"
        "(words, tokenize='porter unicode61 remove_diacritics 0', columnsize=0)",
    ],
    # The built-in English configuration drops "not" and "before", which matter in a lease.
    "postgresql": [
        "CREATE TEXT SEARCH DICTIONARY corpus (TEMPLATE = snowball, Language = porter)",
        "CREATE TEXT SEARCH CONFIGURATION corpus (COPY = simple)",
        "ALTER TEXT SEARCH CONFIGURATION corpus ALTER MAPPING FOR asciiword, word WITH corpus",
        "CREATE TABLE documents_search (rowid bigint PRIMARY KEY, words tsvector NOT NULL)",
        "CREATE INDEX documents_search_words ON documents_search USING gin (words)",
    ],
}


def create(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for statement in CREATE[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def drop(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    schema_editor.execute("DROP TABLE documents_search")
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("DROP TEXT SEARCH DICTIONARY corpus CASCADE")


class Migration(migrations.Migration):
    dependencies = [("documents", "0001_initial")]
    operations = [migrations.RunPython(create, drop)]
