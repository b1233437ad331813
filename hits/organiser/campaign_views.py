"""Creating, launching and watching campaigns. Each page is for the campaign's own organiser."""

from math import ceil

from django.contrib import messages
from django.forms import HiddenInput
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Role
from accounts.roles import role_required, signed_in
from documents.briefs import brief_of
from hits.campaigns import lifecycle
from hits.campaigns.comments import latest_comments
from hits.campaigns.planning import count_plan
from hits.campaigns.ticking import draft_documents
from hits.campaigns.watching import watch
from hits.marketplaces import MARKETPLACES, marketplace_of
from hits.marketplaces.prolific import floor_cents_per_hour
from hits.marketplaces.publishing import listing_summary
from hits.models import Campaign
from hits.money.estimates import estimate, visit_minutes
from hits.organiser.access import campaign_page
from hits.organiser.forms import CampaignForm, ExtendForm, LaunchForm
from hits.training.material import training_of
from hits.work.enrolments import entry_link
from quality.models import Pool
from web.forms import errors_on
from web.paging import page_of

BRIEFS_PER_PAGE = 10
ACTIONS = {"pause": lifecycle.pause, "resume": lifecycle.resume, "close": lifecycle.close}


@role_required(Role.ORGANISER)
@require_safe
def campaign_list(request: HttpRequest) -> HttpResponse:
    """Organisers."""
    own = Campaign.objects.run_by(signed_in(request)).select_related("pool").order_by("-pk")
    return render(request, "hits/campaigns.html", {"page": page_of(request, own)})


@role_required(Role.ORGANISER)
@require_http_methods(["GET", "POST"])
def new_campaign(request: HttpRequest) -> HttpResponse:
    """Organisers."""
    form = CampaignForm(request.POST or None, request.FILES or None, user=signed_in(request))
    if form.is_valid():
        with errors_on(form):
            return redirect(form.create())
    per_visit = " ".join(name for name, market in MARKETPLACES.items() if not market.pays_per_hit)
    return render(request, "hits/new_campaign.html", {"form": form, "per_visit": per_visit})


@campaign_page("GET", "POST")
def overview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Posting launches a draft, and extends any other campaign."""
    if campaign.state == Campaign.State.PREPARING or (
        campaign.state == Campaign.State.DRAFT and campaign.awaits_advice
    ):
        return render(request, "hits/preparing.html", {"campaign": campaign})
    if campaign.state == Campaign.State.DRAFT:
        return _draft(request, campaign)
    if "confirm" in request.POST:  # The launch form, sent twice.
        return redirect(campaign)
    return _launched(request, campaign)


def _launched(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    pool = campaign.pool
    initial = {"budget_cents": campaign.budget_cents, "wanted": pool.wanted, "cap": pool.cap}
    form = ExtendForm(request.POST or None, initial=initial)
    if pool.kind == Pool.Kind.READ:
        form.fields["wanted"].label = "Readers for each passage"
        form.fields["cap"].widget = HiddenInput()
    if form.is_valid():
        with errors_on(form):
            lifecycle.extend(campaign, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(campaign)
        campaign.refresh_from_db()  # The refusal undid a change of budget.
    context = {
        "campaign": campaign,
        "market": marketplace_of(campaign),
        "form": form,
        "entry_link": entry_link(request, campaign),
        **watch(campaign)._asdict(),
        "unit": "passage" if pool.kind == Pool.Kind.READ else "line",
        "listings": listing_summary(campaign),
        "comments": latest_comments(campaign),
        "minutes": ceil(visit_minutes(campaign)),
    }
    return render(request, "hits/campaign.html", context)


def _draft(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    costs, market = estimate(campaign), marketplace_of(campaign)
    form = LaunchForm(request.POST or None, initial={"budget_cents": costs.suggested_budget_cents})
    if form.is_valid():
        with errors_on(form):
            lifecycle.launch(campaign, form.cleaned_data["budget_cents"])
            messages.success(request, "The campaign is running.")
            return redirect("hits:workers" if market.is_invited else "hits:campaign", campaign.pk)
    documents = page_of(request, draft_documents(campaign, signed_in(request)), BRIEFS_PER_PAGE)
    context = {
        "campaign": campaign,
        "market": market,
        "estimate": costs,
        "form": form,
        "plan": count_plan(campaign),
        "documents": documents,
        "briefs": [(document, brief_of(document)) for document in documents],
        "has_tests": training_of(campaign).tests,
        "floor_cents": floor_cents_per_hour(campaign.currency),
    }
    return render(request, "hits/draft.html", context)


@campaign_page("POST")
def act(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if (action := ACTIONS.get(request.POST.get("action", ""))) is None:
        raise Http404
    action(campaign)
    if not campaign.launched_at:
        messages.success(request, "Discarded the draft.")
        return redirect("hits:campaigns")
    messages.success(request, f"The campaign is {campaign.state}.")
    return redirect(campaign)
