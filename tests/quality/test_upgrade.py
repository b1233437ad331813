"""What 0.1.0 stored keeps its crowd versions, and is judged again."""

import json
import sqlite3
import zipfile
from contextlib import closing

from tests.stack import Site
from tests.stored.snapshot import FOLDER

# The stored answers are all held. This places them as 0.1.0 did once a reviewer accepted them.
ACCEPT = """
UPDATE documents_version SET slug = 'crowd-1-1', origin = 'crowd' WHERE id = 2;
UPDATE documents_rewrite SET answer_id = line_id,
    text = (SELECT text FROM quality_answer WHERE id = line_id) WHERE version_id = 2;
UPDATE quality_pool SET rules = json_set(rules, '$.min_meaning', 0.2, '$.min_confidence', 3);
UPDATE quality_verdict SET state = 'accepted';
UPDATE quality_item SET accepted = judged;
UPDATE quality_author SET accepted = judged;
INSERT INTO quality_review (answer_id, reviewer_id, decision, created_at)
    SELECT id, (SELECT min(id) FROM accounts_user), 'accepted', created_at FROM quality_answer;
"""
SCRIPT = """
import json
from documents.models import Rewrite, Version
from quality.judging import signature
from quality.models import Item, Pool, Verdict
from quality.tasks import find_outdated, judge_pools

simplified = Verdict.objects.filter(pool__kind="simplify")

def state():
    crowd = Version.objects.filter(origin="crowd").order_by("pk")
    rewrites = Rewrite.objects.filter(version__origin="crowd")
    return {
        "versions": list(crowd.values_list("slug", "crowd__pool", "crowd__number")),
        "texts": list(rewrites.values_list("text", "placement__answer__text")),
        "rules": Pool.objects.get(pk=1).rules,
        "outdated": simplified.exclude(signature=signature()).count(),
        "shortfalls": list(Item.objects.order_by("pk").values_list("shortfall", flat=True)),
    }

before = state()
find_outdated.step()
while judge_pools.step():
    pass
print(json.dumps([before, state()]))
"""


def test_stored_crowd_versions_get_their_keys_and_new_verdicts():
    with Site() as site:
        zipfile.ZipFile(FOLDER / "0.1.0/data-folder.zip").extractall(site.folder / "data")
        with closing(sqlite3.connect(site.database)) as database:
            database.executescript(ACCEPT)
        site.corpus("set_up")
        before, after = json.loads(site.corpus("shell", "-v0", "-c", SCRIPT))

    assert (len(before["texts"]), before["outdated"]) == (4, 4)
    assert before["versions"] == after["versions"][:1] == [["crowd-1-1", 1, 1]]
    assert all(text in after["texts"] for text in before["texts"])
    assert before["rules"] == {"check_time": False, "hard_level": 10, "min_confidence": 3}
    for state in (before, after):
        assert all(text == answer for text, answer in state["texts"])
        for slug, pool, number in state["versions"]:
            assert slug.replace("grade-", "") == f"crowd-{pool}-{number}"
    assert (after["outdated"], after["shortfalls"]) == (0, before["shortfalls"])
