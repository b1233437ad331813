"""Bring stored corrections, the demo's documents and the search index under today's rules."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.functions import Coalesce
from django.utils.timezone import now

DEMO_SOURCE = "Model-written for the Everyday Corpus demo"
SPAN = 2**24


def chain_corrections(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each lineage's published copies follow one another, in the order of their publication."""
    documents = apps.get_model("documents", "Document").objects
    carry_overs = apps.get_model("documents", "CarryOver").objects
    documents.filter(source=DEMO_SOURCE).update(is_sample=True)
    parents = dict(documents.exclude(supersedes=None).values_list("pk", "supersedes"))
    published = documents.filter(state="published").annotate(at=Coalesce("decided_at", "added_at"))
    moments = dict(published.values_list("pk", "at"))
    samples = set(documents.filter(is_sample=True).values_list("pk", flat=True))
    placed = []
    for pk in moments:
        path = [pk]
        while path[-1] in parents and parents[path[-1]] not in path:
            path.append(parents[path[-1]])
        # Never before what it corrects, whatever the clocks said.
        moment = max(moments[copy] for copy in path if copy in moments)
        placed.append((moment, len(path), pk, path[-1]))
    newest: dict[int, int] = {}
    for _, _, pk, first in sorted(placed):
        if first in newest:
            documents.filter(pk=pk).update(supersedes=newest[first], is_sample=first in samples)
            carry_overs.create(correction_id=pk, extends_campaigns=False, due_at=now())
        newest[first] = pk


def forget_withdrawn(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    indexings = apps.get_model("documents", "Indexing").objects.filter(document__state="withdrawn")
    for pk in indexings.values_list("document", flat=True):
        statement = "DELETE FROM documents_search WHERE rowid > %s AND rowid < %s"
        schema_editor.execute(statement, [pk * SPAN, (pk + 1) * SPAN])
    if indexings.delete()[0] and schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("INSERT INTO documents_search (documents_search) VALUES ('optimize')")


class Migration(migrations.Migration):
    dependencies = [("documents", "0008_lineage")]
    operations = [
        migrations.RunPython(chain_corrections, migrations.RunPython.noop),
        migrations.RunPython(forget_withdrawn, migrations.RunPython.noop),
    ]
