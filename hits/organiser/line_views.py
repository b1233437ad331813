"""Listing what a campaign asks. The page is for the campaign's own organiser."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.roles import signed_in
from hits.campaigns.ticking import listed_items, tick, with_places
from hits.models import Campaign
from hits.organiser.access import campaign_page
from quality.forms import IdsField
from web.paging import page_of

PAGE_SIZE = 100


class FilterForm(forms.Form):
    hide_optional = True

    q = forms.CharField(label="With the words", max_length=200, required=False)
    ticked = forms.NullBooleanField(
        label="Show",
        widget=forms.Select(choices=[("", "All"), ("true", "Ticked"), ("false", "Unticked")]),
    )
    document = forms.CharField(max_length=200, required=False, widget=forms.HiddenInput)


class TickForm(forms.Form):
    shown = IdsField(required=False)
    ticked = IdsField(required=False)
    all = forms.ChoiceField(choices={"tick": "", "untick": ""}, required=False)


@campaign_page("GET", "POST")
def lines(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Posting changes the page that was shown, or all that the filter finds."""
    user, filters, form = (
        signed_in(request),
        FilterForm(request.GET),
        TickForm(request.POST or None),
    )
    items = listed_items(campaign, user, **filters.cleaned_data) if filters.is_valid() else None
    if items is not None and form.is_valid():
        shown, ticked = set(form.cleaned_data["shown"]), set(form.cleaned_data["ticked"])
        if everything := form.cleaned_data["all"]:
            tick(campaign, items, ticked=everything == "tick")
        else:
            with transaction.atomic():
                tick(campaign, items.filter(pk__in=ticked), ticked=True)
                tick(campaign, items.filter(pk__in=shown - ticked), ticked=False)
        messages.success(request, "Saved.")
        query = request.GET.copy()
        if "next" in request.POST:
            query["page"] = request.POST["next"]
        return redirect(f"{request.path}?{query.urlencode()}")
    context = {
        "campaign": campaign,
        "filters": filters,
        "is_draft": campaign.state == Campaign.State.DRAFT,
        "page": [] if items is None else page_of(request, with_places(items, user), PAGE_SIZE),
    }
    return render(request, "hits/lines.html", context)
