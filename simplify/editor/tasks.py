"""The editor's jobs."""

from django.db.models import Q

from hits.campaigns.turns import take_turns
from jobs.claims import work_on
from jobs.schedule import Lane, job
from simplify.editor.advice import advise, awaiting_advice
from simplify.editor.counting import count
from simplify.editor.word_files import erase_loose_files
from simplify.models import Draft


@job(every=1, lane=Lane.SLOW)
def count_drafts() -> bool:
    """Count the drafts that were too long to count while their writer waited."""
    return work_on(Draft.objects.all(), lambda rows: count(*rows), is_long=True)


@job(every=5)
def erase_draft_files() -> bool:
    """A draft can go in many ways, such as with its document, and its file must follow."""
    return erase_loose_files()


@job(every=2, lane=Lane.SLOW)
def advise_campaigns() -> bool:
    """Advise on one batch of each waiting campaign. One that fails does not hold up the others."""
    return take_turns(awaiting_advice().select_related("pool"), Q(), advise)
