from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evaluation", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="output",
            name="is_erased",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
