"""The jobs of this package."""

from documents.models import Document, Version
from documents.scoring import score_document, score_version
from jobs.claims import work_on
from jobs.schedule import Lane, job


@job(every=1, lane=Lane.SLOW)
def score_documents() -> bool:
    return work_on(Document.objects.all(), lambda rows: score_document(*rows), lease_seconds=300)


@job(every=2, lane=Lane.SLOW)
def score_versions() -> bool:
    return work_on(Version.objects.all(), lambda rows: score_version(*rows), lease_seconds=300)
