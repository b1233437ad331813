"""The jobs of this package."""

from jobs.claims import work_on
from jobs.schedule import job
from operations.models import Takedown
from operations.takedown import add_takedowns, take_down


@job(every=5)
def erase_withdrawn_text() -> bool:
    """In the quick lane, because workers are shown the text until it has run."""
    add_takedowns()
    takedowns = Takedown.objects.select_related("document", "version")
    return work_on(takedowns, lambda rows: take_down(*rows))
