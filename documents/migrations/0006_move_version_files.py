from typing import Any

from django.db import migrations
from django.utils.timezone import now


def move_version_files(apps: Any, schema_editor: Any) -> None:
    """A file that still waits keeps its content, its place in the queue and how to read it."""
    upload_file = apps.get_model("documents", "UploadFile")
    for row in apps.get_model("documents", "VersionFile").objects.order_by("pk").values():
        del row["id"]
        details = {name: row.pop(name) for name in ("layout", "first_line", "last_line", "submit")}
        upload_file.objects.create(details=details, **row)


def screen_versions(apps: Any, schema_editor: Any) -> None:
    """Contributed versions were not screened. The job that scores them now does so."""
    versions = apps.get_model("documents", "Version").objects.exclude(origin="crowd")
    versions.filter(state__in=["submitted", "published"], due_at=None).update(due_at=now())


class Migration(migrations.Migration):
    dependencies = [("documents", "0005_one_upload_and_moderation")]
    operations = [migrations.RunPython(move_version_files), migrations.RunPython(screen_versions)]
