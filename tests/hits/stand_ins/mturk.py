"""Mechanical Turk's requester API and worker site, as their documentation describes them."""

import json
import re
import secrets
import time
from decimal import Decimal
from functools import cache
from html import escape
from urllib.parse import parse_qsl, urlencode, urlsplit

import botocore.session
from botocore.validate import ParamValidator
from defusedxml import ElementTree

from tests.hits.stand_ins.server import Refusal, StandIn

KEY_ID, SECRET = "AKIASTANDIN0123", "stand-in-aws-secret"
XMLNS = (
    "{http://mechanicalturk.amazonaws.com/AWSMechanicalTurkDataSchemas/"
    "2006-07-14/ExternalQuestion.xsd}"
)
DAY = 24 * 3600


@cache
def service_model():
    return botocore.session.get_session().get_service_model("mturk")


def new_id():
    return secrets.token_hex(15).upper()


def cents(amount):
    return int(Decimal(amount) * 100)


class MTurkStandIn(StandIn):
    def __init__(self):
        super().__init__()
        self.balance = "10000.00"
        self.types, self.hits, self.assignments, self.tokens = {}, {}, {}, {}
        self.bonuses, self.qualification_types = [], []
        self.qualified, self.blocked = set(), set()
        self.returned_ids = []

    # What workers do.

    def available(self, worker):
        return [
            hit_id
            for hit_id, hit in self.hits.items()
            if hit["Expiration"] > time.time()
            and worker not in self.blocked
            and len(taken := self._assignments_of(hit_id)) < hit["MaxAssignments"]
            and all(one["WorkerId"] != worker for one in taken)
        ]

    def link(self, hit_id, assignment_id="ASSIGNMENT_ID_NOT_AVAILABLE", **more):
        query = {"assignmentId": assignment_id, "hitId": hit_id, **more}
        return f"{self.hits[hit_id]['url']}&{urlencode(query)}"

    def accept(self, worker, hit_id=None):
        hit_id = hit_id or self.available(worker)[0]
        assert hit_id in self.available(worker)
        id_ = self.returned_ids.pop() if self.returned_ids else new_id()
        self.assignments[id_] = {
            "AssignmentId": id_,
            "WorkerId": worker,
            "HITId": hit_id,
            "AssignmentStatus": "Accepted",
        }
        return id_, self.link(
            hit_id, id_, workerId=worker, turkSubmitTo="https://elsewhere.invalid"
        )

    def submit(self, id_):
        self.assignments[id_]["AssignmentStatus"] = "Submitted"

    def give_back(self, id_):
        del self.assignments[id_]
        self.returned_ids.append(id_)

    def decide(self, id_, approve):
        if approve:
            self.ApproveAssignment(id_)
        else:
            self.RejectAssignment(id_, "Rejected on the marketplace's own site.")

    @property
    def is_on_offer(self):
        return bool(self.available("ANEWCOMER"))

    @property
    def places(self):
        return sum(hit["MaxAssignments"] for hit in self.hits.values())

    # The wire.

    def refusal(self, message, code="InvalidParameterValue"):
        body = {"Message": message, "TurkErrorCode": f"AWS.MechanicalTurk.{code}"}
        return Refusal(400, body | {"__type": "RequestError"})

    def throttling(self):
        return Refusal(400, {"__type": "ThrottlingException", "Message": "Rate exceeded"})

    def route(self, method, path, headers, body):
        if "X-Amz-Target" not in headers:
            page = "external_submit" if method == "POST" else "frame"
            return page, {"fields": dict(parse_qsl(body.decode() or urlsplit(path).query))}
        if f"Credential={KEY_ID}/" not in headers["Authorization"]:
            said = f"The key is not valid: {headers['Authorization']}"
            raise Refusal(400, {"__type": "UnrecognizedClientException", "Message": said})
        prefix, operation = headers["X-Amz-Target"].split(".")
        self.require(prefix == service_model().metadata["targetPrefix"], "target prefix")
        shape, arguments = service_model().operation_model(operation).input_shape, json.loads(body)
        report = ParamValidator().validate(arguments, shape)
        self.require(not report.has_errors(), report.generate_report())
        for name, value in arguments.items():  # botocore checks neither patterns nor maximums.
            rules = shape.members[name].metadata
            size = len(value) if isinstance(value, str) else value
            self.require("max" not in rules or size <= rules["max"], f"{name} is too large")
            self.require(re.search(rules.get("pattern", ""), str(value)), f"{name}'s pattern")
        return operation, arguments

    def frame(self, fields):
        source = escape(fields.get("src", "about:blank"))
        return 200, f'<iframe title="HIT" width="900" height="800" src="{source}"></iframe>'

    def external_submit(self, fields):
        self.require("assignmentId" in fields and len(fields) > 1, "the submit needs two fields")
        self.submit(fields["assignmentId"])
        return 200, "<h1>HIT submitted</h1>"

    def _page(self, key, entries, MaxResults=10, NextToken="0"):
        """Pages are short, and the last one is empty."""
        start = int(NextToken)
        page = entries[start : start + min(MaxResults, 4)]
        return 200, {key: page} | ({"NextToken": str(start + len(page))} if page else {})

    def _assignments_of(self, hit_id):
        return [one for one in self.assignments.values() if one["HITId"] == hit_id]

    def _submitted(self, id_, *statuses):
        if (found := self.assignments.get(id_, {})).get("AssignmentStatus") not in statuses:
            raise self.refusal("The assignment is in the wrong state.", "InvalidAssignmentState")
        return found

    def _use(self, token, code):
        if token and time.time() < self.tokens.get(token, 0) + DAY:
            raise self.refusal("This request was made before.", code)
        self.tokens[token] = time.time()

    # The operations.

    def GetAccountBalance(self):
        return 200, {"AvailableBalance": self.balance}

    def CreateHITType(self, **values):
        self.require(len(values["Title"]) <= 128, "a title has at most 128 characters")
        self.require(values["AutoApprovalDelayInSeconds"] <= 30 * DAY, "auto-approval")
        id_ = next((id_ for id_, known in self.types.items() if known == values), new_id())
        self.types[id_] = values
        return 200, {"HITTypeId": id_}

    def CreateHITWithHITType(self, HITTypeId, Question, LifetimeInSeconds, **values):
        url = ElementTree.fromstring(Question).findtext(f"{XMLNS}ExternalURL", "")
        self.require(url.startswith("https://"), "an ExternalURL is HTTPS")
        self._use(values.pop("UniqueRequestToken", None), "HitAlreadyExists")
        id_ = new_id()
        self.hits[id_] = values | {
            "HITId": id_,
            "Reward": self.types[HITTypeId]["Reward"],
            "Expiration": time.time() + LifetimeInSeconds,
            "url": url,
        }
        return self.GetHIT(id_)

    def GetHIT(self, HITId):
        pending = sum(one["AssignmentStatus"] == "Accepted" for one in self._assignments_of(HITId))
        return 200, {"HIT": self.hits[HITId] | {"NumberOfAssignmentsPending": pending}}

    def ListHITs(self, **paging):
        return self._page("HITs", list(self.hits.values()), **paging)

    def UpdateExpirationForHIT(self, HITId, ExpireAt):
        self.hits[HITId]["Expiration"] = max(ExpireAt, time.time() - 1)
        return 200, {}

    def ListAssignmentsForHIT(self, HITId, **paging):
        done = [a for a in self._assignments_of(HITId) if a["AssignmentStatus"] != "Accepted"]
        return self._page("Assignments", done, **paging)

    def GetAssignment(self, AssignmentId):
        found = self._submitted(AssignmentId, "Submitted", "Approved", "Rejected")
        return 200, {"Assignment": found}

    def ApproveAssignment(self, AssignmentId):
        found = self._submitted(AssignmentId, "Submitted")
        found["AssignmentStatus"] = "Approved"
        self.paid.append((found["WorkerId"], "reward", cents(self.hits[found["HITId"]]["Reward"])))
        return 200, {}

    def RejectAssignment(self, AssignmentId, RequesterFeedback):
        found = self._submitted(AssignmentId, "Submitted")
        found["AssignmentStatus"] = "Rejected"
        self.rejected.append((found["WorkerId"], RequesterFeedback))
        return 200, {}

    def SendBonus(self, UniqueRequestToken=None, **bonus):
        found = self._submitted(bonus["AssignmentId"], "Submitted", "Approved", "Rejected")
        self.require(found["WorkerId"] == bonus["WorkerId"], "a bonus for another's assignment")
        self._use(UniqueRequestToken, "DuplicateRequest")
        self.bonuses.append(bonus)
        self.paid.append((bonus["WorkerId"], "bonus", cents(bonus["BonusAmount"])))
        return 200, {}

    def ListBonusPayments(self, AssignmentId, **paging):
        own = [bonus for bonus in self.bonuses if bonus["AssignmentId"] == AssignmentId]
        return self._page("BonusPayments", own, **paging)

    def ListQualificationTypes(self, Query, MustBeRequestable, MustBeOwnedByCaller, **paging):
        return self._page("QualificationTypes", self.qualification_types, **paging)

    def CreateQualificationType(self, Name, **values):
        if any(known["Name"] == Name for known in self.qualification_types):
            raise self.refusal("That name is taken.", "QualificationTypeAlreadyExists")
        self.qualification_types.append({"Name": Name, "QualificationTypeId": new_id()})
        return 200, {"QualificationType": self.qualification_types[-1]}

    def AssociateQualificationWithWorker(self, WorkerId, SendNotification=True, **values):
        self.require(not SendNotification, "a qualification should send no email")
        self.qualified.add(WorkerId)
        return 200, {}

    def CreateWorkerBlock(self, WorkerId, Reason):
        self.blocked.add(WorkerId)
        return 200, {}

    def DeleteWorkerBlock(self, WorkerId):
        self.blocked.discard(WorkerId)
        return 200, {}
