"""The jobs of this package."""

from documents.models import CarryOver
from jobs.claims import work_on
from jobs.models import due_in
from jobs.schedule import Lane, job
from operations.corrections import behind, carry_over
from operations.models import Takedown
from operations.takedown import add_takedowns, take_down
from quality.review.kept_reports import REPORT


@job(every=5)
def erase_withdrawn_text() -> bool:
    """In the quick lane, because HITs on the text stay on offer until it has run."""
    add_takedowns()
    takedowns = Takedown.objects.select_related("document", "version")
    return work_on(takedowns, lambda rows: take_down(*rows))


@job(every=2, lane=Lane.SLOW)
def carry_over_corrections() -> bool:
    if late := list(behind().values_list("pk", flat=True)):
        CarryOver.objects.filter(pk__in=late).update(**due_in())
    tasks = CarryOver.objects.select_related("correction__supersedes")
    return work_on(tasks, lambda rows: carry_over(*rows), is_long=True)


@job(every=30, lane=Lane.SLOW)
def count_reports() -> bool:
    """Not among quality's jobs, because what makes a report imports those."""
    REPORT.take_due()
    return False
