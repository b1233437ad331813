from django.db import migrations


def reopen(apps, schema_editor):
    """Work whose reward or refusal was cancelled had no way to be decided again."""
    stuck = apps.get_model("hits", "Visit").objects.filter(
        state__in=["approved", "refused"], payments__key="decision", payments__state="cancelled"
    )
    stuck.update(state="submitted", error="Its payment was cancelled. Decide on it again.")


class Migration(migrations.Migration):
    dependencies = [("hits", "0002_top_up")]
    operations = [migrations.RunPython(reopen, migrations.RunPython.noop)]
