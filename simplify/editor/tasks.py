"""The editor's jobs."""

import logging

from jobs.claims import work_on
from jobs.schedule import Lane, job
from simplify.editor.advice import advise, awaiting_advice
from simplify.editor.counting import count
from simplify.models import Draft

logger = logging.getLogger(__name__)


@job(every=1, lane=Lane.SLOW)
def count_drafts() -> bool:
    """Count the drafts that were too long to count while their writer waited."""
    return work_on(Draft.objects.all(), lambda rows: count(*rows), lease_seconds=120)


@job(every=2, lane=Lane.SLOW)
def advise_campaigns() -> bool:
    """Advise on one batch of each waiting campaign. One that fails does not hold up the others."""
    more = False
    for campaign in awaiting_advice().select_related("pool"):
        try:
            advise(campaign)
        except Exception:
            logger.exception("Could not advise campaign %s", campaign.pk)
        else:
            more = True
    return more
