from django.db import migrations
from django.db.models import OuterRef, Subquery


def credit_reviewers(apps, schema_editor):
    reviews = apps.get_model("quality", "Review").objects.filter(answer=OuterRef("pk"))
    latest = Subquery(reviews.order_by("-pk").values("decision")[:1])
    verdicts = apps.get_model("quality", "Verdict").objects
    decided = verdicts.annotate(latest=latest).filter(latest__isnull=False).exclude(latest="undone")
    verdicts.filter(pk__in=decided.values("pk")).update(checked_by="reviewer")
    rewrites = apps.get_model("documents", "Rewrite").objects
    rewrites.filter(placement__answer__verdict__checked_by="reviewer").update(checked_by="reviewer")
    items = apps.get_model("quality", "Item").objects
    confirmed = verdicts.filter(checked_by="reviewer", state="accepted")
    items.filter(pk__in=confirmed.values("answer__item")).update(is_confirmed=True)


class Migration(migrations.Migration):
    dependencies = [("quality", "0006_checking"), ("documents", "0012_checking")]

    operations = [migrations.RunPython(credit_reviewers)]
