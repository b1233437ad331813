"""Every document that has been published keeps its row, even once it is taken down."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add_rows(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    documents = apps.get_model("documents", "Document").objects
    for document in documents.filter(state="withdrawn", indexing=None).exclude(part=""):
        apps.get_model("documents", "Indexing").objects.create(document=document)


class Migration(migrations.Migration):
    dependencies = [("documents", "0010_one_correction")]
    operations = [migrations.RunPython(add_rows, migrations.RunPython.noop)]
