"""A title is public, and the first release took a restricted document's from its heading."""

from pathlib import PurePosixPath

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery

UNTITLED = "Untitled document"
MAX_TITLE_CHARACTERS = 200


def hide_headings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A title that its contributor typed stays, and so does its correction's copy of it."""
    documents, lines, files = (
        apps.get_model("documents", name).objects for name in ("Document", "Line", "UploadFile")
    )
    sent = files.exclude(document=None).values_list("details", "upload__details")
    typed = {details.get("title") for both in sent.iterator() for details in both if details}
    first = lines.filter(document=OuterRef("pk"), number=1, kind="heading").values("text")
    restricted = documents.filter(redistributable=False).annotate(heading=Subquery(first))
    rows = restricted.exclude(heading=None).values_list("pk", "title", "heading", "file_name")
    for pk, title, heading, file_name in list(rows):
        if title == heading[:MAX_TITLE_CHARACTERS] and title not in typed:
            stem = PurePosixPath(file_name).stem
            is_quoted = " " in stem and stem.casefold() in heading.casefold()
            documents.filter(pk=pk).update(title=UNTITLED if is_quoted or not stem else stem[:300])


class Migration(migrations.Migration):
    dependencies = [("operations", "0003_withdrawal")]
    operations = [migrations.RunPython(hide_headings, migrations.RunPython.noop)]
