"""The search index now holds pairs of common words, so every document is taken in again."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils.timezone import now


def index_again(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    indexings = apps.get_model("documents", "Indexing").objects
    indexings.update(lines_done=0, due_at=now(), claim="", tries=0)


class Migration(migrations.Migration):
    dependencies = [("documents", "0002_search_index")]
    operations = [migrations.RunPython(index_again, migrations.RunPython.noop)]
