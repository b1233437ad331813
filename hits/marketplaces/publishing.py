"""Putting work on offer at a marketplace, and keeping it in step with its campaign.

As with a payment: claim, commit, call, record, and ask before repeating. See docs/money.md.
"""

import logging
from datetime import timedelta
from math import ceil

from django.conf import settings
from django.db.models import Count, F
from django.urls import reverse
from django.utils.timezone import now

from corpus_text.errors import InputError
from db.states import transition
from hits.marketplaces import PROLIFIC, marketplace_of, service_of
from hits.marketplaces.base import Offer, Status
from hits.marketplaces.errors import Declined, NoReply, Unavailable
from hits.marketplaces.standing import qualify_soon
from hits.marketplaces.syncing import sync
from hits.models import Campaign, Listing, Visit
from hits.money.estimates import estimate, visit_minutes
from hits.money.reserves import release_unused
from hits.money.top_ups import book_top_ups
from hits.work.visits import idle_minutes
from jobs.claims import still_claimed
from jobs.models import due_in
from web.templatetags.ui import money

logger = logging.getLogger(__name__)
State = Listing.State
BUSY_SECONDS, QUIET_SECONDS = 30, 600
UNSETTLED = [Visit.State.OPEN, Visit.State.FINISHED, Visit.State.SUBMITTED]


def check_account(campaign: Campaign) -> None:
    """Refuse a launch that the marketplace could not publish or pay for, and learn its fee."""
    if not marketplace_of(campaign).sends_money:
        return
    if not settings.PUBLIC_URL.startswith("https://"):
        raise InputError(
            "The marketplace sends workers only to an HTTPS address. Ask the operator to set "
            "CORPUS_PUBLIC_URL to this site's public address, starting with https://."
        )
    account = service_of(campaign).account(campaign, offer_of(campaign))
    if account.currency != campaign.currency:
        raise InputError(
            f"The account pays in {account.currency}, but this campaign is in {campaign.currency}."
            f" Make a new draft in {account.currency}."
        )
    campaign.marketplace_settings |= account.learned
    drafts = Campaign.objects.filter(pk=campaign.pk, state=Campaign.State.DRAFT)
    drafts.update(marketplace_settings=campaign.marketplace_settings)
    if account.balance_cents < (least := estimate(campaign).least_cents):
        raise InputError(
            f"The account holds {money(account.balance_cents, campaign.currency)}, and the first "
            f"answers cost {money(least, campaign.currency)}. Add funds at the marketplace."
        )


def offer_of(campaign: Campaign) -> Offer:
    minutes = ceil(visit_minutes(campaign))
    return Offer(
        title=campaign.pool.name,
        description=(
            f"{campaign.pool.get_kind_display()}. The texts are in English, and come from everyday"
            " documents such as leases and forms. You need no special knowledge."
            + (" You may be asked to check other people's texts." if campaign.pool.checking else "")
        ),
        url=settings.PUBLIC_URL + reverse("work:enter", args=[campaign.token]),
        minutes=minutes,
        allowed_minutes=max(idle_minutes(campaign), 4 * minutes + 2),
    )


def listing_summary(campaign: Campaign) -> dict[str, int]:
    """Return how many of the campaign's listings are in each state."""
    return dict(campaign.listings.values_list("state").annotate(Count("pk")).order_by("state"))


def wake_listings(campaign: Campaign) -> None:
    """Make a change of the campaign's state reach its marketplace now."""
    campaign.listings.filter(claim="").exclude(state=State.ENDED).update(**due_in())


def look_soon(listing: Listing) -> None:
    soon = now() + timedelta(seconds=0 if _has_enough(listing) else BUSY_SECONDS)
    idle = Listing.objects.filter(pk=listing.pk, claim="")
    idle.exclude(due_at__lte=soon).update(due_at=soon)


def tend(listing: Listing) -> None:
    """Do whatever a claimed listing needs next."""
    if listing.state == State.SENDING:
        _look_for(listing)
    if listing.state == State.PENDING and _is_wanted(listing):
        _publish(listing)
    if listing.external_id:
        _follow(listing)
    elif listing.campaign.state in (Campaign.State.RUNNING, Campaign.State.PAUSED):
        still_claimed([listing]).update(**due_in(BUSY_SECONDS))


def _is_wanted(listing: Listing) -> bool:
    campaign = listing.campaign
    # A restore can lose the lines of a HIT that is still at the marketplace.
    has_work = listing.hit_id is not None or not marketplace_of(campaign).pays_per_hit
    return has_work and campaign.state == Campaign.State.RUNNING


def _has_enough(listing: Listing) -> bool:
    """Whether a study has places left that no work needs. They cannot fall, so it is paused."""
    if marketplace_of(listing.campaign).pays_per_hit:
        return False
    full = Campaign.objects.filter(pk=listing.campaign_id, places_taken=F("places"))
    return full.filter(places__lt=F("listings__places")).exists()


def _look_for(listing: Listing) -> None:
    found = service_of(listing.campaign).listings(listing.campaign).get(listing.token)
    if found:
        transition(listing, State.SENDING, State.OPEN, external_id=found.external_id)
    else:
        transition(listing, State.SENDING, State.PENDING)


def _publish(listing: Listing) -> None:
    campaign = listing.campaign
    if not transition(listing, State.PENDING, State.SENDING):
        return
    try:
        external_id = service_of(campaign).create(listing, offer_of(campaign))
    except (Declined, Unavailable):
        transition(listing, State.SENDING, State.PENDING)
        raise
    transition(listing, [State.SENDING, State.PENDING], State.OPEN, external_id=external_id)


def _follow(listing: Listing) -> None:
    campaign = listing.campaign
    is_over = not _is_wanted(listing) and campaign.state != Campaign.State.PAUSED
    is_busy, has_enough, problem = False, _has_enough(listing), _book_top_ups(listing)
    if listing.state != State.ENDED:
        try:
            recruits = _is_wanted(listing) and not has_enough and not problem
            is_busy = _steer(listing, recruits=recruits, is_over=is_over)
        except Declined as error:  # What was submitted must still be read.
            problem = str(error)
    statuses = sync(listing)
    qualify_soon(listing)
    is_busy |= Status.WORKING in statuses
    is_used_up = listing.hit_id is not None and len(statuses) >= listing.places
    if (is_over or is_used_up) and not is_busy and not problem:
        has_ended = transition(listing, [State.OPEN, State.PAUSED], State.ENDED)
        if has_ended and not is_used_up:
            release_unused(campaign)

    states = set(listing.visits.filter(state__in=UNSETTLED).values_list("state", flat=True))
    if listing.state == State.ENDED and not (states or problem or Status.SUBMITTED in statuses):
        return
    is_lively = listing.state != State.ENDED and (
        is_busy or listing.hit_id is None or bool(states - {Visit.State.SUBMITTED})
    )
    # `wake_listings` passes over a claimed listing, so look again if the campaign has moved on.
    is_as_before = Campaign.objects.filter(pk=campaign.pk, state=campaign.state).exists()
    if not is_as_before or _has_enough(listing) != has_enough:
        seconds = 0
    else:
        seconds = BUSY_SECONDS if is_lively or problem else QUIET_SECONDS
    still_claimed([listing]).update(**due_in(seconds) | {"error": problem})


def _book_top_ups(listing: Listing) -> str:
    """Return what stops the booking. Until it is mended, nobody new may take the dearer places."""
    if marketplace_of(listing.campaign) is PROLIFIC:
        try:
            book_top_ups(listing)
        except (Unavailable, NoReply):
            raise
        except Declined as error:
            logger.warning("Could not read the costs of listing %s: %s", listing.pk, error)
        except InputError as error:
            return f"Pay was added on Prolific. {error}"
    return ""


def _steer(listing: Listing, *, recruits: bool, is_over: bool) -> bool:
    """Return whether anyone is at work on it whom its submissions would not show."""
    service = service_of(listing.campaign)
    if not recruits:
        # Recorded first, so that after a lost reply we still know that the pause was ours to undo.
        transition(listing, State.OPEN, State.PAUSED)
        return service.withdraw(listing, for_good=is_over)
    is_busy = service.keep_on_offer(listing, resume=listing.state == State.PAUSED)
    transition(listing, State.PAUSED, State.OPEN)
    return is_busy
