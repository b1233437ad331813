"""The jobs of this package."""

from jobs.claims import work_on
from jobs.schedule import Lane, job
from quality.checks.meaning.models import WORDS, installed_method
from quality.models import Answer, Pass, Study, VersionCheck
from quality.passes import LEASE_SECONDS, work_on_passes
from quality.studies.importing import read_submitted
from quality.verdicts import judge
from quality.version_checks import check_next_rewrites, queue_unchecked

# A larger batch settles each item less often. With models, one must still end within its lease.
BATCH, BATCH_WITH_MODELS = 500, 50


@job(every=1)
def judge_answers() -> bool:
    batch = BATCH if installed_method() == WORDS else BATCH_WITH_MODELS
    answers = Answer.objects.only("claim", "tries")
    return work_on(answers, lambda rows: judge([row.pk for row in rows]), batch=batch)


@job(every=1, lane=Lane.SLOW)
def read_studies() -> bool:
    studies = Study.objects.all()
    return work_on(studies, lambda rows: read_submitted(*rows), lease_seconds=LEASE_SECONDS)


@job(every=1, lane=Lane.SLOW)
def judge_pools() -> bool:
    return work_on_passes(Pass.objects.all())


@job(every=2, lane=Lane.SLOW)
def check_versions() -> bool:
    queue_unchecked()
    checks = VersionCheck.objects.all()
    return work_on(checks, lambda rows: check_next_rewrites(*rows), lease_seconds=LEASE_SECONDS)
