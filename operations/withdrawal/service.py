"""The one way to withdraw. It hides at once and keeps the record, and `takedown` then erases.

Nothing is erased, and no release is pulled, until the withdrawal is confirmed.
"""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils.timezone import now

from accounts.models import Role, User
from corpus_text.errors import InputError
from db.states import transition
from documents.models import CarryOver, Document, Version
from documents.publishing.lineage import lineage_ids, lock_lineage
from documents.publishing.moderation import clean_reason
from hits.campaigns.withdrawals import forget_missed_answers
from jobs.models import due_in
from jobs.removals import note_removals
from operations.corrections import is_carrying_over
from operations.models import Takedown, Withdrawal
from operations.takedown import exclude_answers
from operations.withdrawal.consequences import (
    PUBLISHED,
    Consequences,
    Subject,
    consequences,
    copies_to_withdraw,
    may_withdraw,
    needs_moderator,
    placed_answers,
    releases_holding,
)
from quality.models import Item
from quality.verdicts.settling import settle_in_batches
from releases.models import Release
from releases.withdrawal import withdraw_release

State = Withdrawal.State
UNCONFIRMED = (State.WAITING, State.KEPT)
DECISIONS = {"confirm": State.CONFIRMED, "keep": State.KEPT, "undo": State.UNDONE}
_STAYING = Q(document__stays_in_releases=True) | Q(version__stays_in_releases=True)
REAPPLIED = "It was withdrawn after the backup was made."


def check_may_withdraw(subject: Subject, user: User) -> None:
    if not may_withdraw(subject, user):
        raise PermissionDenied(
            "Only its contributor or a moderator can withdraw it, once it has been submitted."
        )


@transaction.atomic
def withdraw(
    subject: Subject,
    user: User,
    reason: str,
    *,
    keep_corrections: bool = False,
    keep_releases: bool = False,
    erase_answers: bool = False,
) -> Withdrawal:
    lock_lineage(subject)
    subject.refresh_from_db()
    check_may_withdraw(subject, user)
    copies = copies_to_withdraw(subject, keep_corrections)
    if keep_corrections and is_carrying_over(lineage_ids(subject)):
        raise InputError("Its correction is still inheriting its versions. Try again in a moment.")
    if keep_corrections and (version := _undecided_version(copies)):
        raise InputError(
            f"A moderator has yet to decide whether “{version}” is erased or put back, and its "
            "correction has not inherited it. Decide that first, under Withdrawals."
        )
    releases, state = releases_holding(copies), State.CONFIRMED
    if needs_moderator(subject, user, releases):
        state = State.WAITING
    elif keep_releases and releases:
        state = State.KEPT
    if erase_answers and state == State.KEPT:
        raise InputError("Answers cannot be erased while a release keeps them. Choose one.")
    withdrawal = _record(subject, state, by=user, erases_answers=erase_answers)
    withdrawal.releases.set(releases)
    _hide(withdrawal, copies, clean_reason(reason), is_shared=True)
    return withdrawal


def _undecided_version(copies: list[Subject]) -> Version | None:
    ids = [copy.pk for copy in copies if isinstance(copy, Document)]
    hidden = Version.objects.filter(document__in=ids, stays_in_releases=True)
    return hidden.filter(carried_to=None).exclude(origin=Version.Origin.CROWD).first()


@transaction.atomic
def remove(subject: Subject, reason: str = REAPPLIED, *, is_confirmed: bool = True) -> None:
    """Withdraw this one row in nobody's name, as a restore or an erasure does. Safe to repeat."""
    subject.refresh_from_db()
    if not subject.is_withdrawn:
        withdrawal = _record(subject, State.CONFIRMED if is_confirmed else State.WAITING)
        withdrawal.releases.set(releases_holding([subject]))
        _hide(withdrawal, [subject], reason)
    elif is_confirmed and subject.stays_in_releases:
        _confirm(subject.takedown)
        _close_record(subject.takedown.withdrawal, State.CONFIRMED)


@transaction.atomic
def put_back(subject: Subject) -> None:
    """For a restore: undo the unconfirmed withdrawal of this one row. Safe to repeat."""
    subject.refresh_from_db()
    if subject.stays_in_releases:
        _undo(subject.takedown)
        _close_record(subject.takedown.withdrawal, State.UNDONE)


def _close_record(withdrawal: Withdrawal | None, state: str) -> None:
    if withdrawal and not withdrawal.takedowns.filter(_STAYING).exists():
        transition(withdrawal, UNCONFIRMED, state)
        _pull_releases(withdrawal)


def withdraw_unpublished(contributor: User, reason: str) -> None:
    for model in (Document, Version):
        published = Q(state=PUBLISHED) | Q(takedown__was=PUBLISHED)
        for subject in model.objects.filter(contributor=contributor).exclude(published):
            remove(subject, reason)


def still_to_go(withdrawal: Withdrawal) -> Consequences | None:
    """Return what confirming it would take, or None once that is settled."""
    if withdrawal.state not in UNCONFIRMED:
        return None
    copies = [takedown.subject for takedown in withdrawal.takedowns.order_by("pk")]
    recorded = withdrawal.releases.filter(state=Release.State.PUBLISHED)
    return consequences(copies, also_in=recorded)


@transaction.atomic
def decide(withdrawal: Withdrawal, moderator: User, decision: str) -> None:
    """Confirm it, keep the releases that hold the text, or put the text back."""
    if not moderator.has_role(Role.MODERATOR):
        raise PermissionDenied("This needs the moderator role.")
    if decision == "undo" and not withdrawal.can_be_undone:
        raise InputError("Its answers are excluded for good, so a crowd version cannot come back.")
    lock_lineage(withdrawal.subject)
    record = {"decided_by": moderator, "decided_at": now()}
    if not transition(withdrawal, UNCONFIRMED, DECISIONS[decision], **record):
        raise InputError(f"This withdrawal has already been {withdrawal.state}.")
    for takedown in withdrawal.takedowns.filter(_STAYING).order_by("pk"):
        if decision == "confirm":
            _confirm(takedown)
        elif decision == "undo":
            _undo(takedown)
    _pull_releases(withdrawal)


def _record(subject: Subject, state: str, **fields: object) -> Withdrawal:
    return Withdrawal.objects.create(state=state, **{_kind(subject): subject}, **fields)


def _hide(
    withdrawal: Withdrawal, copies: list[Subject], reason: str, *, is_shared: bool = False
) -> None:
    stays = withdrawal.state != State.CONFIRMED
    for copy in copies:
        Takedown.objects.create(
            withdrawal=withdrawal, was=copy.state, **{_kind(copy): copy}, **due_in()
        )
        record = {"reason": reason, "withdrawn_at": now(), "stays_in_releases": stays}
        transition(
            copy, copy.State.values, copy.State.WITHDRAWN, reason_is_shared=is_shared, **record
        )
        _note(copy, "hidden_" if stays else "")
        if isinstance(copy, Version):
            exclude_answers(copy, withdrawal.by)
    _pull_releases(withdrawal)


def _confirm(takedown: Takedown) -> None:
    subject = takedown.subject
    transition(subject, subject.state, subject.state, stays_in_releases=False)
    Takedown.objects.filter(pk=takedown.pk).update(**due_in())
    _note(subject)


def _undo(takedown: Takedown) -> None:
    subject = takedown.subject
    cleared = {"reason": "", "withdrawn_at": None, "stays_in_releases": False}
    transition(subject, subject.state, takedown.was, **cleared, **due_in())
    if isinstance(subject, Document):
        CarryOver.objects.filter(correction=subject).update(**due_in())
    document = subject if isinstance(subject, Document) else subject.document
    items = Item.objects.filter(Q(line__document=document) | Q(repeats__line__document=document))
    forget_missed_answers(items)
    # Answers that were judged meanwhile had nowhere to go.
    settle_in_batches(items.values_list("pk", flat=True))
    takedown.delete()
    _note(subject, "returned_")


def _pull_releases(withdrawal: Withdrawal) -> None:
    if withdrawal.state == State.CONFIRMED:
        for release in withdrawal.releases.order_by("pk"):
            withdraw_release(release)


def _note(subject: Subject, prefix: str = "") -> None:
    """Not a pool's version, which in a backup may hold other answers. Its own are noted instead."""
    if not (isinstance(subject, Version) and placed_answers([subject]).exists()):
        note_removals(prefix + _kind(subject), type(subject).objects.filter(pk=subject.pk))


def _kind(subject: Subject) -> str:
    return "document" if isinstance(subject, Document) else "version"
