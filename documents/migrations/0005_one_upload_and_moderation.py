import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('documents', '0004_remove_rewrite_answer_id'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='measure',
            name='decided_at',
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='measure',
            name='decided_by',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='measure',
            name='flags',
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='measure',
            name='reason',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='measure',
            name='withdrawn_at',
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='uploadfile',
            name='version',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='documents.version'),
        ),
        migrations.AddField(
            model_name='version',
            name='flags',
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name='uploadfile',
            name='upload',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='files', to='documents.upload'),
        ),
        migrations.AddConstraint(
            model_name='uploadfile',
            constraint=models.CheckConstraint(condition=models.Q(('upload', None), ('version', None), _connector='XOR'), name='file_of_upload_or_version'),
        ),
    ]
