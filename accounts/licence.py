"""The data licence, which opens the text of documents that are not redistributable."""

from django.db import transaction
from django.utils.timezone import now

from accounts.models import User
from accounts.roles import Visitor
from jobs.removals import note_removals

DATA_LICENCE = (
    "Some documents here belong to others. You may use them, and all rewrites of them, only for "
    "this work or for research. Do not share them, post them or sell them. Delete your copies "
    "if we ask you to."
)


def has_accepted_licence(visitor: Visitor) -> bool:
    return isinstance(visitor, User) and visitor.accepted_licence_at is not None


@transaction.atomic
def accept_licence(user: User) -> None:
    if not user.accepted_licence_at:
        note_removals("accepted_licence", User.objects.filter(pk=user.pk))
    user.accepted_licence_at = user.accepted_licence_at or now()
    user.save(update_fields=["accepted_licence_at"])


@transaction.atomic
def give_up_licence(user: User) -> None:
    note_removals("declined_licence", User.objects.filter(pk=user.pk))
    user.accepted_licence_at = None
    user.save(update_fields=["accepted_licence_at"])
