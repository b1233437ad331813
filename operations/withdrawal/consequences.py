"""Who may withdraw something, and what would go with it. Nothing here writes."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Role
from accounts.roles import Visitor, has_role
from corpus_text.errors import InputError
from documents.models import Document, Rewrite, Version, is_withdrawn
from documents.publishing.lineage import earlier_ids, lineage_ids
from evaluation.models import Entry
from hits.models import Arm, Campaign
from quality.models import Answer, CrowdVersion, Item, Repeat
from releases.models import Release

Subject = Document | Version
PUBLISHED = Document.State.PUBLISHED


class Consequences(NamedTuple):
    documents: list[str]  # The names of the published copies.
    unpublished_documents: int
    versions: int
    answers: int
    is_crowd: bool  # Then its answers are excluded, and otherwise they are erased.
    campaigns: int  # Open ones that lose lines.
    releases: list[Release]
    entries: int  # On those releases' leaderboards.


def may_withdraw(subject: Subject, visitor: Visitor) -> bool:
    """Whoever contributed a text may also withdraw it from someone else's correction."""
    if subject.state not in (subject.State.SUBMITTED, PUBLISHED) or not visitor.is_authenticated:
        return False
    copies = type(subject).objects.filter(pk__in=earlier_ids(subject))
    return has_role(visitor, Role.MODERATOR) or copies.filter(contributor=visitor.pk).exists()


def needs_moderator(subject: Subject, visitor: Visitor, releases: list[Release]) -> bool:
    """Nobody else may destroy a release, or a document that they only corrected."""
    first = type(subject).objects.get(pk=earlier_ids(subject)[-1])
    is_anothers = subject.state == PUBLISHED and not first.is_contributed_by(visitor)
    return not has_role(visitor, Role.MODERATOR) and (is_anothers or bool(releases))


def copies_to_withdraw(subject: Subject, keep_corrections: bool = False) -> list[Subject]:
    """A published text goes from its whole lineage, so that no other copy brings it back."""
    present = type(subject).objects.present().order_by("pk")
    if keep_corrections:
        if not has_correction(subject):
            raise InputError(f"“{subject}” has no published correction to keep.")
        older = earlier_ids(subject)
        return list(present.filter(Q(pk__in=older) | Q(supersedes__in=older) & ~Q(state=PUBLISHED)))
    ids = lineage_ids(subject) if subject.state == PUBLISHED else [subject.pk]
    return list(present.filter(pk__in=ids))


def has_correction(subject: Subject) -> bool:
    corrections = Document.objects.published()
    return isinstance(subject, Document) and corrections.filter(supersedes=subject).exists()


def consequences(copies: list[Subject], also_in: Iterable[Release] = ()) -> Consequences:
    documents = [copy for copy in copies if isinstance(copy, Document)]
    own = [copy for copy in copies if isinstance(copy, Version)]
    published = [document.name for document in documents if document.part]
    theirs = Q(document__in=documents) & ~is_withdrawn()
    versions = Version.objects.filter(
        theirs | Q(pk__in=[version.pk for version in own]),
        Exists(Rewrite.objects.filter(version=OuterRef("pk"))),
    )
    items = items_only_in(documents)
    answers = placed_answers(own) if own else Answer.objects.filter(item__in=items)
    tested = Arm.objects.filter(Q(version__in=own) | Q(version__document__in=documents))
    campaigns = Campaign.objects.filter(
        Q(pool__in=items.values("pool")) | Q(pk__in=tested.values("study"))
    )
    releases = sorted({*releases_holding(copies), *also_in}, key=lambda release: release.pk)
    return Consequences(
        documents=published,
        unpublished_documents=len(documents) - len(published),
        versions=versions.count(),
        answers=answers.count(),
        is_crowd=bool(own) and answers.exists(),
        campaigns=campaigns.exclude(state=Campaign.State.CLOSED).count(),
        releases=releases,
        entries=Entry.objects.filter(board__release__in=releases, kind=Entry.Kind.SYSTEM).count(),
    )


def releases_holding(copies: list[Subject]) -> list[Release]:
    published, ids = Release.objects.filter(state=Release.State.PUBLISHED), [c.pk for c in copies]
    versions = [copy for copy in copies if isinstance(copy, Version)]
    if not versions:
        return list(published.holding(documents__in=ids))
    # Since a release was made, answers may have moved between their pool's versions.
    placed = Rewrite.objects.filter(placement__answer__in=placed_answers(versions))
    ids += Version.objects.filter(
        crowd__pool__in=CrowdVersion.objects.filter(version__in=versions).values("pool"),
        document__in=placed.values("version__document"),
    ).values_list("pk", flat=True)
    # One that holds answers may be older than any version that they were placed in.
    authors = placed_answers(versions).values("author")
    with_answers = published.holding(
        enrolments__author__in=authors, documents__in=placed.values("version__document")
    )
    return list(published.holding(versions__in=ids) | with_answers)


def placed_answers(versions: list[Version]) -> QuerySet[Answer]:
    rewrites = Rewrite.objects.filter(version__in=versions)
    return Answer.objects.filter(pk__in=rewrites.values("placement__answer"))


def items_only_in(documents: list[Document]) -> QuerySet[Item]:
    """Leave out the items that a document which stays has too."""
    staying = Document.objects.present().exclude(pk__in=[document.pk for document in documents])
    elsewhere = Repeat.objects.filter(item=OuterRef("pk"), line__document__in=staying)
    return Item.objects.filter(~Exists(elsewhere), line__document__in=documents)
