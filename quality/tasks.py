"""The jobs of this package."""

from jobs.claims import work_on
from jobs.schedule import job
from quality.models import Answer
from quality.verdicts import judge

BATCH = 100


@job(every=1)
def judge_answers() -> bool:
    return work_on(Answer.objects.select_related("item__pool"), judge, batch=BATCH)
