"""Prolific's API, as its documentation describes it."""

import json
import re
import secrets
import time
from decimal import Decimal
from math import ceil, sqrt
from urllib.parse import parse_qsl, urlsplit

from tests.hits.stand_ins.server import Refusal, StandIn

TOKEN = "stand-in-prolific-token"
PROJECT, WORKSPACE = "a" * 24, "b" * 24
FEE = Decimal(1) / 3
BONUS_DELAY_SECONDS = 180
ROUTES = {
    f"GET /projects/{PROJECT}/": "get_project",
    f"GET /projects/{PROJECT}/studies/": "list_studies",
    f"GET /workspaces/{WORKSPACE}/balance/": "get_balance",
    "POST /study-cost-calculator/": "calculate",
    "GET /filters/": "list_filters",
    "GET /filter-sets/{id}/": "get_filter_set",
    "POST /participant-groups/": "create_group",
    "PATCH /participant-groups/{id}/": "change_group",
    "GET /participant-groups/{id}/participants/": "list_members",
    "GET /studies/{id}/cost/": "get_cost",
    "POST /submissions/{id}/request-return/": "request_return",
    "POST /studies/": "create_study",
    "GET /studies/{id}/": "get_study",
    "PATCH /studies/{id}/": "change_study",
    "POST /studies/{id}/transition/": "move_study",
    "GET /submissions/": "list_submissions",
    "GET /submissions/{id}/": "get_submission",
    "POST /submissions/{id}/transition/": "move_submission",
    "POST /submissions/bonus-payments/": "prepare_bonus",
    "POST /bulk-bonus-payments/{id}/pay/": "pay_bonus",
}
NEEDED = {
    *("name", "description", "external_study_url", "prolific_id_option", "completion_codes"),
    *("total_available_places", "estimated_completion_time", "reward"),
}
CHOICES = {
    "fluent-languages": {"9": "Burmese", "19": "English"},
    "current-country-of-residence": {"0": "United Kingdom", "1": "United States", "45": "Canada"},
}
MOVES = {
    ("UNPUBLISHED", "PUBLISH"): "ACTIVE",
    ("ACTIVE", "PAUSE"): "PAUSED",
    ("PAUSED", "START"): "ACTIVE",
    ("ACTIVE", "STOP"): "AWAITING REVIEW",
    ("PAUSED", "STOP"): "AWAITING REVIEW",
}
SUBMITTED = ("AWAITING REVIEW", "APPROVED")
HOLD_A_PLACE = ("ACTIVE", *SUBMITTED)


def new_id():
    return secrets.token_hex(12)


def with_fee(cents):
    return ceil(cents * (1 + FEE))


class ProlificStandIn(StandIn):
    def __init__(self):
        super().__init__()
        self.balance, self.currency, self.largest_page = 1_000_000, "USD", 20
        self.studies, self.submissions, self.batches = {}, {}, {}
        self.groups, self.filter_sets, self.return_requests = {}, {}, []
        self.is_stopped = False

    # What participants do.

    @property
    def study(self):
        (published,) = [s for s in self.studies.values() if s["status"] != "UNPUBLISHED"]
        return published

    def available(self, worker):
        taken = [one for one in self.submissions.values() if one["status"] in HOLD_A_PLACE]
        is_new = all(one["participant"] != worker for one in self.submissions.values())
        if not (self.is_on_offer and is_new and len(taken) < self.places):
            return False
        lists = self.filters.get("participant_group_blocklist", [])
        return not any(worker in self.groups[group] for group in lists)

    @property
    def filters(self):
        return {one["filter_id"]: one["selected_values"] for one in self.study.get("filters", [])}

    def accept(self, worker):
        assert self.available(worker)
        id_, url = new_id(), self.study["external_study_url"]
        self.submissions[id_] = {
            "id": id_,
            "participant": worker,
            "study_id": self.study["id"],
            "status": "ACTIVE",
            "bonuses": [],
        }
        ids = {"PROLIFIC_PID": worker, "STUDY_ID": self.study["id"], "SESSION_ID": id_}
        return id_, re.sub(r"\{\{%(\w+)%}}", lambda match: ids[match[1]], url)

    def submit(self, id_):
        self._set_status(id_, "AWAITING REVIEW")

    def give_back(self, id_):
        self._set_status(id_, "RETURNED")

    def time_out(self, id_):
        self._set_status(id_, "TIMED-OUT")

    def _set_status(self, id_, status):
        """A study stops recruiting when it is full, and starts again when a place is freed."""
        self.submissions[id_]["status"] = status
        done = sum(one["status"] in SUBMITTED for one in self.submissions.values())
        if self.study["status"] != "PAUSED" and not self.is_stopped:
            self.study["status"] = "ACTIVE" if done < self.places else "AWAITING REVIEW"

    def decide(self, id_, approve):
        self.move_submission(id_, "APPROVE" if approve else "REJECT", "x" * 100, "OTHER")

    def pay_bonus_by_hand(self, id_, amount):
        self.pay_bonus(self.prepare_bonus(self.study["id"], f"{id_},{amount}")[1]["id"])

    def raise_reward(self, cents):
        """An adjustment for an underpaying study also reaches those who were already approved."""
        self.study["reward"] = cents
        self.paid[:] = [(w, kind, cents if kind == "reward" else was) for w, kind, was in self.paid]

    @property
    def is_on_offer(self):
        return any(study["status"] == "ACTIVE" for study in self.studies.values())

    @property
    def places(self):
        return self.study["total_available_places"]

    # The wire.

    def refusal(self, detail, status=400):
        error = {"status": status, "error_code": 140000, "title": "Error", "detail": detail}
        return Refusal(status, {"error": error})

    def throttling(self):
        return self.refusal("Too many requests.", 429)

    def route(self, method, path, headers, body):
        if headers["Authorization"] != f"Token {TOKEN}":
            raise self.refusal(f"Not a valid key: {headers['Authorization']}", 401)
        address = urlsplit(path.removeprefix("/api/v1"))
        arguments = dict(parse_qsl(address.query)) | json.loads(body or "{}")
        for route, operation in ROUTES.items():
            pattern = route.replace("{id}", "(?P<id_>[0-9a-f]{24})")
            if match := re.fullmatch(pattern, f"{method} {address.path}"):
                return operation, arguments | match.groupdict()
        raise self.refusal("Not found.", 404)

    def _page(self, entries, page=1, page_size=20):
        """A full last page still links to the next, which is a 404."""
        size = min(int(page_size), self.largest_page)
        results = entries[(int(page) - 1) * size : int(page) * size]
        if not results and int(page) > 1:
            raise self.refusal("Invalid page.", 404)
        more = f"?page={int(page) + 1}" if len(results) == size else None
        return 200, {"results": results, "_links": {"next": {"href": more}}}

    # The operations.

    def get_project(self):
        return 200, {"id": PROJECT, "workspace": WORKSPACE}

    def get_balance(self):
        return 200, {"available_balance": self.balance, "currency_code": self.currency}

    def calculate(self, reward, total_available_places):
        return 200, {"total_cost": with_fee(reward) * total_available_places}

    def list_filters(self):
        select = {"type": "select", "data_type": "ChoiceID"}
        found = [select | {"filter_id": id_, "choices": them} for id_, them in CHOICES.items()]
        return 200, {"results": [{"filter_id": "age", "type": "range"}, *found]}

    def get_filter_set(self, id_):
        if id_ not in self.filter_sets:
            raise self.refusal("Not found.", 404)
        return 200, {"id": id_, "filters": self.filter_sets[id_]}

    def create_group(self, name, workspace_id):
        self.require(workspace_id == WORKSPACE, "a group's workspace")
        self.groups[id_ := new_id()] = []
        return 201, {"id": id_, "name": name}

    def change_group(self, id_, participant_ids):
        self.require(all(re.fullmatch("[0-9a-f]{24}", one) for one in participant_ids), "ids")
        self.groups[id_] = participant_ids
        return 200, {"id": id_}

    def list_members(self, id_):
        return 200, {"results": [{"participant_id": one} for one in self.groups[id_]]}

    def get_cost(self, id_):
        def part(kind):
            cents = sum(cents for _, paid, cents in self.paid if paid == kind)
            amounts = {"rewards": cents, "fees": with_fee(cents) - cents, "tax": 0}
            return {name: {"amount": n, "currency": self.currency} for name, n in amounts.items()}

        return 200, {"rewards": part("reward"), "bonuses": part("bonus")}

    def request_return(self, id_, request_return_reasons):
        self.require(type(request_return_reasons) is list, "the reasons are a list")
        self.return_requests.append((id_, *request_return_reasons))
        return 200, {"id": id_, "status": self.submissions[id_]["status"]}

    def create_study(self, **study):
        self.require(not ("filters" in study and "filter_set_id" in study), "filters or a set")
        devices = set(study.get("device_compatibility", []))
        self.require(devices <= {"desktop", "tablet", "mobile"}, "the devices")
        for one in study.get("filters", []):
            known = {*CHOICES.get(one["filter_id"], self.groups)}
            self.require(known >= {*one["selected_values"]}, "a filter's values are its keys")
        self.require(study.keys() >= NEEDED, "a study's required fields")
        self.require(type(study["reward"]) is int, "a reward is in cents")
        minutes = study["estimated_completion_time"]
        self.require(study["reward"] * 60 >= 800 * minutes, "the hourly floor")
        self.require(study["maximum_allowed_time"] >= 2 + 2 * minutes + 2 * sqrt(minutes), "time")
        actions = [a["action"] for code in study["completion_codes"] for a in code["actions"]]
        self.require(actions == ["MANUALLY_REVIEW"], "a shared code must not approve work")
        id_ = new_id()
        self.studies[id_] = study | {"id": id_, "status": "UNPUBLISHED"}
        return 201, self.studies[id_]

    def list_studies(self, **paging):
        return self._page(list(self.studies.values()), **paging)

    def get_study(self, id_):
        return 200, self.studies[id_]

    def change_study(self, id_, total_available_places):
        study = self.studies[id_]
        self.require(total_available_places >= study["total_available_places"], "places only rise")
        study["total_available_places"] = total_available_places
        if study["status"] == "AWAITING REVIEW":
            study["status"], self.is_stopped = "ACTIVE", False
        return 200, study

    def move_study(self, id_, action):
        study = self.studies[id_]
        if (study["status"], action) not in MOVES:
            raise self.refusal(f"Cannot {action} a study that is {study['status']}.")
        study["status"] = MOVES[study["status"], action]
        self.is_stopped = action == "STOP"
        return 200, study

    def list_submissions(self, study, ordering, **paging):
        entries = [
            {"id": one["id"], "participant_id": one["participant"], "status": one["status"]}
            for one in self.submissions.values()
            if one["study_id"] == study
        ]
        return self._page(entries, **paging)

    def get_submission(self, id_):
        if id_ not in self.submissions:
            raise self.refusal("Not found.", 404)
        found = dict(self.submissions[id_])
        shown = [cents for cents, at in found.pop("bonuses") if at <= time.time()]
        return 200, found | {"bonus_payments": shown}

    def move_submission(self, id_, action, message="", rejection_category=None):
        found, status = self.submissions[id_], {"APPROVE": "APPROVED", "REJECT": "REJECTED"}[action]
        if action == "REJECT":
            self.require(len(message) >= 100 and rejection_category, "a rejection's reason")
        if found["status"] not in ("AWAITING REVIEW", status):
            raise self.refusal(f"The submission is {found['status']}.")
        if found["status"] != status and action == "APPROVE":
            self.paid.append((found["participant"], "reward", self.study["reward"]))
        elif found["status"] != status:
            self.rejected.append((found["participant"], message))
        self._set_status(id_, status)
        return self.get_submission(id_)

    def prepare_bonus(self, study_id, csv_bonuses):
        submission, amount = csv_bonuses.split(",")
        self.require(self.submissions[submission]["study_id"] == study_id, "a bonus's study")
        id_, cents = new_id(), int(Decimal(amount) * 100)
        self.batches[id_] = submission, cents
        return 201, {"id": id_, "total_amount": with_fee(cents)}

    def pay_bonus(self, id_):
        submission, cents = self.batches[id_]
        self.submissions[submission]["bonuses"].append((cents, time.time() + BONUS_DELAY_SECONDS))
        self.paid.append((self.submissions[submission]["participant"], "bonus", cents))
        return 202, "Bonus payment request received"
