from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("documents", "0006_move_version_files")]
    operations = [migrations.DeleteModel("VersionFile")]
