"""Gives each domain and type its commonest spelling. Releases and their leaderboards keep theirs."""

from collections import defaultdict

from django.db import migrations
from django.db.models import Count


def merge_spellings(apps, schema_editor):
    published = apps.get_model("documents", "Document").objects.exclude(part="")
    for facet in ("domain", "type"):
        groups = defaultdict(list)
        for name, count in published.order_by().values_list(facet).annotate(Count("pk")):
            # In a tie, "Housing" comes before both "housing" and "HOUSING".
            rank = (-count, name.islower() or name.isupper(), name)
            groups[name.replace("’", "'").casefold()].append(rank)
        for group in groups.values():
            kept, *others = (name for *_, name in sorted(group))
            published.filter(**{f"{facet}__in": others}).update(**{facet: kept})


class Migration(migrations.Migration):
    dependencies = [("documents", "0018_version_file_warning")]

    operations = [migrations.RunPython(merge_spellings, migrations.RunPython.noop)]
