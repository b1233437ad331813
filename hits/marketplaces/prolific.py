"""Prolific: one study for a campaign, and one submission for each visit."""

import re
from collections.abc import Mapping
from typing import Any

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
from hits.marketplaces.errors import Declined, NoReply, Unavailable
from hits.marketplaces.prolific_api import ID, NotFound, call, every
from hits.marketplaces.prolific_audience import (
    ProlificSettings,
    audience,
    blocked_group,
    keep_out_blocked,
)
from hits.models import Campaign, Listing, Payment, Visit
from web.templatetags.ui import money

ENTRY = "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
COMPLETE = "https://app.prolific.com/submissions/complete?cc="
HIGHEST_FEE_PERCENT = 51.4  # The corporate 42.8%, with VAT. A launch learns the account's own.
STATUSES = {
    "AWAITING REVIEW": Status.SUBMITTED,
    "APPROVED": Status.APPROVED,
    "PARTIALLY APPROVED": Status.APPROVED,
    "REJECTED": Status.REJECTED,
    "RETURNED": Status.RETURNED,
    "SCREENED OUT": Status.RETURNED,
    "TIMED-OUT": Status.TIMED_OUT,
}
NOT_RECRUITING = ("AWAITING REVIEW", "COMPLETED")  # Of a study.
NOT_YOURS = (
    "Prolific has no open place for this link. Go back to Prolific and open the study there."
)


class Prolific(Service):
    name = "prolific"
    title = "Prolific"
    pays_per_hit = False
    verifies_arrivals = True
    asks_to_return = True
    shortest_refusal = 100
    settings_form = ProlificSettings

    def fee_cents(self, campaign: Campaign, cents: int, seats: int = 1) -> int:
        percent = campaign.marketplace_settings.get("fee_percent", HIGHEST_FEE_PERCENT)
        return percent_of(cents, percent)

    def identify(self, campaign: Campaign, query: Mapping[str, str]) -> Arrival:
        ids = [query.get(name, "") for name in ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")]
        if not all(re.fullmatch(ID, id_) for id_ in ids):
            raise InputError(BROKEN_LINK)
        worker_id, study_id, visit_id = ids
        if (listing := campaign.listings.filter(external_id=study_id).first()) is None:
            raise InputError(NOT_YOURS)
        try:
            found = call("GET", f"/submissions/{visit_id}/")
        except NotFound:
            raise InputError(NOT_YOURS) from None
        is_theirs = (found["participant"], found["study_id"]) == (worker_id, study_id)
        if not is_theirs or _status(found) == Status.RETURNED:
            raise InputError(NOT_YOURS)
        return Arrival(worker_id, visit_id, listing)

    def exit(self, visit: Visit) -> Exit:
        code = _code(visit.campaign.listings.get())
        return Exit(code, COMPLETE + code)

    def account(self, campaign: Campaign, offer: Offer) -> Account:
        floor = floor_cents_per_hour(campaign.currency)
        if campaign.visit_reward_cents * 60 < floor * offer.minutes:
            raise InputError(
                f"Prolific requires at least {money(floor, campaign.currency)} an hour. "
                "Make a new draft with a higher reward."
            )
        workspace = call("GET", f"/projects/{_project(campaign)}/")["workspace"]
        balance = call("GET", f"/workspaces/{workspace}/balance/")
        sample = {"reward": 10_000, "total_available_places": 1}
        fee = call("POST", "/study-cost-calculator/", sample)["total_cost"] - sample["reward"]
        audience(campaign)  # A filter that Prolific lacks stops the launch.
        group = blocked_group(campaign, workspace)
        learned = {"fee_percent": max(fee, 0) / 100, "blocked_group": group}
        return Account(balance["currency_code"], int(balance["available_balance"]), learned)

    def create(self, listing: Listing, offer: Offer) -> str:
        """Make a draft, which costs nothing. `keep_on_offer` publishes the one that we recorded."""
        # The code is the same for everyone, so it must not approve anything.
        code = {
            "code": _code(listing),
            "code_type": "COMPLETED",
            "actions": [{"action": "MANUALLY_REVIEW"}],
        }
        study = {
            "name": offer.title,
            "internal_name": listing.label,
            "description": offer.description,
            "project": _project(listing.campaign),
            "external_study_url": offer.url + ENTRY,
            "prolific_id_option": "url_parameters",
            "completion_codes": [code],
            "total_available_places": listing.places,
            "estimated_completion_time": offer.minutes,
            "maximum_allowed_time": offer.allowed_minutes,
            "reward": listing.campaign.visit_reward_cents,
            **audience(listing.campaign),
        }
        return call("POST", "/studies/", study)["id"]

    def listings(self, campaign: Campaign) -> dict[str, Found]:
        studies = every(f"/projects/{_project(campaign)}/studies/")
        # Where a lost reply left a spare draft, the published study wins.
        return {
            token: Found(study["id"], study["total_available_places"])
            for study in sorted(studies, key=lambda study: study["status"] != "UNPUBLISHED")
            if (token := token_in(study.get("internal_name"), campaign))
        }

    def keep_on_offer(self, listing: Listing, *, resume: bool) -> bool:
        path = f"/studies/{listing.external_id}/"
        study = call("GET", path)
        if study["total_available_places"] > listing.places:
            raise Declined(
                "The study has more places there than the budget has set aside. "
                "Reconcile on the Money tab."
            )
        if study["status"] == "PAUSED" and not resume:
            raise Declined("It was paused there. To start it again, pause and resume here.")
        # A full study and a stopped one have the same status, and a new place would open either.
        if study["status"] in NOT_RECRUITING and not _is_full(study, self.submissions(listing)):
            raise Declined(
                "It was stopped there, with places free. Close this campaign, or add a place "
                "there and then reconcile on the Money tab."
            )
        keep_out_blocked(listing.campaign)
        if study["total_available_places"] < listing.places:
            call("PATCH", path, {"total_available_places": listing.places})
        if action := {"UNPUBLISHED": "PUBLISH", "PAUSED": "START"}.get(study["status"]):
            call("POST", f"{path}transition/", {"action": action})
        return False

    def withdraw(self, listing: Listing, *, for_good: bool) -> bool:
        path = f"/studies/{listing.external_id}/"
        # Read first, so that a rejection between the two calls shows in the study's status.
        submissions = self.submissions(listing) if for_good else []
        study = call("GET", path)
        status = study["status"]
        if status == "ACTIVE" or (status == "PAUSED" and for_good):
            call("POST", f"{path}transition/", {"action": "STOP" if for_good else "PAUSE"})
        if status in NOT_RECRUITING and _is_full(study, submissions):
            # A full study cannot be stopped, and a rejection or a return would open it again.
            return any(one.status == Status.SUBMITTED for one in submissions)
        return status in ("PUBLISHING", "SCHEDULED")  # It cannot be stopped yet, so look again.

    def submissions(self, listing: Listing) -> list[Submission]:
        found = every("/submissions/", study=listing.external_id, ordering="started_at")
        return [Submission(one["participant_id"], one["id"], _status(one)) for one in found]

    def status(self, visit: Visit) -> Status:
        return _status(call("GET", f"/submissions/{visit.external_id}/"))

    def send(self, payment: Payment) -> None:
        if payment.kind == Payment.Kind.BONUS:
            call("POST", f"/bulk-bonus-payments/{self._prepare_bonus(payment)}/pay/")
            return
        decision, wanted = {"action": "APPROVE"}, Status.APPROVED
        if payment.kind == Payment.Kind.REFUSAL:
            decision = {
                "action": "REJECT",
                "message": payment.reason,
                "rejection_category": "OTHER",
            }
            wanted = Status.REJECTED
        after = call("POST", f"/submissions/{payment.visit.external_id}/transition/", decision)
        if _status(after) != wanted:  # Prolific ignores a transition that it cannot make.
            raise Declined(f"Prolific left the submission as {after['status'].lower()}.")

    def _prepare_bonus(self, payment: Payment) -> str:
        """Return the id of a new batch, which pays nothing by itself."""
        bonus = {
            "study_id": payment.campaign.listings.get().external_id,
            # Unlike every other amount, this one is not in cents.
            "csv_bonuses": f"{payment.visit.external_id},{decimal_amount(payment.cents)}",
        }
        try:
            batch = call("POST", "/submissions/bonus-payments/", bonus)
        except NoReply as error:
            raise Unavailable(str(error)) from None
        # Prolific may round its fee and the tax on it separately.
        if batch["total_amount"] > payment.cents + payment.fee_cents + 1:
            cost = money(round(batch["total_amount"]), payment.currency)
            raise Declined(f"Prolific would charge {cost}, which is more than was set aside.")
        return batch["id"]

    def find_bonus(self, payment: Payment) -> Bonus:
        """Prolific lists only amounts, and minutes late, so it can never be sure either way."""
        ours = payment.visit.payments.bonuses_out().exclude(key__startswith=Payment.PAID_THERE)
        others = ours.filter(cents=payment.cents).exclude(pk=payment.pk).count()
        listed = self.bonuses(payment.visit).count(payment.cents)
        return Bonus.ALIKE if listed > others else Bonus.UNLISTED

    def bonuses(self, visit: Visit) -> list[int]:
        found = call("GET", f"/submissions/{visit.external_id}/")
        return [round(cents) for cents in found.get("bonus_payments") or []]

    def bonus_cents(self, listing: Listing) -> int:
        """Return all the study's bonuses, whoever paid them, without fees."""
        bonuses = call("GET", f"/studies/{listing.external_id}/cost/").get("bonuses") or {}
        return round((bonuses.get("rewards") or {}).get("amount") or 0)

    def reward_cents(self, listing: Listing) -> int:
        return round(call("GET", f"/studies/{listing.external_id}/")["reward"])

    def ask_to_return(self, visit: Visit, reason: str) -> None:
        reasons = {"request_return_reasons": [reason]}
        call("POST", f"/submissions/{visit.external_id}/request-return/", reasons)


def floor_cents_per_hour(currency: str) -> int:
    """Prolific pays in dollars or pounds. Any other currency is held to the dollar's figure."""
    return 600 if currency == "GBP" else 800


def _is_full(study: Mapping[str, Any], submissions: list[Submission]) -> bool:
    left = (Status.RETURNED, Status.TIMED_OUT)
    return sum(one.status not in left for one in submissions) >= study["total_available_places"]


def _project(campaign: Campaign) -> str:
    return campaign.marketplace_settings["project"]


def _code(listing: Listing) -> str:
    return listing.token[:8].upper()


def _status(submission: Mapping[str, str]) -> Status:
    return STATUSES.get(submission["status"], Status.WORKING)
