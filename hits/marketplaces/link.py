"""Any platform that sends people to a link and takes back a code. Its ids are only claims."""

import re
import secrets
from collections.abc import Mapping
from urllib.parse import quote

from django import forms
from django.core.validators import URLValidator

from corpus_text.errors import InputError
from hits.marketplaces.base import BROKEN_LINK, Arrival, Exit, Marketplace, percent_of
from hits.models import Campaign, Visit

# No id starts like a formula or holds a comma, so the lists can be pasted as they are.
ID = r"[A-Za-z0-9][A-Za-z0-9_.@-]{0,99}"
WORKER_PARAMETER = "participantId"


class LinkSettings(forms.Form):
    worker_parameter = forms.SlugField(
        label="Parameter that holds the worker's id",
        help_text="CloudResearch Connect uses participantId, and Besample uses response_id.",
        initial=WORKER_PARAMETER,
        max_length=40,
        required=False,
    )
    visit_parameter = forms.SlugField(
        label="Parameter that holds the submission's id",
        help_text="Only if one person may take part more than once.",
        max_length=40,
        required=False,
    )
    code = forms.SlugField(
        label="Completion code",
        help_text="Leave it empty for a random one.",
        max_length=64,
        required=False,
    )
    return_url = forms.CharField(
        label="Return address",
        help_text="Where people go when they finish. {worker} and {code} in it are filled in.",
        max_length=1000,
        required=False,
        validators=[URLValidator(["https"], message="Enter an address that starts with https://.")],
    )
    fee_percent = forms.FloatField(
        label="The platform's fee, in per cent", min_value=0, max_value=200, required=False
    )

    def clean_worker_parameter(self) -> str:
        return self.cleaned_data["worker_parameter"] or WORKER_PARAMETER

    def clean_code(self) -> str:
        return self.cleaned_data["code"] or secrets.token_hex(4).upper()


class Link(Marketplace):
    name = "link"
    title = "Another platform, by link and completion code: CloudResearch Connect, SONA and others"
    pays_per_hit = False
    settings_form = LinkSettings

    def fee_cents(self, campaign: Campaign, cents: int, seats: int = 1) -> int:
        return percent_of(cents, campaign.marketplace_settings["fee_percent"] or 0)

    def identify(self, campaign: Campaign, query: Mapping[str, str]) -> Arrival:
        chosen = campaign.marketplace_settings
        worker_id = query.get(chosen["worker_parameter"], "").strip()
        visit_id = query.get(chosen["visit_parameter"] or chosen["worker_parameter"], "").strip()
        if not (re.fullmatch(ID, worker_id) and re.fullmatch(ID, visit_id)):
            raise InputError(BROKEN_LINK)
        return Arrival(worker_id, visit_id)

    def exit(self, visit: Visit) -> Exit:
        chosen = visit.campaign.marketplace_settings
        url = chosen["return_url"].replace("{worker}", quote(visit.enrolment.worker.external_id))
        return Exit(chosen["code"], url.replace("{code}", chosen["code"]))
