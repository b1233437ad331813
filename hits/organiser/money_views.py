"""Approving work and paying for it. Each page is for the campaign's own organiser."""

import secrets

from django.contrib import messages
from django.db.models import Count, Exists, OuterRef, Q, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from hits.marketplaces import LINK, marketplace_of
from hits.matching import match_export
from hits.models import Assignment, Campaign, Payment, Visit
from hits.money import approval
from hits.money.ledger import ledger
from hits.money.payouts import LISTS, awaiting_payout, create_payout, payout_download
from hits.money.restoring import reconcile
from hits.money.sending import actions_for, retry_failed, settle
from hits.organiser.access import campaign_page
from hits.organiser.forms import BonusForm, ExportForm, ReconcileForm, RefusalForm
from hits.syncing import dismiss
from quality.models import Answer
from web.downloads import download
from web.forms import errors_on
from web.paging import page_of

LEFT_OUT = (
    "Those only in the export were not added, because they may include a worker who was erased. "
    "If any of them is still waiting on the platform, decide there."
)
FILTERS = {
    "waiting": ("Waiting for approval", Q(state=Visit.State.SUBMITTED)),
    "attention": ("Needing a decision", ~Q(error="")),
    "unconfirmed": ("Not confirmed", Q(state=Visit.State.FINISHED)),
    "comments": (
        "With a comment",
        Q(Exists(Assignment.objects.filter(visit=OuterRef("pk"), comment__gt=""))),
    ),
}


@campaign_page("GET", "POST")
def work(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Posting matches a platform's export, or else approves all the work that is waiting."""
    export = ExportForm(request.POST, request.FILES) if "match" in request.POST else ExportForm()
    if export.is_valid():
        with errors_on(export, "file"):
            file = export.cleaned_data["file"]
            match = match_export(campaign, file.read(), file.name)
            messages.success(
                request,
                f"Matched: {match.matched:,}. Only in the export: {match.only_there:,}. "
                f"Finished here and not confirmed: {match.only_here:,}.",
            )
            if match.left_out:
                messages.warning(request, LEFT_OUT)
            return redirect("hits:work", campaign.pk)
    elif request.method == "POST" and not export.is_bound:
        count = approval.approve_all_soon(campaign)
        messages.success(
            request, f"Approving {count:,} now. They will be on the Money tab shortly."
        )
        return redirect("hits:work", campaign.pk)
    if (showing := request.GET.get("show", "")) in FILTERS:
        visits = campaign.visits.filter(FILTERS[showing][1])
    else:
        visits = campaign.visits.exclude(state=Visit.State.OPEN).exclude(
            state=Visit.State.ABANDONED, hits_done=0
        )
    visits = visits.select_related("enrolment__worker").prefetch_related("assignments")
    context = {
        "campaign": campaign,
        "export": export if marketplace_of(campaign) is LINK else None,
        "page": page_of(request, visits.order_by("-pk")),
        "filters": {name: label for name, (label, _) in FILTERS.items()},
        "showing": showing,
        "waiting": approval.on_the_timer(campaign).count(),
    }
    return render(request, "hits/work.html", context)


@campaign_page("GET", "POST")
def visit_detail(request: HttpRequest, campaign: Campaign, visit_id: int) -> HttpResponse:
    """Posting approves, refuses or dismisses the visit, or grants a bonus."""
    visit = get_object_or_404(campaign.visits, pk=visit_id)
    action = request.POST.get("action")
    refusal = RefusalForm(request.POST if action == "refuse" else None, prefix="refusal")
    bonus = BonusForm(
        request.POST if action == "bonus" else None, initial={"key": secrets.token_hex(8)}
    )
    if action == "approve":
        approval.approve_now(visit)
        return redirect(request.path)
    if action == "dismiss":
        dismiss(visit)
        return redirect(request.path)
    if (shortest := marketplace_of(campaign).shortest_refusal) > 1:
        refusal.fields["reason"].help_text = f"At least {shortest} characters."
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
    """Posting reconciles, retries all failed payments, or else makes a payout of what waits."""
    market, action = marketplace_of(campaign), request.POST.get("action")
    files = [(file.read(), str(file.name)) for file in request.FILES.getlist("files")]
    form = ReconcileForm(request.POST if action == "reconcile" else None)
    if form.is_valid():
        with errors_on(form):
            reconcile(campaign, files, **form.cleaned_data)
            messages.success(request, "Reconciled. The campaign can pay and publish.")
            return redirect("hits:money", campaign.pk)
    elif action == "retry":
        messages.success(request, f"Trying again: {retry_failed(campaign):,}.")
        return redirect("hits:money", campaign.pk)
    elif request.method == "POST":
        create_payout(campaign)
        messages.success(request, "The payout file is ready below. Pay each row once.")
        return redirect("hits:money", campaign.pk)
    is_stuck = Q(state__in=[Payment.State.UNKNOWN, Payment.State.FAILED])
    payments = campaign.payments.select_related("visit__enrolment__worker")
    page = page_of(request, payments.alias(is_stuck=is_stuck).order_by("-is_stuck", "-pk"))
    payouts = campaign.payouts.annotate(count=Count("payments"), cents=Sum("payments__cents"))
    context = {
        "campaign": campaign,
        "market": market,
        "form": form,
        "ledger": ledger(campaign.payments.all()),
        "can_pay_out": not campaign.is_frozen and awaiting_payout(campaign).exists(),
        "has_failed": campaign.payments.filter(state=Payment.State.FAILED).exists(),
        "payouts": payouts.order_by("-pk"),
        "lists": LISTS if market is LINK else [],
        "page": page,
        "rows": [(payment, actions_for(payment)) for payment in page],
    }
    return render(request, "hits/money.html", context)


@campaign_page("POST")
def settle_payment(request: HttpRequest, campaign: Campaign, payment_id: int) -> HttpResponse:
    payment = get_object_or_404(campaign.payments, pk=payment_id)
    settle(payment, request.POST.get("action", ""))
    messages.success(request, f"The payment is now {payment.state}.")
    return redirect("hits:money", campaign.pk)


@campaign_page("GET")
def payout(request: HttpRequest, campaign: Campaign, payout_id: int) -> HttpResponseBase:
    chosen = get_object_or_404(campaign.payouts, pk=payout_id)
    return download(*payout_download(chosen, request.GET.get("list")), "text/csv")
