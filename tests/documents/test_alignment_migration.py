"""Links that the first release stored are labelled, and the wider tables export from them."""

SCRIPT = """
import json
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

apps = MigrationExecutor(connection).migrate([("documents", "0003_index_common_pairs")]).apps
Old = apps.get_model("documents", "Document")
old = Old.objects.create(name="a", state="published", part="dev")
lines = [old.lines.create(number=n, paragraph=n, kind="sentence", text=f"L{n}.") for n in (1, 2, 3)]
for slug in ("aligned", "free"):
    version = old.versions.create(slug=slug, state="published", origin="person")
    for line, text in zip(lines, ("One.", "Two.", "")):
        version.rewrites.create(line=line, text=text, action="rewritten" if text else "deleted")
for number, confidence in ((1, 1), (2, 0.6)):
    version.own_sentences.create(number=number, text="S.", lines=[number], confidence=confidence)
call_command("migrate", verbosity=0)

from documents.models import Document, Rewrite
from releases.exports.files import FILES, Selection, export
print(*Rewrite.objects.order_by("pk").values_list("alignment", flat=True))
for table in ("pairs", "paragraph_pairs", "document_pairs"):
    content = b"".join(export(FILES[f"{table}.jsonl"], Selection(Document.objects.published())))
    print(*(json.loads(row)["version"] for row in content.splitlines()))
"""


def test_older_links_are_labelled_and_the_doubtful_are_left_out(corpus, database_url):
    env = {"CORPUS_DATA_DIR": "data", "DATABASE_URL": database_url}
    done = corpus("shell", "--no-imports", "-c", SCRIPT, **env)
    assert done.stdout.splitlines() == [
        "given given given automatic doubtful doubtful",
        *["free aligned aligned aligned"] * 2,
        "free aligned",
    ], done.stderr
