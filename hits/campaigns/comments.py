"""Workers' comments. They may quote a HIT's text, so they are hidden and erased with it."""

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, TextField, Value, When

from documents.models import Document
from hits.models import Assignment, Campaign, HitItem, PassageText
from hits.models.work import in_campaign
from quality.models import Item, Vote
from quality.models.pools import item_within

LATEST_COMMENTS = 5


def with_shown_comments() -> QuerySet:
    """Give each seat a `shown_comment`, which is empty while any of its text is withdrawn."""
    present = Document.objects.present()
    lines = HitItem.objects.filter(~item_within("item", present), hit=OuterRef("hit"))
    votes = Vote.objects.filter(~item_within("ballot__item", present), assignments=OuterRef("pk"))
    texts = PassageText.objects.present().filter(readings__seat=OuterRef("pk"))
    is_hidden = Q(Exists(lines)) | Q(Exists(votes)) | Q(~Exists(texts), reading__isnull=False)
    nothing = When(Q(comment="") | is_hidden, then=Value(""))
    shown = Case(nothing, default=F("comment"), output_field=TextField())
    return Assignment.objects.annotate(shown_comment=shown)


def commented() -> QuerySet[Assignment]:
    return with_shown_comments().exclude(comment="").exclude(shown_comment="")


def latest_comments(campaign: Campaign) -> list[Assignment]:
    seats = commented().filter(in_campaign(campaign)).select_related("enrolment__worker")
    return list(seats.order_by("-pk")[:LATEST_COMMENTS])


def erase_comments(items: QuerySet[Item]) -> None:
    hits = HitItem.objects.filter(item__in=items).values("hit")
    checked = Vote.objects.filter(ballot__item__in=items).values("assignments")
    for seats in (Q(hit__in=hits), Q(pk__in=checked)):
        Assignment.objects.filter(seats).exclude(comment="").update(comment="")
