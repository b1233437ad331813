"""Erasing the text of withdrawn documents and versions. Withdrawal has already hidden it.

`releases` removes its own files, and `documents` empties the search index.
"""

from django.db import transaction
from django.db.models import CharField, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat

from documents.models import Document, Line, Sentence, Upload, UploadFile, Version
from hits.campaigns.withdrawals import withdraw_items
from jobs.claims import held
from jobs.models import due_in
from operations.models import Takedown
from operations.purging import purge, purge_answers
from quality.models import Item, Repeat
from simplify.models import Draft, Run
from simplify.runs.stored import remove_models_quoting

BATCH = 200  # Lines or rewrites in one transaction. Workers are submitting meanwhile.
ERASED = "Withdrawn"


def add_takedowns() -> None:
    """A withdrawal only sets a state, so however it was made, it is found here."""
    for name, model in (("document_id", Document), ("version_id", Version)):
        new = model.objects.filter(state=model.State.WITHDRAWN, takedown=None)
        rows = [Takedown(**{name: pk}, **due_in()) for pk in new.values_list("pk", flat=True)]
        Takedown.objects.bulk_create(rows, ignore_conflicts=True)


@transaction.atomic
def take_down(takedown: Takedown) -> None:
    """Erase one batch, and stay due if there may be more."""
    more = False
    if takedown.document:
        more = _erase_document(takedown.document)
    elif takedown.version:
        more = _erase_version(takedown.version)
    if more:
        held([takedown]).update(**due_in())


def _erase_document(document: Document) -> bool:
    if lines := dict(document.lines.values_list("pk", "text")[:BATCH]):
        ids = list(lines)
        remove_models_quoting(document.name, set(lines.values()))
        items = Item.objects.filter(line__in=ids)
        _hand_over(items)
        _purge_items(items)
        purge(Line.objects.filter(pk__in=ids))
        return True
    _blank_versions(document.versions.all())
    purge(Draft.objects.filter(Q(document=document) | Q(contributed_as=document)))
    purge(Run.objects.filter(document=document))
    _purge_uploads(document)
    # A name is made from a title. One that has been public stays, and never means another text.
    name = document.name if document.part else f"withdrawn_{document.pk}"
    # Its reason and fingerprints stay, so that a copy is recognised if it is sent again.
    Document.objects.filter(pk=document.pk).update(
        name=name, title=ERASED, source="", file_name="", flags=[], stretches=[], due_at=None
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
    repeats = Repeat.objects.filter(item__in=items).exclude(
        line__document__state=Document.State.WITHDRAWN
    )
    for heir in {repeat.item_id: repeat for repeat in repeats}.values():
        Item.objects.filter(pk=heir.item_id).update(line=heir.line_id)
        heir.delete()


def _purge_items(items: QuerySet[Item]) -> None:
    withdraw_items(items)
    purge(items)


def _erase_version(version: Version) -> bool:
    _blank_versions(Version.objects.filter(pk=version.pk))
    rewrites = list(version.rewrites.values_list("pk", "line", "text", "placement__answer")[:BATCH])
    if not rewrites:
        # Someone who withdraws their own version may want to go on with its draft.
        purge(Draft.objects.filter(version=version).exclude(owner=version.decided_by))
        return False
    ids, lines, _, answers = zip(*rewrites, strict=True)
    texts = {(line, text) for _, line, text, _ in rewrites}
    remove_models_quoting(version.document.name, {text for _, text in texts})
    ratings = Item.objects.filter(line__in=lines, details__has_key="rewrite")
    rated = [
        pk
        for pk, line, details in ratings.values_list("pk", "line", "details")
        if details and (line, details["rewrite"]) in texts
    ]
    _purge_items(Item.objects.filter(pk__in=rated))
    purge(version.rewrites.filter(pk__in=ids))
    purge_answers(list(filter(None, answers)))
    return True


def _blank_versions(versions: QuerySet[Version]) -> None:
    purge(Sentence.objects.filter(version__in=versions))
    purge(UploadFile.objects.filter(version__in=versions))
    slug = Concat(Value("withdrawn_"), Cast("pk", CharField()))
    versions.update(
        slug=slug, title=ERASED, method="", references="", comments="", flags=[], due_at=None
    )
