"""What the rest of the site needs from a marketplace. It only recruits and pays."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from decimal import ROUND_CEILING, Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from django import forms

from corpus_text.errors import InputError
from hits.models import Campaign, Listing, Payment, Visit

TIMEOUT_SECONDS = 15
BROKEN_LINK = "This link is not complete. Go back to the site that sent you, and open it again."


class Arrival(NamedTuple):
    """Who came through a campaign's entry link."""

    worker_id: str
    visit_id: str
    listing: Listing | None = None


class Exit(NamedTuple):
    """How a worker gets back to the marketplace: a code, a link, or a form to post to `url`."""

    code: str = ""
    url: str = ""
    fields: Mapping[str, str] = {}


class Status(StrEnum):
    WORKING = "working"
    SUBMITTED = "submitted"
    APPROVED = "approved"
    REJECTED = "rejected"
    RETURNED = "returned"
    TIMED_OUT = "timed out"


class Bonus(StrEnum):
    """What a marketplace can say of a bonus."""

    PAID = "paid"
    UNPAID = "unpaid"
    ALIKE = "alike"  # It lists one of that amount, which may be someone else's doing.
    UNLISTED = "unlisted"  # It may yet show.


class Submission(NamedTuple):
    """A visit as its marketplace knows it."""

    worker_id: str
    visit_id: str
    status: Status


class Offer(NamedTuple):
    """What workers read before they accept, and where they go when they have."""

    title: str
    description: str
    url: str
    minutes: int
    allowed_minutes: int


class Account(NamedTuple):
    currency: str
    balance_cents: int
    learned: dict[str, Any]  # Joins the campaign's `marketplace_settings`.


class Found(NamedTuple):
    """A listing as its marketplace knows it."""

    external_id: str
    places: int


class Marketplace:
    name: str
    title: str
    # False where one reward pays for training and `hits_per_visit` HITs.
    pays_per_hit = True
    # Whether work can be approved only after the marketplace says that it was submitted.
    confirms_work = True
    # True of a `Service`. Elsewhere the organiser pays by hand, from payout files.
    sends_money = False
    # Whether a worker may start a new visit without going back to the marketplace.
    is_invited = False
    # Whether `identify` proves that the marketplace gave this person a place.
    verifies_arrivals = False
    # Whether it is told of qualifications and blocks.
    keeps_standing = False
    # Whether a worker can be asked to return work, where rejecting it would be against the rules.
    asks_to_return = False
    shortest_refusal = 1  # Characters.
    settings_form: type[forms.Form] = forms.Form

    @property
    def lists_each_hit(self) -> bool:
        return self.sends_money and self.pays_per_hit

    @property
    def page_policy(self) -> Mapping[str, str]:
        """Changes to the content security policy of the task pages, such as who may frame them."""
        return {}

    def fee_cents(self, campaign: Campaign, cents: int, seats: int = 1) -> int:
        """Return the fee on one payment, rounded up. `seats` is its HIT's; 1 for a bonus."""
        return 0

    def is_preview(self, query: Mapping[str, str]) -> bool:
        return False

    def identify(self, campaign: Campaign, query: Mapping[str, str]) -> Arrival:
        """Read the entry link's parameters. Raise InputError, worded for the worker, if wrong."""
        raise InputError("You need your own link for this work. Ask the person who runs it.")

    def exit(self, visit: Visit) -> Exit | None:
        return None


class Service(Marketplace, ABC):
    """A marketplace that we reach by API. Any method may raise a `MarketError`, and none retries.

    Only `create`, and `send` for a bonus, can do harm if repeated.
    """

    sends_money = True

    @abstractmethod
    def account(self, campaign: Campaign, offer: Offer) -> Account:
        """Raise InputError if the marketplace would not take this offer."""

    @abstractmethod
    def create(self, listing: Listing, offer: Offer) -> str:
        """Return the new listing's id there."""

    @abstractmethod
    def listings(self, campaign: Campaign) -> dict[str, Found]:
        """Return all that was ever created for the campaign, by the listing's token."""

    @abstractmethod
    def keep_on_offer(self, listing: Listing, *, resume: bool) -> bool:
        """Return whether anyone is at work on it whom `submissions` leaves out.

        What someone stopped at the marketplace itself stays stopped, unless `resume` is set.
        """

    @abstractmethod
    def withdraw(self, listing: Listing, *, for_good: bool) -> bool:
        """Let nobody new accept it. Return whether work that `submissions` leaves out may come."""

    @abstractmethod
    def submissions(self, listing: Listing) -> list[Submission]: ...

    @abstractmethod
    def status(self, visit: Visit) -> Status: ...

    @abstractmethod
    def send(self, payment: Payment) -> None: ...

    @abstractmethod
    def find_bonus(self, payment: Payment) -> Bonus: ...


def percent_of(cents: int, percent: float) -> int:
    return int((cents * Decimal(str(percent)) / 100).to_integral_value(ROUND_CEILING))


def decimal_amount(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"


def token_in(label: str | None, campaign: Campaign) -> str | None:
    """Return the token in a `Listing.label`, if it is one of this campaign's."""
    owner, _, token = (label or "").partition(":")
    return token if owner == campaign.token else None
