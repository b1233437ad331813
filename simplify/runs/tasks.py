"""Jobs that train and run the simplifiers."""

from jobs.claims import work_on
from jobs.schedule import Lane, job
from simplify.models import Run
from simplify.runs.stored import remove_withdrawn_models


@job(every=2, lane=Lane.SLOW)
def run_simplifiers() -> bool:
    return work_on(Run.objects.all(), _carry_out, is_long=True)


def _carry_out(runs: list[Run]) -> None:
    from simplify.runs.running import carry_out  # The learners are slow to import.

    carry_out(*runs)


@job(every=5)
def forget_withdrawn_releases() -> bool:
    """A model quotes the release that it learned from."""
    remove_withdrawn_models()
    return False
