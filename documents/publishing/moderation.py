"""Documents, versions and measures on their way from a contributor to the public."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.timezone import now

from accounts.models import Role, User
from accounts.roles import Visitor, has_role
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from db.states import transition
from documents.intake.flags import Contribution, update_flags
from documents.models import Document, Measure, Version
from documents.models.moderated import WITH_CONTRIBUTOR
from documents.publishing.originals import publish_document
from jobs.removals import note_removals

MAX_REASON_CHARACTERS = 2000


def waiting_documents() -> QuerySet[Document]:
    return Document.objects.filter(state=Document.State.SUBMITTED)


def waiting_versions() -> QuerySet[Version]:
    """Publishing clears a version's flags. So if it has some, it came in some other way."""
    unseen = Q(state=Version.State.PUBLISHED, flags__0__isnull=False)
    return Version.objects.select_related("document").filter(
        Q(state=Version.State.SUBMITTED) | unseen, document__state=Document.State.PUBLISHED
    )


def submit(contribution: Document | Version, user: User) -> None:
    if not contribution.is_contributed_by(user):
        raise PermissionDenied("Only its contributor can submit it.")
    if isinstance(contribution, Version) and not contribution.rewrites.exists():
        raise InputError(f"“{contribution}” rewrites no line yet, so there is nothing to submit.")
    if not transition(contribution, WITH_CONTRIBUTOR, contribution.State.SUBMITTED, reason=""):
        raise InputError(f"“{contribution}” has already been submitted.")
    if contribution.flags is not None:  # Otherwise the job is about to screen it.
        update_flags(contribution)


def discard(contribution: Document | Version, user: User) -> None:
    own = type(contribution).objects.filter(pk=contribution.pk, contributor=user)
    if not own.filter(state__in=WITH_CONTRIBUTOR).delete()[0]:
        raise PermissionDenied("You can discard only your own draft, or what was rejected.")


def open_decisions(contribution: Contribution, visitor: Visitor) -> set[str]:
    """Return the states that the visitor may give it now."""
    states = contribution.State
    if not has_role(visitor, Role.MODERATOR):
        return set()
    if isinstance(contribution, Measure):  # Reversing a decision is how one is taken down.
        both = set() if contribution.is_computed else {states.PUBLISHED, states.REJECTED}
        return {state for state in both if state != contribution.state}
    if contribution.state == states.SUBMITTED:
        return {states.PUBLISHED, states.REJECTED}
    is_unseen = isinstance(contribution, Version) and contribution.flags
    return {states.PUBLISHED} if is_unseen and contribution.state == states.PUBLISHED else set()


def publish(
    contribution: Contribution, moderator: User, *, accept_flags: bool = False, mark: str = ""
) -> None:
    """Screen it, and publish it. If it is flagged, the moderator must accept that.

    `mark` is the one that it had when they read it.
    """
    _check_open(contribution, moderator, contribution.State.PUBLISHED, mark)
    update_flags(contribution)
    if contribution.flags and not accept_flags:
        messages = " ".join(flag["message"] for flag in contribution.flags[:3])
        raise InputError(
            f"“{contribution}” is flagged. {messages} To publish it, accept the flags."
        )
    record = {"reason": "", **_by(moderator)}
    if isinstance(contribution, Document):
        published = _publish_unedited(contribution, record)
    else:
        published = transition(
            contribution, contribution.state, contribution.State.PUBLISHED, flags=[], **record
        )
    if not published:
        raise _decided(contribution)
    _note_measure("returned_measure", contribution)


def reject(contribution: Contribution, moderator: User, reason: str, mark: str = "") -> None:
    """Hand it back to its contributor. Only a measure may be rejected without a reason."""
    _check_open(contribution, moderator, contribution.State.REJECTED, mark)
    if reason or not isinstance(contribution, Measure):
        reason = clean_reason(reason)
    record = {"reason": reason, **_by(moderator)}
    if not transition(contribution, contribution.state, contribution.State.REJECTED, **record):
        raise _decided(contribution)
    _note_measure("measure", contribution)


def _note_measure(kind: str, contribution: Contribution) -> None:
    if isinstance(contribution, Measure):  # A restore must not bring back one that was taken down.
        note_removals(kind, Measure.objects.filter(pk=contribution.pk))


@transaction.atomic
def _publish_unedited(document: Document, record: dict[str, Any]) -> bool:
    """Nobody may have edited the lines since they were screened just now."""
    screened = Document.objects.filter(
        pk=document.pk, revision=document.revision, state=Document.State.SUBMITTED
    )
    return bool(screened.update(**record)) and publish_document(document)


def _check_open(contribution: Contribution, user: User, state: str, mark: str) -> None:
    if not user.has_role(Role.MODERATOR):
        raise PermissionDenied("This needs the moderator role.")
    if state not in open_decisions(contribution, user):
        raise InputError(
            f"“{contribution}” is not waiting for a decision: its state is {contribution.state}."
        )
    if mark and mark != contribution.mark:
        raise InputError(
            f"Nothing was decided, because “{contribution}” has changed since you opened it. "
            "Read it again."
        )


def _decided(contribution: Contribution) -> InputError:
    return InputError(f"Someone else has just changed “{contribution}”. Look at it again.")


def clean_reason(typed: str) -> str:
    if not 0 < len(reason := clean(typed)) <= MAX_REASON_CHARACTERS:
        raise InputError(f"Give a reason, in at most {MAX_REASON_CHARACTERS:,} characters.")
    return reason


def _by(user: User) -> dict[str, Any]:
    return {"decided_by": user, "decided_at": now()}
