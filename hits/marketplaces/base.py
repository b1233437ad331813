"""What the rest of the site needs from a marketplace. It only recruits and pays."""

from collections.abc import Mapping
from typing import NamedTuple

from django import forms

from corpus_text.errors import InputError
from hits.models import Campaign, Visit


class Arrival(NamedTuple):
    """Who came through a campaign's entry link."""

    worker_id: str
    visit_id: str
    details: dict[str, str]


class Exit(NamedTuple):
    """How a worker gets back to the marketplace: a code, a link, or both."""

    code: str = ""
    url: str = ""


class Marketplace:
    name: str
    title: str
    # False where one reward pays for training and `hits_per_visit` HITs.
    pays_per_hit = True
    # Whether work can be approved only after the marketplace says that it was submitted.
    confirms_work = True
    # False where the organiser pays by hand, from payout files.
    sends_money = True
    # Whether a worker may start a new visit without going back to the marketplace.
    is_invited = False
    # Changes to the content security policy of the task pages, such as who may frame them.
    page_policy: Mapping[str, str] = {}
    settings_form: type[forms.Form] = forms.Form

    def fee_cents(self, campaign: Campaign, cents: int, seats: int = 1) -> int:
        """Return the fee on one payment, rounded up. `seats` is its HIT's; 1 for a bonus."""
        return 0

    def arrive(self, campaign: Campaign, query: Mapping[str, str]) -> Arrival:
        """Read the entry link's parameters. Raise InputError, worded for the worker, if wrong."""
        raise InputError("You need your own link for this work. Ask the person who runs it.")

    def exit(self, visit: Visit) -> Exit | None:
        return None
