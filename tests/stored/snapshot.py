"""Adds this version's stored data to the folder: `python -m tests.stored.snapshot NAME`."""

import json
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path

from tests.stack import Site

FOLDER = Path(__file__).parent
TABLES = ["documents", "lines", "versions", "pairs", "answers", "measures"]
TABLES += ["votes", "paragraph_pairs", "document_pairs"]
FILL = "from tests.stored.filling import fill; fill()"
# One process for all the tables. Sessions and the search index can be made again, so are left out.
READ = f"""
import json
from django.apps import apps
from django.core.management import call_command
for table in {TABLES}:
    call_command("export", table + ".jsonl", "--restricted", "--output", table + ".jsonl")
ours = [model for model in apps.get_models() if "django" not in model.__module__]
print(json.dumps({{model._meta.label: model.objects.count() for model in ours}}))
"""


def contents_of(site):
    """Return the rows of every export, and the number of rows of every model."""
    counts = json.loads(site.corpus("shell", "-v0", "-c", READ))
    files = {table: (site.folder / f"{table}.jsonl").read_bytes() for table in TABLES}
    exports = {table: list(map(json.loads, file.splitlines())) for table, file in files.items()}
    return {"exports": exports, "rows": counts}


def main(name):
    target = FOLDER / name
    target.mkdir()
    with Site(CORPUS_PUBLIC_URL="http://testserver", CORPUS_MODELS="off") as site:
        site.corpus("set_up")
        site.corpus("shell", "-c", FILL)
        site.corpus(
            "release", "stored", "--with-answers", "--author", "Lee, Ann", "--output", site.folder
        )
        (release,) = site.folder.glob("*full*.zip")
        (target / "release.zip").write_bytes(release.read_bytes())
        site.corpus("backup", target / "backup.zip")
        (target / "contents.json").write_text(json.dumps(contents_of(site), indent=1) + "\n")
        data = site.folder / "data"
        with closing(sqlite3.connect(site.database)) as database:
            database.execute("VACUUM")
        with zipfile.ZipFile(target / "data-folder.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for path in [site.database, *(data / "files").rglob("*")]:
                archive.write(path, path.relative_to(data))


if __name__ == "__main__":
    main(sys.argv[1])
