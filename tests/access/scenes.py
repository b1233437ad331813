"""What to type into the site's forms, and how to bring up those that the world does not show."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.timezone import now

from accounts.models import User
from accounts.passwords import reset_path
from accounts.tokens import new_setup_path
from documents.models import Document
from hits.models import Campaign, Passage, Payment, Visit, Worker
from operations.models import Hold
from operations.withdrawal.service import withdraw
from quality.models import Pool
from quality.review.reviews import review
from simplify.models import Draft
from tests.access.table import TABLE, reader_of
from tests.corpus_text.samples import word_file
from tests.factories import PASSWORD, SIMPLE_LEASE, make_document, run_jobs
from tests.hits.crowd import Person, make_draft

NEW_PASSWORD = "a brand new phrase"
REASON = "The answers were copied from the original, and nothing in them was made simpler. " * 2
# By a field's name. A pair is a file, and {names} are as in an address.
TYPED = {
    **dict.fromkeys(["password", "old_password"], PASSWORD),
    **dict.fromkeys(["new_password1", "new_password2"], NEW_PASSWORD),
    **dict.fromkeys(["reason", "refusal-reason", "return-reason"], REASON),
    **dict.fromkeys(["title", "description", "intended_use", "method", "reader"], "Some words"),
    **dict.fromkeys(["text", "text-{answer}"], SIMPLE_LEASE[0]),
    **dict.fromkeys(["vocabulary", "grammar"], "simpler"),
    "length": "shorter",
    "name": "newcomer",
    "email": "newcomer@example.org",
    "licence": "CC0-1.0",
    "domain": "Housing",
    "document": "lease",
    "signature": "1",
    "value": "1",
    "cents": "0.05",
    "confirm": "on",
}


class Scene(NamedTuple):
    """`prepare` is given the world, and may return more names for the address."""

    visitor: str
    address: str
    typed: dict = {}
    prepare: Callable | None = None
    after: str = ""  # The label of a button to press first.


def change(model, name, **values):
    def prepare(world):
        model.objects.filter(pk=world.names[name]).update(**values)

    return prepare


def known_address(world):
    User.objects.filter(pk=world.names["user"]).update(email=TYPED["email"])


def no_administrator(world):
    User.objects.update(roles=[])
    return {"link": new_setup_path()}


def password_link(world):
    return {"link": reset_path(User.objects.get(pk=world.names["user"]))}


def on_hold(world):
    Hold.objects.create(backup_made_at=now())


def withdrawn_by_contributor(world):
    lease, contributor = Document.objects.get(name="lease"), world.users["contributor"]
    return {"withdrawal": withdraw(lease, contributor, "A mistake").pk}


def drafted(world):
    return {"campaign": make_draft(documents=[world.lease], owner=world.users["organiser"]).pk}


def work_waiting(marketplace, state="submitted"):
    def prepare(world):
        campaign = Campaign.objects.get(pk=world.names["campaign"])
        (person := Person.invited(campaign)).do_hit(lambda line: line.replace("shall", "must"))
        link = {"worker_parameter": "worker", "visit_parameter": "", "fee_percent": 0}
        change(Campaign, "campaign", marketplace=marketplace, marketplace_settings=link)(world)
        Worker.objects.filter(pk=person.enrolment.worker_id).update(external_id="someone")
        (visits := person.enrolment.visits.filter(hits_done=1)).update(state=state)
        return {"visit": visits.get().pk}

    return prepare


def in_the_lobby(world):
    return {"link": Person.invited(Campaign.objects.get(pk=world.names["campaign"])).home}


def lines_excused(world):
    Campaign.objects.get(pk=world.names["campaign"]).pool.items.update(excused=1)


def no_passages(world):
    Passage.objects.filter(study=world.names["study_draft"]).delete()


def with_a_published_answer(world):
    pool = Pool.objects.get(pk=world.names["pool"])
    review(world.users["reviewer"], pool, [world.names["answer"]], "accepted")
    run_jobs()


def unflagged(world):
    make_document(["Water the plants."], "plants", publish=False, state="submitted", flags=[])


def own_text(world):
    change(Draft, "draft", document=None)(world)


def no_draft(world):
    Draft.objects.all().delete()


WORD_FILE = word_file(lambda document: document.add_paragraph(SIMPLE_LEASE[0]))
VISIT, MONEY = "/campaigns/{campaign}/work/{visit}/", "/campaigns/{campaign}/money/"
WORK, CAMPAIGN = "/campaigns/{campaign}/work/", "/campaigns/{campaign}/"
DISPUTED = {"details": {"dispute": "RETURNED"}, "error": "The platform did not pay it."}
ANSWERS = b"original,simplified\nThe tenant shall pay.,The tenant must pay.\n"
QUESTIONS = (
    b"document,first_line,last_line,question,right,wrong_1\nlease,1,2,Who pays?,The tenant,Nobody\n"
)
SCENES = [
    Scene("stranger", "/sign-up/"),
    Scene("stranger", "/sign-in/", {"username": TYPED["email"]}, known_address),
    Scene("stranger", "{link}", prepare=password_link),
    Scene("stranger", "{link}", prepare=no_administrator),
    Scene("stranger", "/data/access/"),
    Scene("stranger", "/", prepare=change(Campaign, "campaign", is_demo=True)),
    Scene("stranger", "{link}", prepare=in_the_lobby),
    Scene("member", "/account/sign-out/", prepare=change(User, "user", email=None)),
    Scene("member", "/account/data/"),
    Scene("administrator", "/people/data/", prepare=known_address),
    Scene("administrator", "/restored/", prepare=on_hold),
    Scene("moderator", "/moderation/", {"documents": "plants"}, unflagged),
    Scene("moderator", "/documents/submitted/"),
    Scene("moderator", "/moderation/withdrawals/{withdrawal}/", prepare=withdrawn_by_contributor),
    Scene("contributor", "/documents/lease/simplify/", {"text": "\n".join(SIMPLE_LEASE)}),
    Scene("contributor", "/measures/own/", {"file": ("scores.csv", b"document,value\nlease,1\n")}),
    Scene("contributor", "/editor/", {"file": ("lease.docx", WORD_FILE)}),
    Scene("contributor", "/editor/?document=lease", prepare=no_draft),
    Scene("contributor", "/editor/{draft}/", prepare=own_text),
    Scene("organiser", "/review/studies/new/", {"file": ("results.csv", ANSWERS)}),
    Scene("organiser", "/review/{pool}/audit/", prepare=with_a_published_answer),
    Scene("organiser", "/review/{pool}/", prepare=lines_excused),
    Scene("organiser", "/review/{pool}/queue/", {"answer": "{answer}"}),
    Scene("organiser", "/review/{pool}/queue/", after="Exclude"),
    Scene(
        "organiser", "/review/{pool}/thresholds/", {"min_confidence": 1}, after="Preview the effect"
    ),
    Scene("organiser", CAMPAIGN, prepare=change(Campaign, "campaign", state="paused")),
    Scene("organiser", CAMPAIGN, prepare=change(Campaign, "campaign", state="closed")),
    Scene("organiser", "/campaigns/new/", {"documents": "{lease}"}),
    Scene("organiser", CAMPAIGN, prepare=drafted),
    Scene("organiser", "/campaigns/{campaign}/lines/", prepare=drafted),
    Scene("organiser", "/campaigns/{campaign}/material/", prepare=drafted),
    Scene("organiser", "/campaigns/{campaign}/workers/", {"count": 2}),
    Scene(
        "organiser",
        WORK,
        {"file": ("export.csv", b"worker\nsomeone\n")},
        work_waiting("link", "finished"),
    ),
    Scene("organiser", WORK, prepare=work_waiting("link")),
    Scene("organiser", VISIT, prepare=work_waiting("prolific")),
    Scene("organiser", VISIT, prepare=work_waiting("link", state="finished")),
    Scene("organiser", VISIT, prepare=change(Visit, "visit", **DISPUTED)),
    Scene("organiser", MONEY),
    Scene("organiser", MONEY, prepare=change(Payment, "payment", state="failed", payout=None)),
    Scene("organiser", MONEY, prepare=change(Campaign, "campaign", is_frozen=True)),
    Scene("organiser", "/campaigns/{study_draft}/passages/", {"table": ("asked.csv", QUESTIONS)}),
    Scene("organiser", "/campaigns/{study_draft}/passages/from/lease/", {"first": 3, "last": 4}),
    Scene(
        "organiser", "/campaigns/{study_draft}/passages/from/lease/", {"paragraph": 1}, no_passages
    ),
    Scene("organiser", "/leaderboard/1.0/rate/", {"entries": "{entry}"}),
    Scene("researcher", "/leaderboard/1.0/enter/", {"file": ("outputs.txt", b"Pay.\n" * 5)}),
    # Any other form is found without being named.
    *(
        Scene(reader_of(address), address)
        for address, allowed in TABLE.items()
        if allowed["GET"] and not address.startswith("/api/")
    ),
]
