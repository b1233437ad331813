from collections import defaultdict

from django.db import migrations

UNSURE = 0.8
BATCH = 500


def fill_alignment(apps, schema_editor):
    """The aligner also gave a confidence of 1, so no older link counts as confirmed."""
    Version, Rewrite, Sentence = (
        apps.get_model("documents", name) for name in ("Version", "Rewrite", "Sentence")
    )
    for pk in list(
        Version.objects.filter(pk__in=Sentence.objects.values("version")).values_list(
            "pk", flat=True
        )
    ):
        rows = list(Sentence.objects.filter(version=pk).values_list("lines", "confidence", "kind"))
        unsure = {n for lines, confidence, _ in rows if confidence < UNSURE for n in lines}
        has_loose = unsure or any(not lines and kind != "heading" for lines, _, kind in rows)
        groups = defaultdict(list)
        for number, into, action, text in Rewrite.objects.filter(version=pk).values_list(
            "line__number", "merged_into", "action", "line__text"
        ):
            groups[into or number].append(
                (number, text, number in unsure or (action == "deleted" and has_loose))
            )
        doubtful = [row for group in groups.values() if any(r[2] for r in group) for row in group]
        # A correction's copy has other numbers, but the same lines.
        version, field, values = pk, "line__number__in", [row[0] for row in doubtful]
        while version:
            rewrites = Rewrite.objects.filter(version=version)
            rewrites.update(alignment="automatic")
            for start in range(0, len(values), BATCH):
                rewrites.filter(**{field: values[start : start + BATCH]}).update(
                    alignment="doubtful"
                )
            copies = Version.objects.filter(carried_from=version).values_list("pk", flat=True)
            version, field, values = copies.first(), "line__text__in", [row[1] for row in doubtful]


class Migration(migrations.Migration):
    dependencies = [("documents", "0014_alignment")]

    operations = [migrations.RunPython(fill_alignment, migrations.RunPython.noop)]
