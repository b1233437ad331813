"""Who may take a Prolific study."""

import re
from typing import Any

from django import forms

from hits.marketplaces.errors import Declined
from hits.marketplaces.prolific_api import ID, NotFound, call
from hits.models import Campaign, Enrolment

DEVICES = {"desktop": "Computer", "tablet": "Tablet", "mobile": "Phone"}
DEFAULT_DEVICES = ["desktop"]
LANGUAGE, COUNTRY = "fluent-languages", "current-country-of-residence"
BLOCKLIST = "participant_group_blocklist"


def _id_field(thing: str, **kwargs: Any) -> forms.RegexField:
    return forms.RegexField(
        rf"\A{ID}\Z",
        strip=True,
        label=f"Prolific {thing} id",
        error_messages={"invalid": f"A {thing} id is 24 digits and letters from a to f."},
        **kwargs,
    )


class ProlificSettings(forms.Form):
    project = _id_field(
        "project",
        help_text="The 24 letters and digits in the project's address. Its workspace pays.",
    )
    countries = forms.CharField(
        label="Countries where workers live",
        help_text="As Prolific spells them, with semicolons between: United States; Canada. "
        "Workers are always fluent in English, unless you give a filter set.",
        max_length=2000,
        required=False,
    )
    filter_set = _id_field(
        "filter set",
        help_text="Its filters replace the language and the countries.",
        required=False,
    )
    devices = forms.MultipleChoiceField(
        choices=DEVICES,
        initial=DEFAULT_DEVICES,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def clean_devices(self) -> list[str]:
        return self.cleaned_data["devices"] or DEFAULT_DEVICES

    def clean(self) -> None:
        if self.cleaned_data.get("filter_set") and self.cleaned_data.get("countries"):
            self.add_error("countries", "Put the countries in the filter set, or give no set.")


def audience(campaign: Campaign) -> dict[str, Any]:
    """Return the fields of a study that say who may take it."""
    chosen = campaign.marketplace_settings
    # A study takes a filter set or filters, not both, so the set's filters are copied.
    filters = _of_set(chosen["filter_set"]) if chosen.get("filter_set") else _standard(chosen)
    if group := chosen.get("blocked_group"):
        if not any(one["filter_id"] == BLOCKLIST for one in filters):
            filters.append({"filter_id": BLOCKLIST, "selected_values": []})
        next(one for one in filters if one["filter_id"] == BLOCKLIST)["selected_values"] += [group]
    return {"filters": filters, "device_compatibility": chosen.get("devices", DEFAULT_DEVICES)}


def _of_set(id_: str) -> list[dict[str, Any]]:
    try:
        return call("GET", f"/filter-sets/{id_}/").get("filters") or []
    except NotFound:
        raise Declined(f"Prolific has no filter set {id_}. Make a new draft with its id.") from None


def _standard(chosen: dict[str, Any]) -> list[dict[str, Any]]:
    """Prolific numbers each filter's choices, so they are looked up by name."""
    offered = {one["filter_id"]: one.get("choices") for one in call("GET", "/filters/")["results"]}
    countries = [name.strip() for name in chosen.get("countries", "").split(";") if name.strip()]
    filters = []
    for filter_id, names in {LANGUAGE: ["English"], COUNTRY: countries}.items():
        numbers = {name.casefold(): n for n, name in (offered.get(filter_id) or {}).items()}
        if unknown := [name for name in names if name.casefold() not in numbers]:
            raise Declined(
                f"Prolific's filter {filter_id} has no choice “{unknown[0]}”. Make a new draft "
                "with the name as Prolific spells it, and semicolons between names."
            )
        if names:
            values = list(dict.fromkeys(numbers[name.casefold()] for name in names))
            filters.append({"filter_id": filter_id, "selected_values": values})
    return filters


def blocked_group(campaign: Campaign, workspace: str) -> str:
    """Return the id of the campaign's group of blocked workers, making it if need be."""
    group = {"workspace_id": workspace, "name": f"Blocked from “{campaign.pool.name}”"}
    known = campaign.marketplace_settings.get("blocked_group")
    return known or call("POST", "/participant-groups/", group)["id"]


def keep_out_blocked(campaign: Campaign) -> None:
    """Fill the group with all whom the organiser has blocked. A published study follows it."""
    if not (group := campaign.marketplace_settings.get("blocked_group")):
        return
    enrolments = Enrolment.objects.filter(
        campaign__marketplace=campaign.marketplace,
        campaign__pool__owner=campaign.pool.owner_id,
        blocked_at__isnull=False,
    )
    ids = enrolments.values_list("worker__external_id", flat=True)
    blocked = {id_ for id_ in ids if re.fullmatch(ID, id_)}  # An erased worker has no id.
    path = f"/participant-groups/{group}/"
    members = {one["participant_id"] for one in call("GET", f"{path}participants/")["results"]}
    if members != blocked:
        call("PATCH", path, {"participant_ids": sorted(blocked)})
