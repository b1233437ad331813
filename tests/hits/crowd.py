"""Campaigns and workers for tests. A `Person` uses the task pages as a browser would."""

from django.test import Client
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from accounts.models import Role
from hits.campaigns.lifecycle import create_campaign, launch
from hits.tasks import prepare_campaigns
from hits.training.material import STANDARD
from hits.training.progress import attempt_test, consent
from hits.work.enrolments import invite
from quality.judging import Rules
from tests.factories import LEASE, SIMPLE_LEASE, make_document, make_user, run_jobs
from tests.remote_crowd import PASSING

GOOD = dict(zip(LEASE, SIMPLE_LEASE, strict=True))
PASSING_ATTEMPTS = [
    (number, typed.get("text", STANDARD.tests[number - 1].sentence))
    for number, typed in enumerate(PASSING, 1)
]


def make_draft(lines=LEASE, owner=None, **fields):
    if "items" not in fields:
        fields.setdefault("documents", [make_document(lines)])
    fields = {"skip_simple": False, "checking": False, "rules": Rules(check_time=False)} | fields
    campaign = create_campaign(owner or make_user(Role.ORGANISER), "Lease study", **fields)
    prepare_campaigns.step()
    if campaign.awaits_advice:
        run_jobs()
    campaign.refresh_from_db()
    return campaign


def make_campaign(lines=LEASE, budget_cents=100_000, **fields):
    campaign = make_draft(lines, **fields)
    launch(campaign, budget_cents)
    return campaign


def take_training(enrolment, attempts=PASSING_ATTEMPTS):
    """Consent, and then try each (test number, answer) unless there is nothing left to pass."""
    consent(enrolment.campaign, enrolment, to_sharing=True)
    if enrolment.trained_at:
        return
    for number, answer in attempts:
        attempt_test(enrolment.campaign, enrolment, number, answer)


class Person:
    def __init__(self, link):
        self.client = Client(enforce_csrf_checks=True)
        self.open(link)

    @classmethod
    def invited(cls, campaign, name=None, trained=True):
        (invitation,) = invite(campaign, [name] if name else [], 0 if name else 1)
        if trained:  # Without its pages, which `train` goes through.
            take_training(invitation.enrolment)
        person = cls(reverse("work:join", args=[invitation.token]))
        person.enrolment = invitation.enrolment
        return person

    def open(self, link):
        return self._load(self.client.get(link, follow=True))

    def post(self, data, path=None):
        return self._load(self.client.post(path or self.path, data, follow=True))

    def _load(self, response):
        self.client.cookies.clear()
        self.response, self.path = response, response.request["PATH_INFO"]
        self.page = LexborHTMLParser(response.text)
        self.text = self.page.body.text()
        if form := self.page.css_first("form[data-draft][action]"):
            self.path = form.attributes["action"]
        return self

    @property
    def home(self):
        return "/".join(self.path.split("/")[:3]) + "/"

    def train(self):
        self.post({"agree": "on"})
        self.open(self.home + "test/")
        for number, answer in enumerate(PASSING, 1):
            if self.path.endswith("/test/"):
                self.post({"number": number, **answer})
        assert not self.path.endswith("/test/"), self.text
        return self

    def take(self):
        return self.post({}, self.home + "take/")

    @property
    def questions(self):
        """The text of each question on the page, by its item's id."""
        return {
            node.attributes["data-item"]: node.css_first(".original, mark").text()
            for node in self.page.css("[data-item]")
        }

    def form(self, rewrite=GOOD.get):
        hidden = self.page.css("input[type=hidden]")
        data = {field.attributes["name"]: field.attributes["value"] or "" for field in hidden}
        for item, original in self.questions.items():
            data |= {f"text-{item}": rewrite(original) or original, f"confidence-{item}": "4"}
        return data | {"stop": ""}

    def send(self, rewrite=GOOD.get, **extra):
        return self.post(self.form(rewrite) | extra)

    def do_hit(self, rewrite=GOOD.get, **extra):
        """Take a HIT and send it, overruling any warning."""
        assert self.take().questions, self.text
        self.send(rewrite, **extra)
        return self.send(rewrite, **extra) if "A fact may have changed" in self.text else self
