from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("simplify", "0002_draft_files")]

    operations = [migrations.RemoveField(model_name="draft", name="version_digest")]
