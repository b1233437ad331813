"""Fill the new tables and columns from what 0.1.0 stored."""

import re
from itertools import islice

from django.db import migrations
from django.db.models import Exists, OuterRef

CROWD_SLUG = re.compile(r"crowd-(\d{1,9})-(grade-)?(\d{1,9})")
# 0.1.0 stored every threshold. One that nobody changed should follow the default from now on.
OLD_DEFAULTS = {
    "hold_changed_facts": True,
    "min_meaning": 0.15,
    "max_contradiction": 0.9,
    "min_entailment": 0.008,
    "near_similarity": 0.97,
    "far_similarity": 0.3,
    "hard_level": 8.0,
    "max_level_rise": 0.5,
    "outlier_similarity": 0.5,
    "outlier_min_answers": 5,
    "min_confidence": 2,
    "check_time": True,
    "min_seconds_per_word": 0.5,
    "min_typed_share": 0.5,
    "same_text_new_words": 5,
    "max_unchanged_share": 0.7,
}


def link_versions(apps, schema_editor):
    """A version from an imported release has such a slug too, but its rewrites name no answer."""
    Version, Rewrite = (apps.get_model("documents", name) for name in ("Version", "Rewrite"))
    CrowdVersion = apps.get_model("quality", "CrowdVersion")
    pools = set(apps.get_model("quality", "Pool").objects.values_list("pk", flat=True))
    imported = Exists(Rewrite.objects.filter(version=OuterRef("pk"), answer_id=None))
    versions = Version.objects.filter(~imported, origin="crowd")
    CrowdVersion.objects.bulk_create(
        (
            CrowdVersion(
                version_id=pk,
                document_id=document,
                pool_id=int(found[1]),
                is_selection=bool(found[2]),
                number=int(found[3]),
            )
            for pk, document, slug in versions.values_list("pk", "document", "slug")
            if (found := CROWD_SLUG.fullmatch(slug)) and int(found[1]) in pools
        ),
        batch_size=1000,
    )


def link_rewrites(apps, schema_editor):
    Answer, Placement = (apps.get_model("quality", name) for name in ("Answer", "Placement"))
    rewrites = apps.get_model("documents", "Rewrite").objects
    rows = rewrites.filter(answer_id__in=Answer.objects.values("pk")).values_list("pk", "answer_id")
    remaining = rows.iterator()
    while batch := list(islice(remaining, 1000)):
        Placement.objects.bulk_create(Placement(rewrite_id=r, answer_id=a) for r, a in batch)


def fill_verdicts(apps, schema_editor):
    verdicts = apps.get_model("quality", "Verdict").objects
    verdicts.filter(pool__kind="simplify").update(signature="0.1.0")
    verdicts.filter(state="accepted").update(is_credited=True)
    first = apps.get_model("quality", "Placement").objects.filter(
        rewrite__version__crowd__number=1, rewrite__version__crowd__is_selection=False
    )
    verdicts.filter(pk__in=first.values("answer")).update(is_best=True)


def drop_default_rules(apps, schema_editor):
    for pool in apps.get_model("quality", "Pool").objects.all():
        pool.rules = {k: value for k, value in pool.rules.items() if value != OLD_DEFAULTS.get(k)}
        pool.save(update_fields=["rules"])


class Migration(migrations.Migration):
    dependencies = [("quality", "0002_real_keys")]
    run_before = [("documents", "0004_remove_rewrite_answer_id")]
    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (link_versions, link_rewrites, fill_verdicts, drop_default_rules)
    ]
