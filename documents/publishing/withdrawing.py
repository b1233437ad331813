"""Hiding a document or a version. `operations.withdrawal` does all that follows from it."""

from accounts.models import Role
from accounts.roles import Visitor, has_role
from documents.models import Document, Version


def may_withdraw(subject: Document | Version, visitor: Visitor) -> bool:
    return subject.state in (subject.State.SUBMITTED, subject.State.PUBLISHED) and (
        has_role(visitor, Role.MODERATOR) or subject.is_contributed_by(visitor)
    )
