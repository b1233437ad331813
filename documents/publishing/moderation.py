"""People's decisions on documents and versions."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils.timezone import now

from accounts.models import Role, User
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from db.states import transition
from documents.intake.flags import update_flags
from documents.models import Document, Version
from documents.publishing.originals import publish_document

Contribution = Document | Version

MAX_REASON_CHARACTERS = 2000


def waiting_documents() -> QuerySet[Document]:
    return Document.objects.filter(state=Document.State.SUBMITTED)


def waiting_versions() -> QuerySet[Version]:
    return Version.objects.select_related("document").filter(
        state=Version.State.SUBMITTED, document__state=Document.State.PUBLISHED
    )


def publish(contribution: Contribution, moderator: User, *, accept_flags: bool = False) -> None:
    """Publish what was submitted. A flagged document needs the moderator to say so."""
    _check_waiting(contribution, moderator)
    if isinstance(contribution, Document):
        published = _publish_document(contribution, moderator, accept_flags)
    else:
        states = Version.State
        published = transition(contribution, states.SUBMITTED, states.PUBLISHED, **_by(moderator))
    if not published:
        raise _decided(contribution)


def reject(contribution: Contribution, moderator: User, reason: str) -> None:
    """Hand it back to its contributor, who may mend it and submit it again."""
    _check_waiting(contribution, moderator)
    states = contribution.State
    record = {"reason": clean_reason(reason), **_by(moderator)}
    if not transition(contribution, states.SUBMITTED, states.REJECTED, **record):
        raise _decided(contribution)


def _publish_document(document: Document, moderator: User, accept_flags: bool) -> bool:
    update_flags(document)
    if document.flags and not accept_flags:
        messages = " ".join(flag["message"] for flag in document.flags[:3])
        raise InputError(f"“{document}” is flagged. {messages} To publish it, accept the flags.")
    with transaction.atomic():
        # Nobody may have edited the lines since they were screened just now.
        screened = Document.objects.filter(
            pk=document.pk, revision=document.revision, state=Document.State.SUBMITTED
        )
        return bool(screened.update(**_by(moderator))) and publish_document(document)


def _check_waiting(contribution: Contribution, user: User) -> None:
    if not user.has_role(Role.MODERATOR):
        raise PermissionDenied("This needs the moderator role.")
    if contribution.state != contribution.State.SUBMITTED:
        raise InputError(
            f"“{contribution}” is not waiting for a decision: its state is {contribution.state}."
        )


def _decided(contribution: Contribution) -> InputError:
    return InputError(f"Someone else has just changed “{contribution}”. Look at it again.")


def clean_reason(typed: str) -> str:
    if not 0 < len(reason := clean(typed)) <= MAX_REASON_CHARACTERS:
        raise InputError(f"Give a reason, in at most {MAX_REASON_CHARACTERS:,} characters.")
    return reason


def _by(user: User) -> dict[str, Any]:
    return {"decided_by": user, "decided_at": now()}
