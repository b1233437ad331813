"""The reasons that are already stored were not written for contributors, and stay private."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("documents", "0019_one_spelling")]

    operations = [
        migrations.AddField(
            model_name=name,
            name="reason_is_shared",
            field=models.BooleanField(db_default=False, default=False),
        )
        for name in ("document", "version")
    ]
