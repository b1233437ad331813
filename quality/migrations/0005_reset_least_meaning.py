"""Meaning became a probability. A threshold chosen on the old scale would let far too much pass."""

from django.db import migrations


def reset(apps, schema_editor):
    for pool in apps.get_model("quality", "Pool").objects.filter(rules__has_key="min_meaning"):
        del pool.rules["min_meaning"]
        pool.save(update_fields=["rules"])


class Migration(migrations.Migration):
    dependencies = [("quality", "0004_remove_pool_home_url")]
    operations = [migrations.RunPython(reset, migrations.RunPython.noop)]
