"""The jobs of this package."""

from django.db.models import Q

from jobs.claims import work_on
from jobs.schedule import Lane, job
from quality.models import Answer, Fit, Pass, Pool, Study, VersionCheck
from quality.review.learning import learn
from quality.studies.importing import read_submitted
from quality.verdicts.examining import examine_items
from quality.verdicts.model_work import why_answers_wait, work_with_model
from quality.verdicts.passes import start_outdated_passes, work_on_passes
from quality.verdicts.version_checks import check_next_rewrites, queue_outdated, queue_unchecked

BATCH = 100  # A larger batch settles each item less often, and makes the next answers wait longer.


@job(every=1, lane=Lane.JUDGING)
def judge_answers() -> bool:
    answers = Answer.objects.only("item", "claim", "tries")
    if work_with_model(answers, _judge, batch=BATCH):
        return True
    without_model = answers.exclude(item__pool__kind=Pool.Kind.SIMPLIFY)
    return bool(why_answers_wait()) and work_on(without_model, _judge, batch=BATCH)


def _judge(answers: list[Answer]) -> None:
    examine_items({a.item_id for a in answers}, Q(pk__in=[a.pk for a in answers]), answers)


@job(every=1, lane=Lane.SLOW)
def read_studies() -> bool:
    studies = Study.objects.all()
    return work_on(studies, lambda rows: read_submitted(*rows), is_long=True)


@job(every=30, lane=Lane.JUDGING)
def find_outdated() -> bool:
    start_outdated_passes()
    queue_outdated()
    return False


@job(every=1, lane=Lane.JUDGING)
def judge_pools() -> bool:
    return work_on_passes(Pass.objects.all())


@job(every=10, lane=Lane.JUDGING)
def learn_from_reviewers() -> bool:
    return work_on(Fit.objects.all(), lambda rows: learn(*rows))


@job(every=2, lane=Lane.JUDGING)
def check_versions() -> bool:
    queue_unchecked()
    return work_with_model(VersionCheck.objects.all(), lambda rows: check_next_rewrites(*rows))
