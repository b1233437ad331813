"""The jobs of this package."""

from django.db.models import QuerySet
from django.utils.timezone import now

from documents.catalogue.scoring import rescore_outdated, score_document, score_version
from documents.intake.flags import update_flags
from documents.intake.uploads import open_upload, read_upload_file
from documents.models import Document, Indexing, Upload, UploadFile, Version
from documents.search.index import index_next_batch
from jobs.claims import work_on
from jobs.schedule import Lane, job
from readability.scoring import signature


@job(every=0.2, lane=Lane.SLOW)
def read_uploads() -> bool:
    files = UploadFile.objects.select_related("upload__contributor", "version__document")
    more = [work_on(Upload.objects.all(), lambda rows: open_upload(*rows), is_long=True)]
    # In turns, so that a version never waits behind a ZIP of thousands.
    for queue in (files.filter(version=None), files.filter(upload=None)):
        more.append(work_on(queue, lambda rows: read_upload_file(*rows), is_long=True))
    return any(more)


@job(every=1, lane=Lane.SLOW)
def score_documents() -> bool:
    if _any_due(UploadFile.objects.all()):  # A large upload becomes browsable first.
        return False
    return work_on(Document.objects.all(), lambda rows: _assess(*rows), is_long=True)


@job(every=2, lane=Lane.SLOW)
def score_versions() -> bool:
    return work_on(Version.objects.all(), lambda rows: _assess_version(*rows), is_long=True)


@job(every=1, lane=Lane.SLOW)
def index_lines() -> bool:
    if _any_due(Document.objects.filter(signature="")):
        return False
    return index_next_batch(Indexing.objects.all())


@job(every=30, lane=Lane.SLOW)
def rescore() -> bool:
    """A batch at each sweep, so that new contributions never queue behind the whole corpus."""
    rescore_outdated(Document.objects.present())
    rescore_outdated(Version.objects.present())
    return False


def _any_due(rows: QuerySet) -> bool:
    return rows.filter(due_at__lte=now()).exists()


def _assess(document: Document) -> None:
    if document.is_withdrawn:
        return
    if document.flags is None and document.state != Document.State.PUBLISHED:
        update_flags(document)
    if document.signature != signature():
        score_document(document)


def _assess_version(version: Version) -> None:
    if version.origin != Version.Origin.CROWD:
        update_flags(version)
    score_version(version)
