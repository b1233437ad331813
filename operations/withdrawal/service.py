"""The one way to withdraw."""

from django.core.exceptions import PermissionDenied
from django.utils.timezone import now

from accounts.models import User
from db.states import transition
from documents.models import Document, Version
from documents.publishing.moderation import clean_reason
from documents.publishing.originals import withdraw_document
from documents.publishing.withdrawing import may_withdraw


def withdraw(subject: Document | Version, user: User, reason: str) -> None:
    if not may_withdraw(subject, user):
        raise PermissionDenied(
            "Only its contributor or a moderator can withdraw it, once it has been submitted."
        )
    record = {"reason": clean_reason(reason), "decided_by": user, "decided_at": now()}
    if isinstance(subject, Document):
        withdraw_document(subject, **record)
    else:
        transition(subject, subject.state, Version.State.WITHDRAWN, withdrawn_at=now(), **record)
