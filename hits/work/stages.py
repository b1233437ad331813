"""Where a worker stands. Every task page follows this, and so does the handing out of seats."""

from enum import StrEnum

from hits.marketplaces import marketplace_of
from hits.models import Campaign, Enrolment, Visit
from quality.pools.authors import is_paused

State = Campaign.State


class Stage(StrEnum):
    """The first that applies. A HIT in hand may be finished at any stage from `ENDED` down."""

    RETURNED = "returned"  # Their marketplace does not count the visit.
    DONE = "done"  # They have reached the way back to their marketplace.
    BLOCKED = "blocked"
    ENDED = "ended"
    PAUSED = "paused"  # The campaign is.
    CONSENT = "consent"
    TRAINING = "training"
    SET_ASIDE = "set aside"  # The worker is, until someone reviews their answers.
    READY = "ready"


SHUT_OUT = (Stage.RETURNED, Stage.DONE, Stage.BLOCKED)
TURNED_AWAY = (*SHUT_OUT, Stage.ENDED, Stage.PAUSED)


def stage_of(visit: Visit) -> Stage:
    """It runs no query, if the visit came with its campaign, enrolment and author."""
    # An invited worker has a visit for each HIT, so the end of one says nothing of the next.
    if not marketplace_of(visit.campaign).is_invited:
        if visit.state == Visit.State.RETURNED:
            return Stage.RETURNED
        if visit.state not in (Visit.State.OPEN, Visit.State.ABANDONED):
            return Stage.DONE
    return stage_in(visit.campaign, visit.enrolment)


def stage_in(campaign: Campaign, enrolment: Enrolment) -> Stage:
    if enrolment.blocked_at:
        return Stage.BLOCKED
    if campaign.state == State.CLOSED:
        return Stage.ENDED
    # Someone from a marketplace has accepted paid work there, so they go on until they are done.
    if marketplace_of(campaign).is_invited and campaign.state != State.RUNNING:
        return Stage.ENDED if campaign.state == State.CLOSING else Stage.PAUSED
    if not enrolment.consented_at:
        return Stage.CONSENT
    if not enrolment.trained_at:
        return Stage.TRAINING
    return Stage.SET_ASIDE if is_paused(enrolment.author) else Stage.READY
