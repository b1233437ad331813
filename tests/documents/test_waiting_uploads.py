import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.timezone import now

from documents.models import UploadFile
from documents.versions.contributions import create_version
from tests.factories import SIMPLE_LEASE, make_document, run_jobs


@pytest.mark.django_db(transaction=True)
def test_a_version_whose_file_waited_through_the_upgrade_is_read():
    about = {"contributor": None, "origin": "person", "title": "Plain", "method": "By hand"}
    version = create_version(make_document(), [], state="reading", **about)
    key = default_storage.save("uploads/old", ContentFile(" ".join(SIMPLE_LEASE[1:3]).encode()))
    loader = MigrationLoader(connection)
    (move,) = (m for name, m in loader.disk_migrations.items() if "move_version_files" in name[1])
    apps = loader.project_state(move.dependencies).apps
    old = apps.get_model("documents", "VersionFile")
    with connection.schema_editor() as editor:
        editor.create_model(old)
    try:
        asked = {"layout": "text", "first_line": 2, "last_line": 3, "submit": True}
        old.objects.create(version_id=version.pk, name="a.txt", content=key, due_at=now(), **asked)
        move.operations[0].code(apps, None)
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(old)

    run_jobs()

    version.refresh_from_db()
    rewrites = dict(version.rewrites.values_list("line__number", "text"))
    assert (version.state, rewrites[2], rewrites[3]) == ("submitted", *SIMPLE_LEASE[1:3])
    assert not UploadFile.objects.exists() and not default_storage.exists(key)
