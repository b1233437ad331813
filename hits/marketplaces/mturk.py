"""Amazon Mechanical Turk: one remote HIT for each of ours, done inside its frame."""

import os
import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from html import escape

from django import forms
from django.utils.timezone import now

from corpus_text.errors import InputError
from hits.marketplaces.base import (
    BROKEN_LINK,
    Account,
    Arrival,
    Bonus,
    Exit,
    Found,
    Offer,
    Service,
    Status,
    Submission,
    decimal_amount,
    percent_of,
    token_in,
)
from hits.marketplaces.errors import Declined
from hits.marketplaces.mturk_api import call, every
from hits.models import Campaign, Listing, Payment, Visit

LIVE_SITE, SANDBOX_SITE = "https://www.mturk.com", "https://workersandbox.mturk.com"
SITES = f"{LIVE_SITE} https://worker.mturk.com {SANDBOX_SITE}"
QUESTION = (
    '<ExternalQuestion xmlns="http://mechanicalturk.amazonaws.com/AWSMechanicalTurkDataSchemas/'
    '2006-07-14/ExternalQuestion.xsd"><ExternalURL>{url}</ExternalURL>'
    "<FrameHeight>800</FrameHeight></ExternalQuestion>"
)
LIFETIME, RENEW_WITHIN = timedelta(days=30), timedelta(days=7)
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
AUTO_APPROVAL = timedelta(days=30)  # The longest allowed, and longer than any delay of ours.
LARGE_HIT_SEATS = 10  # From here on, the fee on the reward doubles.


class MechanicalTurkSettings(forms.Form):
    live = forms.BooleanField(
        label="Use the live site and real money",
        help_text="Without this, the HITs go to the sandbox, where no money changes hands.",
        required=False,
    )

    def clean_live(self) -> bool:
        # Django takes any other word, even "no", for a tick.
        given = str(self.data.get(self.add_prefix("live"), "")).lower()
        if given not in ("", "false", "true", "on"):
            raise forms.ValidationError("Give true or false.")
        return self.cleaned_data["live"]


class MechanicalTurk(Service):
    name = "mturk"
    title = "Mechanical Turk, which AWS closed on 30 September 2026"
    keeps_standing = True
    settings_form = MechanicalTurkSettings

    @property
    def page_policy(self) -> Mapping[str, str]:
        sites = os.environ.get("CORPUS_MTURK_SITE") or SITES
        return {"frame-ancestors": sites, "form-action": f"'self' {sites}"}

    def fee_cents(self, campaign: Campaign, cents: int, seats: int = 1) -> int:
        return max(percent_of(cents, 40 if seats >= LARGE_HIT_SEATS else 20), 1)

    def is_preview(self, query: Mapping[str, str]) -> bool:
        return query.get("assignmentId") == "ASSIGNMENT_ID_NOT_AVAILABLE"

    def identify(self, campaign: Campaign, query: Mapping[str, str]) -> Arrival:
        """Anyone can forge these ids. Only a pair that `submissions` confirms is ever paid."""
        worker_id, visit_id, hit_id = (
            query.get(name, "") for name in ("workerId", "assignmentId", "hitId")
        )
        token = query.get("listing", "")
        if all(re.fullmatch("[A-Z0-9]{1,64}", id_) for id_ in (worker_id, visit_id, hit_id)):
            # A HIT whose reply was lost is on offer before we know its id.
            listings = campaign.listings.filter(external_id__in=[hit_id, ""], hit__isnull=False)
            if token.isalnum() and (listing := listings.filter(token=token).first()):
                return Arrival(worker_id, visit_id, listing)
        raise InputError(BROKEN_LINK)

    def exit(self, visit: Visit) -> Exit:
        # Never the request's `turkSubmitTo`, which anyone can set.
        standard = LIVE_SITE if visit.campaign.marketplace_settings["live"] else SANDBOX_SITE
        site = os.environ.get("CORPUS_MTURK_SITE") or standard
        fields = {"assignmentId": visit.external_id, "done": str(visit.hits_done)}
        return Exit(url=f"{site}/mturk/externalSubmit", fields=fields)

    def account(self, campaign: Campaign, offer: Offer) -> Account:
        balance = call(campaign, "get_account_balance")["AvailableBalance"]
        return Account("USD", int(Decimal(balance) * 100), {})

    def create(self, listing: Listing, offer: Offer) -> str:
        hit_type = call(
            listing.campaign,
            "create_hit_type",  # Equal values give the same type.
            Title=offer.title[:128],
            Description=offer.description,
            Keywords="writing, English, plain language",
            Reward=decimal_amount(listing.campaign.reward_cents),
            AssignmentDurationInSeconds=offer.allowed_minutes * 60,
            AutoApprovalDelayInSeconds=int(AUTO_APPROVAL.total_seconds()),
        )
        created = call(
            listing.campaign,
            "create_hit_with_hit_type",
            HITTypeId=hit_type["HITTypeId"],
            MaxAssignments=listing.places,
            LifetimeInSeconds=int(LIFETIME.total_seconds()),
            Question=QUESTION.format(url=escape(f"{offer.url}?listing={listing.token}")),
            RequesterAnnotation=listing.label,
            UniqueRequestToken=listing.token,
        )
        return created["HIT"]["HITId"]

    def listings(self, campaign: Campaign) -> dict[str, Found]:
        return {
            token: Found(hit["HITId"], hit["MaxAssignments"])
            for hit in every(campaign, "list_hits", "HITs")
            if (token := token_in(hit.get("RequesterAnnotation"), campaign))
        }

    def keep_on_offer(self, listing: Listing, *, resume: bool) -> bool:
        hit = call(listing.campaign, "get_hit", HITId=listing.external_id)["HIT"]
        if hit["Expiration"] <= now() and not resume:
            raise Declined("It has expired there. To offer it again, pause and resume here.")
        if hit["Expiration"] < now() + RENEW_WITHIN:
            self._expire(listing, now() + LIFETIME)
        return hit["NumberOfAssignmentsPending"] > 0

    def withdraw(self, listing: Listing, *, for_good: bool) -> bool:
        hit = call(listing.campaign, "get_hit", HITId=listing.external_id)["HIT"]
        if hit["Expiration"] > now():
            self._expire(listing, LONG_AGO)
            # Someone may have accepted it between the two calls.
            hit = call(listing.campaign, "get_hit", HITId=listing.external_id)["HIT"]
        return hit["NumberOfAssignmentsPending"] > 0

    def _expire(self, listing: Listing, at: datetime) -> None:
        call(listing.campaign, "update_expiration_for_hit", HITId=listing.external_id, ExpireAt=at)

    def submissions(self, listing: Listing) -> list[Submission]:
        found = every(
            listing.campaign, "list_assignments_for_hit", "Assignments", HITId=listing.external_id
        )
        return [
            Submission(
                one["WorkerId"], one["AssignmentId"], Status(one["AssignmentStatus"].lower())
            )
            for one in found
        ]

    def status(self, visit: Visit) -> Status:
        found = call(visit.campaign, "get_assignment", AssignmentId=visit.external_id)["Assignment"]
        if found["WorkerId"] != visit.enrolment.worker.external_id:
            return Status.RETURNED
        return Status(found["AssignmentStatus"].lower())

    def send(self, payment: Payment) -> None:
        campaign, visit = payment.campaign, payment.visit
        if payment.kind == Payment.Kind.REWARD:
            call(campaign, "approve_assignment", AssignmentId=visit.external_id)
        elif payment.kind == Payment.Kind.REFUSAL:
            call(
                campaign,
                "reject_assignment",
                AssignmentId=visit.external_id,
                RequesterFeedback=payment.reason,
            )
        else:
            call(
                campaign,
                "send_bonus",
                WorkerId=visit.enrolment.worker.external_id,
                AssignmentId=visit.external_id,
                BonusAmount=decimal_amount(payment.cents),
                Reason=f"{payment.reason} {_reference(payment)}",
                UniqueRequestToken=payment.token,
            )

    def find_bonus(self, payment: Payment) -> Bonus:
        paid = every(
            payment.campaign,
            "list_bonus_payments",
            "BonusPayments",
            AssignmentId=payment.visit.external_id,
        )
        is_paid = any(_reference(payment) in bonus.get("Reason", "") for bonus in paid)
        return Bonus.PAID if is_paid else Bonus.UNPAID

    def qualify(self, campaign: Campaign, worker_id: str) -> None:
        call(
            campaign,
            "associate_qualification_with_worker",
            QualificationTypeId=self._qualification(campaign),
            WorkerId=worker_id,
            IntegerValue=1,
            SendNotification=False,
        )

    def _qualification(self, campaign: Campaign) -> str:
        """Its name is unique in the account, so a lost reply cannot lead to a second one."""
        name = f"Everyday Corpus training {campaign.token[:12]}"
        own = {"Query": name, "MustBeRequestable": False, "MustBeOwnedByCaller": True}
        for found in every(campaign, "list_qualification_types", "QualificationTypes", **own):
            if found["Name"] == name:
                return found["QualificationTypeId"]
        created = call(
            campaign,
            "create_qualification_type",
            Name=name,
            Description=f"Passed the training for “{campaign.pool.name}”.",
            QualificationTypeStatus="Active",
        )
        return created["QualificationType"]["QualificationTypeId"]

    def block(self, campaign: Campaign, worker_id: str) -> None:
        reason = f"Blocked by the organiser of campaign {campaign.pk}."
        call(campaign, "create_worker_block", WorkerId=worker_id, Reason=reason)

    def unblock(self, campaign: Campaign, worker_id: str) -> None:
        call(campaign, "delete_worker_block", WorkerId=worker_id)


def _reference(payment: Payment) -> str:
    """The request token is forgotten after a day, but a bonus's reason can be read back."""
    return f"(Reference {payment.token[:12]})"
