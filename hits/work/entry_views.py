"""The ways in: an invitation, or a campaign's entry link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET

from corpus_text.errors import InputError
from hits.marketplaces import marketplace_of
from hits.marketplaces.arrivals import arrive
from hits.marketplaces.errors import MarketError
from hits.models import Campaign, Invitation
from hits.work.hit_views import sample_hit_page
from hits.work.pages import admit, as_task_page, go, show
from hits.work.stages import stage_in
from hits.work.visits import invited_visit

PREVIEW = "This is a sample. Accept the HIT to start. The first time, there is a short training."
TRY_AGAIN = "We could not check your place just now. Wait a minute, then load this page again."


@require_GET
def join(request: HttpRequest, token: str) -> HttpResponse:
    """The person who was sent this invitation."""
    enrolment = get_object_or_404(Invitation, token=token).enrolment
    campaign = enrolment.campaign
    admit(request, campaign)
    if visit := invited_visit(campaign, enrolment):
        return go("home", visit)
    return as_task_page(show("lobby", campaign, 403, stage=stage_in(campaign, enrolment)), campaign)


@require_GET
def enter(request: HttpRequest, token: str) -> HttpResponse:
    """Anyone whom the campaign's marketplace sent."""
    campaign = get_object_or_404(Campaign.objects.select_related("pool"), token=token)
    market, query = marketplace_of(campaign), request.GET.dict()
    try:
        if market.is_preview(query) and campaign.state == Campaign.State.RUNNING:
            response = sample_hit_page(campaign, PREVIEW)
        else:
            response = go("home", arrive(campaign, market.identify(campaign, query)))
    except MarketError:
        response = show("closed", campaign, 503, reason=TRY_AGAIN)
    except InputError as error:
        response = show("closed", campaign, 403, reason=error)
    return as_task_page(response, campaign)
