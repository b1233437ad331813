"""What the first release could store, and this one forbids, migrates with nothing lost."""

SCRIPT = """
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

released = ("documents", "0003_index_common_pairs")
apps = MigrationExecutor(connection).migrate([released]).apps
Old = apps.get_model("documents", "Document")

def add(name, corrects=None, state="published", source=""):
    old = Old.objects.filter(name=corrects).first()
    Old.objects.create(name=name, supersedes=old, state=state, part="dev", source=source)

add("a"), add("b", "a"), add("c", "a"), add("d", "b"), add("draft", "a", "draft")
add("e"), add("f", "e", "withdrawn"), add("g", "f")
add("h", state="withdrawn"), add("i", "h"), add("j", "h")
add("demo", source="Model-written for the Everyday Corpus demo"), add("fix", "demo")
for name in ("paste", "typed", "open"):
    title, open_ = f"Notice to Zorblat ({name})", name == "open"
    old = Old.objects.create(name=name, title=title, file_name="Pasted.txt", redistributable=open_)
    old.lines.create(number=1, paragraph=1, kind="heading", text=title)
user = apps.get_model("accounts", "User").objects.create(name="Someone")
upload = user.uploads.create(details={"title": "Notice to Zorblat (typed)"})
upload.files.create(document=Old.objects.get(name="typed"))
call_command("migrate", verbosity=0)

from documents.models import CarryOver, Document
published = Document.objects.published().order_by("name")
print(*(f"{d.name}>{d.supersedes.name}" for d in published if d.supersedes))
print(*(d.name for d in published.filter(is_sample=True)))
print(published.count(), CarryOver.objects.filter(extends_campaigns=False).count())
print(*Document.objects.exclude(title="").order_by("pk"), sep=", ")
"""


def test_corrections_are_chained_the_demo_is_marked_and_restricted_headings_are_hidden(
    corpus, database_url
):
    env = {"CORPUS_DATA_DIR": "data", "DATABASE_URL": database_url}
    done = corpus("shell", "--no-imports", "-c", SCRIPT, **env)
    assert done.stdout.splitlines() == [
        "b>a c>b d>c fix>demo g>e i>h j>i",
        "demo fix",
        "10 6",
        "Pasted, Notice to Zorblat (typed), Notice to Zorblat (open)",
    ], done.stderr
