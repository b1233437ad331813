"""Each marketplace as a test sees it: workers come and go there, and money arrives there."""

import csv
from decimal import Decimal
from itertools import count

from django.db.models import F, Sum
from django.urls import reverse

from accounts.models import Role
from hits import tasks
from hits.campaigns.lifecycle import create_campaign, launch
from hits.campaigns.progress import progress
from hits.marketplaces.matching import match_export
from hits.models import Payment, Visit
from hits.money.payouts import awaiting_payout, create_payout, payout_file
from quality.judging import Rules
from tests.factories import LEASE, api_of, client_of, make_document, make_user, run_jobs
from tests.hits.crowd import GOOD, Person
from tests.hits.stand_ins.prolific import PROJECT

PUBLIC_URL = "https://corpus.invalid"
NO_TRAINING = {"lessons": [], "tests": []}
REASON = (
    "Every answer is the same unrelated sentence, pasted four times, "
    "and none of them is a rewrite of the line that we showed you."
)
JOBS = [
    *(tasks.tend_listings, tasks.settle_visits, tasks.supply_hits, tasks.tend_listings),
    *(tasks.send_payments, tasks.tell_standings),
]


def run_money_jobs():
    """Quicker than `run_jobs`, because no answer is judged."""
    for job in JOBS:
        while job.step():
            pass


class Market:
    """`start` brings a worker to the lobby, and `submit` takes them back to the marketplace."""

    settings = {}
    id_format = "worker-{}"

    def __init__(self, clock):
        self.clock, self.numbers = clock, count(1)

    def draft(self, lines=LEASE, **fields):
        usual = {
            "marketplace": self.name,
            "marketplace_settings": self.settings,
            "documents": [make_document(lines)],
            "skip_simple": False,
            "checking": False,
            "rules": Rules(check_time=False),
            "training": NO_TRAINING,
            "reward_cents": 60,
            "training_reward_cents": 150,
            "hits_per_visit": 1,
        }
        self.campaign = create_campaign(make_user(Role.ORGANISER), "Leases", **usual | fields)
        tasks.prepare_campaigns.step()
        self.campaign.refresh_from_db()
        return self.campaign

    def launch(self, lines=LEASE, budget_cents=100_000, publish=True, **fields):
        launch(self.draft(lines, **fields), budget_cents)
        if publish:
            run_money_jobs()
        return self.campaign

    def wait(self, judge=False, **span):
        """Let time pass, and the jobs run. By default, long enough for any listing to be read."""
        self.clock.advance(**span or {"minutes": 11})
        run_jobs() if judge else run_money_jobs()
        self.campaign.refresh_from_db()

    def new_worker(self):
        return self.id_format.format(next(self.numbers))

    def arrive(self, worker=None):
        worker = worker or self.new_worker()
        id_, link = self.accept(worker)
        person = Person(link.removeprefix(PUBLIC_URL))
        person.worker, person.id, person.link = worker, id_, link.removeprefix(PUBLIC_URL)
        return person

    def start(self, worker=None):
        person = self.arrive(worker)
        if self.campaign.training == NO_TRAINING:
            return person.post({"agree": "on"})
        return person.train()

    def work(self, worker=None, rewrite=GOOD.get):
        """Do one whole visit."""
        person = self.start(worker).do_hit(rewrite)
        self.submit(person)
        return person

    def confirmed(self):
        """Return a visit that waits for approval."""
        return self.several_confirmed(1)[0]

    def several_confirmed(self, count):
        people = [self.work() for _ in range(count)]
        self.confirm()
        return [self.visit_of(person) for person in people]

    def confirm(self):
        self.wait(minutes=1)

    def visit_of(self, person):
        own = self.campaign.visits.filter(enrolment__worker__external_id=person.worker)
        return own.latest("pk")

    @property
    def api(self):
        return api_of(self.campaign.pool.owner)

    @property
    def browser(self):
        return client_of(self.campaign.pool.owner)

    def post(self, path, data=None, format="json"):
        return self.api.post(f"/api/v1/campaigns/{self.campaign.pk}/{path}/", data, format=format)

    @property
    def stuck(self):
        self.campaign.refresh_from_db()
        return " ".join(progress(self.campaign).stuck)

    def check_books(self):
        """The ledger equals what workers got, and the budget covers it."""
        campaign = self.campaign
        campaign.refresh_from_db()
        got = sorted(self.paid())
        paid = campaign.payments.filter(state=Payment.State.PAID, cents__gt=0)
        assert got == sorted(
            paid.values_list("visit__enrolment__worker__external_id", "kind", "cents")
        )
        counted = campaign.payments.exclude(state=Payment.State.CANCELLED)
        cost = counted.aggregate(all=Sum(F("cents") + F("fee_cents"), default=0))["all"]
        assert cost == campaign.spent_cents <= campaign.budget_cents


class ByHand(Market):
    def __init__(self, clock):
        super().__init__(clock)
        self.files = []  # The organiser's own copies, which a restore does not touch.

    def rows(self):
        if awaiting_payout(self.campaign).exists():
            self.files.append("".join(payout_file(create_payout(self.campaign))))
        return [row for file in self.files for row in csv.DictReader(file.splitlines())]

    def paid(self):
        rows = [row for row in self.rows() if row["kind"] != "refusal"]
        return [(row["worker"], row["kind"], int(Decimal(row["amount"]) * 100)) for row in rows]


class LocalMarket(ByHand):
    name = "local"

    def arrive(self, worker=None):
        worker = worker or self.new_worker()
        person = Person.invited(self.campaign, worker, trained=False)
        person.worker = worker
        return person

    def submit(self, person):
        assert self.visit_of(person).state == Visit.State.SUBMITTED

    def rejected(self):
        refusals = self.campaign.payments.filter(kind=Payment.Kind.REFUSAL)
        return list(refusals.values_list("visit__enrolment__worker__external_id", "reason"))


class LinkMarket(ByHand):
    name = "link"
    settings = {"code": "DONE42", "fee_percent": 25}

    def __init__(self, clock):
        super().__init__(clock)
        self.export = {}

    def accept(self, worker):
        return worker, f"{reverse('work:enter', args=[self.campaign.token])}?participantId={worker}"

    def submit(self, person):
        assert person.page.css_first("#code").text() == "DONE42"
        self.export[person.worker] = "Pending"

    def confirm(self):
        rows = "".join(f"{worker},{status}\n" for worker, status in self.export.items())
        return match_export(self.campaign, f"ParticipantId,Status\n{rows}".encode(), "export.csv")

    def rejected(self):
        return [(row["worker"], row["reason"]) for row in self.rows() if row["kind"] == "refusal"]


class ByApi(Market):
    def __init__(self, clock, there):
        super().__init__(clock)
        self.there = there

    def accept(self, worker):
        return self.there.accept(worker)

    def confirm(self):
        self.clock.advance(minutes=1)
        while tasks.tend_listings.step():
            pass
        self.campaign.refresh_from_db()

    def paid(self):
        return self.there.paid

    def rejected(self):
        return self.there.rejected


class MTurkMarket(ByApi):
    name = "mturk"
    id_format = "AWORKER{}"
    creating, approving, paying_bonus = "CreateHITWithHITType", "ApproveAssignment", "SendBonus"

    def submit(self, person):
        fields = person.page.css("form[action$='/mturk/externalSubmit'] input")
        self.there.external_submit({f.attributes["name"]: f.attributes["value"] for f in fields})


class ProlificMarket(ByApi):
    name = "prolific"
    settings = {"project": PROJECT}
    id_format = "{:024x}"
    creating, approving, paying_bonus = "create_study", "move_submission", "pay_bonus"

    def submit(self, person):
        code = self.there.study["completion_codes"][0]["code"]
        link = person.page.css_first("a.button").attributes["href"]
        assert link == f"https://app.prolific.com/submissions/complete?cc={code}"
        self.there.submit(person.id)
