"""Approving work and paying for it. Each page is for the campaign's own organiser."""

import secrets

from django.contrib import messages
from django.db.models import Count, Exists, OuterRef, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from hits.marketplaces import marketplace_of
from hits.models import Assignment, Campaign, Visit
from hits.money import approval
from hits.money.ledger import ledger
from hits.money.payouts import create_payout, payout_file
from hits.organiser.access import campaign_page
from hits.organiser.forms import BonusForm, RefusalForm
from quality.models import Answer
from web.downloads import download
from web.forms import errors_on
from web.paging import page_of


@campaign_page("GET", "POST")
def work(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Posting approves all the work that is waiting."""
    if request.method == "POST":
        count = approval.approve_all_soon(campaign)
        messages.success(
            request, f"Approving {count:,} now. They will be on the Money tab shortly."
        )
        return redirect("hits:work", campaign.pk)
    visits = campaign.visits.exclude(state__in=[Visit.State.OPEN, Visit.State.ABANDONED])
    if (showing := request.GET.get("show")) == "comments":
        visits = visits.filter(
            Exists(Assignment.objects.filter(visit=OuterRef("pk"), comment__gt=""))
        )
    elif showing == "waiting":
        visits = visits.filter(state=Visit.State.SUBMITTED)
    visits = visits.select_related("enrolment__worker").prefetch_related("assignments")
    context = {
        "campaign": campaign,
        "page": page_of(request, visits.order_by("-pk")),
        "showing": showing,
        "waiting": campaign.visits.filter(state=Visit.State.SUBMITTED).count(),
    }
    return render(request, "hits/work.html", context)


@campaign_page("GET", "POST")
def visit_detail(request: HttpRequest, campaign: Campaign, visit_id: int) -> HttpResponse:
    """Posting approves the visit, refuses it or grants a bonus."""
    visit = get_object_or_404(campaign.visits, pk=visit_id)
    action = request.POST.get("action")
    refusal = RefusalForm(request.POST if action == "refuse" else None, prefix="refusal")
    bonus = BonusForm(
        request.POST if action == "bonus" else None, initial={"key": secrets.token_hex(8)}
    )
    if action == "approve":
        approval.approve(visit)
        return redirect(request.path)
    if refusal.is_valid():
        with errors_on(refusal, "reason"):
            approval.refuse(visit, **refusal.cleaned_data)
            return redirect(request.path)
    if bonus.is_valid():
        with errors_on(bonus, "cents"):
            approval.grant_bonus(visit, **bonus.cleaned_data)
            messages.success(request, "Granted the bonus.")
            return redirect(request.path)
    hits = visit.assignments.filter(state=Assignment.State.SUBMITTED).order_by("pk")
    answers = Answer.objects.filter(
        author=visit.enrolment.author_id, item__entries__hit__in=hits.values("hit")
    )
    context = {
        "campaign": campaign,
        "visit": visit,
        "hits": hits,
        "answers": answers.select_related("item", "verdict").order_by("pk"),
        "refusal": refusal,
        "bonus": bonus if visit.state in approval.PAYABLE else None,
    }
    return render(request, "hits/visit.html", context)


@campaign_page("GET", "POST")
def money(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Posting makes a payout of all that is waiting."""
    if request.method == "POST":
        create_payout(campaign)
        messages.success(request, "The payout file is ready below. Pay each row once.")
        return redirect("hits:money", campaign.pk)
    payments = campaign.payments.select_related("visit__enrolment__worker").order_by("-pk")
    payouts = campaign.payouts.annotate(count=Count("payments"), cents=Sum("payments__cents"))
    context = {
        "campaign": campaign,
        "market": marketplace_of(campaign),
        "ledger": ledger(campaign.payments.all()),
        "payouts": payouts.order_by("-pk"),
        "page": page_of(request, payments),
    }
    return render(request, "hits/money.html", context)


@campaign_page("GET")
def payout(request: HttpRequest, campaign: Campaign, payout_id: int) -> HttpResponseBase:
    chosen = get_object_or_404(campaign.payouts, pk=payout_id)
    return download(payout_file(chosen), f"payout-{chosen.pk}.csv", "text/csv")
