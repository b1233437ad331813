"""The data licence, which opens the text of documents that are not redistributable."""

from django.utils.timezone import now

from accounts.models import User
from accounts.roles import Visitor

DATA_LICENCE = (
    "Some documents here belong to others. You may use them, and all rewrites of them, only for "
    "this work or for research. Do not share them, post them or sell them. Delete your copies "
    "if we ask you to."
)


def has_accepted_licence(visitor: Visitor) -> bool:
    return isinstance(visitor, User) and visitor.accepted_licence_at is not None


def accept_licence(user: User) -> None:
    user.accepted_licence_at = user.accepted_licence_at or now()
    user.save(update_fields=["accepted_licence_at"])
