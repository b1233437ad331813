"""Erasing the text of withdrawn documents and versions. Withdrawal has already hidden it.

`releases` removes its own files.
"""

from django.db import transaction
from django.db.models import CharField, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat

from accounts.models import User
from corpus_text.briefs import NO_BRIEF
from corpus_text.rewrites import one_line
from documents.models import (
    Document,
    FileAccount,
    Line,
    Rewrite,
    Sentence,
    Upload,
    UploadFile,
    Version,
    is_taken_down,
    is_withdrawn,
)
from documents.publishing.lineage import lineage, lock_lineage
from documents.search.index import compact, forget
from evaluation.leaderboard.entries import erase_outputs
from evaluation.leaderboard.held_out import wording
from evaluation.models import BoardLine
from hits.campaigns.comments import erase_comments
from hits.campaigns.withdrawals import withdraw_items
from hits.models import Arm, PassageText
from hits.reader_studies.stopping import withdraw_texts
from jobs.claims import still_claimed
from jobs.models import due_in
from jobs.removals import note_removals
from operations.models import Takedown
from operations.purging import purge, purge_answers
from operations.withdrawal.consequences import items_only_in, placed_answers
from quality.census import discard_counts
from quality.models import Item, Repeat
from quality.pools.answers import with_originals
from quality.review.reviews import exclude_version
from releases.models import ImportedWork
from simplify.models import Draft, Run
from simplify.runs.stored import remove_models_quoting

BATCH = 200  # Lines or rewrites in one transaction. Workers are submitting meanwhile.
ERASED = "Withdrawn"
_ERASED_SLUG = Concat(Value("withdrawn_"), Cast("pk", CharField()))


def add_takedowns() -> None:
    """The backstop, for a row that was withdrawn by some other way than `operations.withdrawal`."""
    for name, model in (("document_id", Document), ("version_id", Version)):
        new = model.objects.filter(is_withdrawn(), takedown=None)
        rows = [Takedown(**{name: pk}, **due_in()) for pk in new.values_list("pk", flat=True)]
        Takedown.objects.bulk_create(rows, ignore_conflicts=True)


def take_down(takedown: Takedown) -> None:
    """Do one batch, and stay due if there may be more."""
    with transaction.atomic():
        lock_lineage(takedown.subject)
        takedown.subject.refresh_from_db()  # A moderator may just have put it back.
        more = takedown.subject.is_withdrawn and _next_batch(takedown)
    if more or (takedown.document and not takedown.document.stays_in_releases and compact()):
        still_claimed([takedown]).update(**due_in())


def _next_batch(takedown: Takedown) -> bool:
    subject, withdrawal = takedown.subject, takedown.withdrawal
    if isinstance(subject, Document):
        if not subject.stays_in_releases:
            return _erase_document(subject)
        withdraw_items(items_only_in([subject]))
        return False
    by = withdrawal.by if withdrawal else subject.decided_by
    exclude_answers(subject, by)
    erases_answers = withdrawal is not None and withdrawal.erases_answers
    return not subject.stays_in_releases and _erase_version(subject, by, erases_answers)


def exclude_answers(version: Version, by: User | None) -> None:
    """Of a pool's version. They are kept, and the next best make a new one at the same address."""
    if Version.objects.filter(pk=version.pk, crowd__isnull=False).update(slug=_ERASED_SLUG):
        note_removals("excluded_answer", placed_answers([version]))
        exclude_version(version, by)


def _erase_document(document: Document) -> bool:
    if lines := dict(document.lines.values_list("pk", "text")[:BATCH]):
        ids = list(lines)
        remove_models_quoting(document.name, set(lines.values()))
        items = Item.objects.filter(line__in=ids)
        _hand_over(items)
        _hand_over_board_lines(document, ids)
        _purge_items(items)
        withdraw_texts(PassageText.objects.filter(passage__line__in=ids))
        purge(Line.objects.filter(pk__in=ids))
        return True
    forget(document)
    _blank_versions(document.versions.all())
    purge(Draft.objects.filter(Q(document=document) | Q(contributed_as=document)))
    purge(Run.objects.filter(document=document))
    _purge_uploads(document)
    purge(FileAccount.objects.filter(document=document))
    # A name is made from a title. One that has been public stays, and never means another text.
    name = document.name if document.part else f"withdrawn_{document.pk}"
    # Its reason and fingerprints stay, so that a copy is recognised if it is sent again.
    Document.objects.filter(pk=document.pk).update(
        name=name,
        title=ERASED,
        source="",
        file_name="",
        flags=[],
        stretches=[],
        due_at=None,
        brief=NO_BRIEF,
    )
    return False


def _purge_uploads(document: Document) -> None:
    """An upload holds the title and source that were typed, so it goes with its last file."""
    files = UploadFile.objects.filter(document=document)
    uploads = list(files.values_list("upload", flat=True))
    purge(files)
    purge(Upload.objects.filter(pk__in=uploads, files=None))


def _hand_over(items: QuerySet[Item]) -> None:
    """An item that another document repeats becomes that document's, with its answers."""
    repeats = Repeat.objects.filter(item__in=items).exclude(is_taken_down("line__document"))
    for heir in {repeat.item_id: repeat for repeat in repeats}.values():
        Item.objects.filter(pk=heir.item_id).update(line=heir.line_id, context=None)
        heir.delete()


def _hand_over_board_lines(document: Document, line_ids: list[int]) -> None:
    """A line that a correction still has keeps its place on a leaderboard, and its outputs."""
    scored = BoardLine.objects.filter(line__in=line_ids)
    heirs = Line.objects.filter(
        document__in=lineage(document).published(), text__in=scored.values("original")
    )
    for text, pk in heirs.order_by("-pk").values_list("text", "pk") if scored.exists() else []:
        scored.filter(original=text).update(line=pk)


def _purge_items(items: QuerySet[Item]) -> None:
    discard_counts(set(items.values_list("pool", flat=True)))
    erase_comments(items)
    withdraw_items(items)
    purge(items)


def _erase_version(version: Version, by: User | None, erases_answers: bool) -> bool:
    _blank_versions(Version.objects.filter(pk=version.pk))
    columns = ("pk", "line__text", "text", "placement__answer")
    if not (rewrites := list(version.rewrites.values_list(*columns)[:BATCH])):
        # Someone who withdraws their own version may want to go on with its draft.
        purge(Draft.objects.filter(version=version).exclude(owner=by))
        return False
    answers = [answer for *_, answer in rewrites if answer]
    copies = lineage(version.document)
    gone = _held_by_no_other({(original, text) for _, original, text, _ in rewrites}, copies)
    remove_models_quoting(version.document.name, {one_line(text) for _, text in gone})
    erase_outputs({(original, one_line(text)) for original, text in gone})
    batch = version.rewrites.filter(pk__in=[pk for pk, *_ in rewrites])
    purge(ImportedWork.objects.behind(batch))
    purge(batch)
    if erases_answers or not answers:  # Ratings are paid answers too.
        ratings = Item.objects.filter(line__document__in=copies, details__has_key="rewrite")
        rows = ratings.filter(text__in={original for original, _ in gone})
        rated = [
            pk
            for pk, original, details in rows.values_list("pk", "text", "details")
            if details and (original, details["rewrite"]) in gone
        ]
        _purge_items(Item.objects.filter(pk__in=rated))
        purge_answers(with_originals(answers))
    return True


def _held_by_no_other(
    rewrites: set[tuple[str, str]], documents: QuerySet[Document]
) -> set[tuple[str, str]]:
    """Leave out what is public all the same: the line itself, and what other versions say."""
    versions = Version.objects.standing().filter(document__in=documents)
    others = Rewrite.objects.filter(version__in=versions, text__in={text for _, text in rewrites})
    gone = rewrites - set(others.values_list("line__text", "text"))
    return {(line, text) for line, text in gone if wording(text) not in ("", wording(line))}


def _blank_versions(versions: QuerySet[Version]) -> None:
    withdraw_texts(PassageText.objects.filter(arm__version__in=versions))
    purge(Arm.objects.filter(version__in=versions))
    purge(Sentence.objects.filter(version__in=versions))
    purge(UploadFile.objects.filter(version__in=versions))
    versions.update(
        slug=_ERASED_SLUG,
        title=ERASED,
        method="",
        references="",
        comments="",
        flags=[],
        due_at=None,
    )
