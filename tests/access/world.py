"""A site with one of everything, and every kind of visitor. All of its users' text is hostile."""

from django.test import Client

from accounts.licence import accept_licence
from accounts.models import Role
from accounts.tokens import issue_token
from corpus_text.account import Account, Omission, Place, Reason
from corpus_text.reading import Reading
from documents.intake.file_accounts import keep_account
from documents.models import (
    Document,
    FileAccount,
    Measure,
    PagePicture,
    Sentence,
    Upload,
    UploadFile,
)
from documents.publishing.parts import choose_part
from evaluation.leaderboard.entries import add_entry
from hits.campaigns.lifecycle import launch
from hits.campaigns.ratings import RatedPair, start_rating_campaign
from hits.money.approval import approve_all_soon, grant_bonus
from hits.money.payouts import create_payout
from hits.reader_studies.design import create_study, set_passages
from hits.reader_studies.questions import LineRange, NewQuestion
from jobs.models import due_in
from operations.models import Withdrawal
from operations.withdrawal.service import remove
from quality.models import Answer, Study
from quality.review.reviews import review
from releases.building import start_release
from releases.models import AccessRequest
from simplify.editor.drafts import open_document
from simplify.models import Run, WordList
from simplify.runs.stored import models_folder
from simplify.systems.examples import Example
from simplify.systems.saved import save_model
from simplify.systems.trained import train
from tests.factories import LEASE, SIMPLE_LEASE, make_document, make_user, run_jobs
from tests.hits.crowd import Person, make_campaign
from tests.hits.readers import Reader
from tests.releases.corpus import add_version

# It leaves an attribute, a text area, a title or a script, and then makes an element.
HOSTILE = """'"></textarea></title></script><evil onclick=go>"""
RESTRICTED = "zorblat"  # A word that only the restricted document and its version hold.
HELD_BACK = "quuxly"  # Only the references of the document "held" have it.

ROLES = {
    "contributor": [],
    "member": [],  # Has an account, and owns nothing.
    "researcher": [],
    "moderator": [Role.MODERATOR],
    "reviewer": [Role.REVIEWER],
    "organiser": [Role.ORGANISER],
    "other_organiser": [Role.ORGANISER],
    "administrator": [Role.ADMINISTRATOR],
}
GROUPS = {
    "anyone": {"stranger", "worker", *ROLES},
    "members": set(ROLES),
    "moderators": {"moderator", "administrator"},
    "organisers": {"organiser", "other_organiser", "administrator"},
    "owners": {"organiser", "administrator"},
    "judges": {"organiser", "reviewer", "administrator"},
    # Of held-back references: whoever wrote one, moderates versions or reviews the answers.
    "keepers": {"contributor", "moderator", "administrator", "organiser", "reviewer"},
    "licensed": {"researcher", "contributor", "moderator", "administrator"},
}


def hostile(*fields):
    return dict.fromkeys(fields, HOSTILE)


class World:
    def __init__(self):
        self.users = {name: make_user(*roles, name=HOSTILE) for name, roles in ROLES.items()}
        self.names = {"user": self.users["member"].pk}
        self._add_documents(self.users["contributor"])
        self._add_campaigns()
        self._add_reader_studies()
        self._add_research(self.users["researcher"])
        self._hold_back()
        self._train_simplifier()
        self.names["withdrawal"] = Withdrawal.objects.get().pk
        Document.objects.filter(name="draft").update(**due_in(3600) | hostile("error"))
        self.tokens = {name: issue_token(user) for name, user in self.users.items()}
        self.sessions = {"worker": self.names["visit_token"]}
        for name, user in self.users.items():
            (client := Client()).force_login(user)
            self.sessions[name] = client.session.session_key

    def credentials(self, visitor, path):
        """A token for the API and a cookie for pages. A worker tries their link as a cookie."""
        if visitor == "stranger":
            return {}
        if path.startswith("/api/v1/") and visitor != "worker":
            return {"Authorization": f"Token {self.tokens[visitor]}"}
        return {"Cookie": f"sessionid={self.sessions[visitor]}"}

    def _add_documents(self, contributor):
        lines, rewrites = ([f"{line} {HOSTILE}" for line in text] for text in (LEASE, SIMPLE_LEASE))
        fields = hostile("title", "type", "domain", "source", "file_name")
        fields |= {"contributor": contributor}
        about = hostile("title", "method", "references", "comments") | {"contributor": contributor}
        self.lease = make_document(lines, part="test", **fields)
        draft = make_document(lines, "draft", publish=False, **fields)
        make_document(lines[:2], "submitted", publish=False, state="submitted", **fields)
        remove(make_document(["Gone."], "withdrawn", **fields), HOSTILE)
        secret = [f"The tenant shall not disclose the {RESTRICTED} code."]
        restricted = make_document(secret, "restricted", "restricted", part="test", **fields)
        add_version(restricted, [f"The tenant must not tell the {RESTRICTED} code."], "published")
        for state in ("published", "submitted", "draft"):
            version = add_version(self.lease, rewrites, state, state=state, **about)
        Sentence.objects.create(
            version=version, number=1, kind="sentence", text=HOSTILE, lines=[1], confidence=0.5
        )
        Measure.objects.create(
            name="own", contributor=contributor, **hostile("title", "description", "references")
        )
        left_out = [Omission(Reason.COVERED, HOSTILE, Place(1, 0, 0, 1, 1))]
        keep_account(draft, Reading("", draft.text_lines(), Account(left_out)))
        PagePicture.objects.create(account=FileAccount.objects.get(), number=1, webp="")
        upload = Upload.objects.create(contributor=contributor)
        UploadFile.objects.create(upload=upload, state="read", document=draft, name=HOSTILE)
        UploadFile.objects.create(upload=upload, state="refused", **hostile("name", "message"))
        words = {"kind": "vocabulary", "name": HOSTILE, "size": 1, "entries": ["rent"]}
        run = Run.objects.create(system="phrase", document=self.lease, state="failed", note=HOSTILE)
        self.names |= {
            "upload": upload.pk,
            "draft": open_document(contributor, self.lease).pk,
            "word_list": WordList.objects.create(owner=contributor, **words).pk,
            "run": run.pk,
        }

    def _add_campaigns(self):
        organiser = self.users["organiser"]
        campaign = make_campaign(documents=[self.lease], owner=organiser, consent=HOSTILE)
        pair = RatedPair(None, HOSTILE, HOSTILE)
        other = start_rating_campaign(self.users["other_organiser"], HOSTILE, [pair])
        campaign.pool.name = HOSTILE
        campaign.pool.save()
        paid = Person.invited(campaign, HOSTILE)
        paid.do_hit(lambda line: line.replace("shall", "must") + " Thanks.", comment=HOSTILE)
        visit = campaign.visits.get(hits_done=1)
        payment = grant_bonus(visit, cents=5, reason=HOSTILE, key="thanks")
        approve_all_soon(campaign)
        run_jobs()
        seat = Person.invited(campaign).take().enrolment.assignments.get()
        trainee = Person.invited(campaign, trained=False).post({"agree": "on"})
        study = Study.objects.create(
            owner=organiser, state="refused", **hostile("name", "file_name", "problem")
        )
        self.names |= {
            "campaign": campaign.pk,
            "campaign_token": campaign.token,
            "other_campaign": other.pk,
            "pool": campaign.pool_id,
            "other_pool": other.pool_id,
            "enrolment": paid.enrolment.pk,
            "invitation_token": paid.enrolment.invitation.token,
            "pseudonym": paid.enrolment.author.pseudonym,
            "answer": Answer.objects.first().pk,
            "visit": visit.pk,
            "visit_token": seat.visit.token,
            "other_visit_token": visit.token,
            "trainee_token": trainee.enrolment.visits.get().token,
            "assignment": seat.pk,
            "payment": payment.pk,
            "payout": create_payout(campaign).pk,
            "study": study.pk,
        }

    def _add_reader_studies(self):
        """The draft has a passage that was restricted after the organiser chose it."""
        organiser, asked = self.users["organiser"], [NewQuestion(HOSTILE, HOSTILE, ["No"])]
        documents = Document.objects.filter(name__in=["lease", "restricted"])
        versions = {d.name: d.versions.get(slug="published") for d in documents}
        study = create_study(organiser, HOSTILE, {versions["lease"]: HOSTILE}, wanted=4)
        (read,) = set_passages(study, {LineRange("lease", 1, 2): asked})
        launch(study.campaign, 1000)
        for _ in range(2):
            Reader.invited(study.campaign).do_passage(lambda *_: "No")
        seat = Reader.invited(study.campaign).take().enrolment.assignments.get()
        draft = create_study(organiser, HOSTILE, dict.fromkeys(versions.values(), HOSTILE))
        secret = [NewQuestion(RESTRICTED, "Yes", ["No"])]
        documents.filter(name="restricted").update(redistributable=True)
        passages = set_passages(
            draft, {LineRange("lease", 1, 2): asked, LineRange("restricted", 1, 1): secret}
        )
        documents.filter(name="restricted").update(redistributable=False)
        self.names |= {
            "reader_study": study.pk,
            "read_passage": read.pk,
            "reader_token": seat.visit.token,
            "reader_seat": seat.pk,
            "study_draft": draft.pk,
            "passage": passages[0].pk,
        }

    def _add_research(self, researcher):
        accept_licence(researcher)
        AccessRequest.objects.create(user=researcher, **hostile("affiliation", "intended_use"))
        release = start_release("1.0", HOSTILE)
        run_jobs()
        outputs = [f"Simply: {line}" for line in release.board.originals()]
        entry = add_entry(release.board, HOSTILE, outputs, owner=researcher, description=HOSTILE)
        run_jobs()
        self.names["entry"] = entry.pk

    def _hold_back(self):
        """Release 2.0 has answers, and is scored on a person's and a crowd's hidden references."""
        held = make_document(["The member shall return the key."], "held")
        choose_part(held, "test", held_back=True)
        reference = f"The member must return the {HELD_BACK} key."
        version = add_version(held, [reference], "published", contributor=self.users["contributor"])
        version.own_sentences.create(number=1, kind="sentence", text=reference, confidence=1)
        writer = Person.invited(make_campaign(documents=[held], owner=self.users["organiser"]))
        writer.do_hit(lambda line: reference)
        writer.post({"age": "30 to 44"}, f"{writer.home}about/")
        run_jobs()
        answer = Answer.objects.get(text=reference)
        review(self.users["reviewer"], answer.item.pool, [answer.pk], "accepted")
        run_jobs()
        credit = {"authors": [HOSTILE], "homepage": "https://example.org/", "doi": "10.1234/a"}
        release = start_release("2.0", with_answers=True, **credit)
        run_jobs()
        entry = add_entry(
            release.board, "A lucky guess", [reference], owner=self.users["moderator"]
        )
        run_jobs()
        self.names["held_entry"] = entry.pk

    def _train_simplifier(self):
        """Its rules quote both documents as evidence."""
        examples = [
            Example(f"{line} {word}", f"{simple} {word}", name, name == "restricted")
            for name, word in (("restricted", RESTRICTED), ("lease", HOSTILE))
            for line, simple in zip(LEASE, SIMPLE_LEASE, strict=True)
        ]
        save_model(train("phrase", examples), models_folder(), "phrase")
