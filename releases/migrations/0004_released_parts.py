"""A document that a release has held keeps its part."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_released(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    held = apps.get_model("releases", "Edition").documents.through.objects.values("document")
    documents = apps.get_model("documents", "Document").objects
    documents.filter(pk__in=held).update(part_source="released")


class Migration(migrations.Migration):
    dependencies = [("releases", "0003_citation"), ("documents", "0017_parts")]
    operations = [migrations.RunPython(mark_released, migrations.RunPython.noop)]
