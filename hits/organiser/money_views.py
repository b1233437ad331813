"""The ledger, payouts and stuck payments. Each page is for the campaign's own organiser."""

from django.contrib import messages
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from hits.marketplaces import LINK, marketplace_of
from hits.models import Campaign, Payment
from hits.money.ledger import ledger, unapproved_cents
from hits.money.payouts import PLATFORM_LISTS, awaiting_payout, create_payout, payout_download
from hits.money.restoring import reconcile
from hits.money.sending import IN_DOUBT_OR_FAILED, actions_for, retry_failed, settle
from hits.organiser.access import campaign_page
from hits.organiser.forms import ReconcileForm
from web.downloads import download
from web.forms import errors_on
from web.paging import page_of


@campaign_page("GET", "POST", tab="money")
def money(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Posting makes a payout of what waits, retries all failed payments, or reconciles."""
    action = request.POST.get("action")
    if action == "payout":
        create_payout(campaign)
        messages.success(request, "The payout file is ready below. Pay it once.")
        return redirect("hits:money", campaign.pk)
    if action == "retry":
        messages.success(request, f"Trying again: {retry_failed(campaign):,}.")
        return redirect("hits:money", campaign.pk)
    form = ReconcileForm(request.POST if action == "reconcile" else None)
    if form.is_valid():
        files = [(file.read(), str(file.name)) for file in request.FILES.getlist("files")]
        with errors_on(form):
            reconcile(campaign, files, **form.cleaned_data)
            messages.success(request, "Reconciled. The campaign can pay and publish.")
            return redirect("hits:money", campaign.pk)
    return _money_page(request, campaign, form)


def _money_page(request: HttpRequest, campaign: Campaign, form: ReconcileForm) -> HttpResponse:
    market = marketplace_of(campaign)
    payments = campaign.payments.select_related("visit__enrolment__worker")
    stuck_first = payments.alias(stuck=Q(state__in=IN_DOUBT_OR_FAILED)).order_by("-stuck", "-pk")
    page = page_of(request, stuck_first)
    payouts = campaign.payouts.annotate(
        count=Count("payments"), cents=Sum("payments__cents", default=0)
    )
    context = {
        "campaign": campaign,
        "market": market,
        "form": form,
        "ledger": ledger(campaign.payments.all()),
        "unapproved_cents": unapproved_cents(campaign),
        "can_pay_out": not campaign.is_frozen and awaiting_payout(campaign).exists(),
        "has_failed": campaign.payments.filter(state=Payment.State.FAILED).exists(),
        "payouts": payouts.order_by("-pk"),
        "lists": PLATFORM_LISTS if market is LINK else [],
        "page": page,
        "rows": [(payment, actions_for(payment)) for payment in page],
    }
    return render(request, "hits/money.html", context)


@campaign_page("POST", tab="money")
def settle_payment(request: HttpRequest, campaign: Campaign, payment_id: int) -> HttpResponse:
    payment = get_object_or_404(campaign.payments, pk=payment_id)
    settle(payment, request.POST.get("action", ""))
    messages.success(request, f"The payment is now {payment.state}.")
    return redirect("hits:money", campaign.pk)


@campaign_page("GET", tab="money")
def payout(request: HttpRequest, campaign: Campaign, payout_id: int) -> HttpResponseBase:
    chosen = get_object_or_404(campaign.payouts, pk=payout_id)
    return download(*payout_download(chosen, request.GET.get("list")), "text/csv")
