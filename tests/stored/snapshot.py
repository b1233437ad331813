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
FILL = "from tests.access.world import World; World()"


def exports(site):
    def rows(table):
        printed = site.corpus("export", f"{table}.jsonl", "--restricted")
        return [json.loads(row) for row in printed.split("\n") if row]

    return {table: rows(table) for table in TABLES}


def row_counts(site):
    """Of every table that is ours. Sessions and the search index can be made again."""
    count = (
        "import json; from django.apps import apps; print(json.dumps({m._meta.label: "
        "m.objects.count() for m in apps.get_models() if 'django' not in m.__module__}))"
    )
    return json.loads(site.corpus("shell", "-v0", "-c", count))


def main(name):
    target = FOLDER / name
    target.mkdir()
    with Site(CORPUS_PUBLIC_URL="http://testserver", CORPUS_MODELS="off") as site:
        site.corpus("set_up")
        site.corpus("shell", "-c", FILL)
        site.corpus("release", "stored", "--output", site.folder)
        (release,) = site.folder.glob("*full*.zip")
        (target / "release.zip").write_bytes(release.read_bytes())
        site.corpus("backup", target / "backup.zip")
        contents = {"exports": exports(site), "rows": row_counts(site)}
        (target / "contents.json").write_text(json.dumps(contents, indent=1) + "\n")
        data = site.folder / "data"
        with closing(sqlite3.connect(data / "corpus.sqlite3")) as database:
            database.execute("VACUUM")
        with zipfile.ZipFile(target / "data-folder.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for path in [data / "corpus.sqlite3", *(data / "files").rglob("*")]:
                archive.write(path, path.relative_to(data))


if __name__ == "__main__":
    main(sys.argv[1])
