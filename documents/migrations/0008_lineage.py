import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("documents", "0007_delete_versionfile"),
    ]

    operations = [
        migrations.AddField(
            model_name="document",
            name="is_sample",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="document",
            name="stays_in_releases",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="version",
            name="carried_from",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="carried_to",
                to="documents.version",
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="stays_in_releases",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="CarryOver",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "claim",
                    models.CharField(db_default="", default="", editable=False, max_length=32),
                ),
                ("tries", models.PositiveIntegerField(db_default=0, default=0, editable=False)),
                ("error", models.TextField(db_default="", default="", editable=False)),
                ("extends_campaigns", models.BooleanField(default=True)),
                (
                    "correction",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="documents.document",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="carryover_due",
                    )
                ],
            },
        ),
    ]
