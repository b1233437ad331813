"""What the site holds about a person. Their export and their erasure both follow this one list."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import FileField, Model, Q, QuerySet

from accounts.models import ResetRequest, Token, User
from documents.models import (
    Document,
    FileAccount,
    Line,
    Measure,
    PagePicture,
    Rewrite,
    Score,
    Sentence,
    Upload,
    UploadFile,
    Version,
    is_withdrawn,
)
from documents.models.withdrawable import HAS_PRIVATE_REASON, Withdrawable
from evaluation.models import Entry, Output
from hits.models import (
    Assignment,
    Background,
    Campaign,
    Enrolment,
    Invitation,
    PassageQuestion,
    Payment,
    Reading,
    TrainingAttempt,
    Visit,
    Worker,
)
from jobs.models import Due
from operations.models import Withdrawal
from operations.purging import purge
from quality.models import Answer, Appraisal, Author, Pool, Review, Study, Verdict, Vote
from releases.models import AccessRequest, Download
from simplify.models import Draft, DraftFile, DraftLine, Run, WordList

Person = User | Worker
# Secrets, and the machinery of jobs, checks and duplicate detection.
LEFT_OUT = {"password", "digest", "token", "sketch", "evidence"}
LEFT_OUT |= {column.name for column in Due._meta.fields}
ALL = Q()


@dataclass(frozen=True)
class KeptFile:
    """Stands for a stored file's bytes, which are read only as the export is written."""

    key: str


@dataclass(frozen=True)
class Holding:
    """Some rows of a person's. Erasure keeps them, but for what `deletes` and `blanks` say."""

    model: type[Model]
    path: str  # From a row to the person.
    name: str = ""  # In the export.
    deletes: Q | None = None
    blanks: Mapping[str, Any] = field(default_factory=dict)
    quotes: tuple[str, ...] = ()  # Paths to documents and versions. Withdrawn text is not exported.
    omits: tuple[str, ...] = ()  # Columns that are not the person's to see.
    # The path to a document whose words the rows repeat. They are for those who may read it.
    repeats: str = ""

    @property
    def heading(self) -> str:
        label = self.model._meta.label
        return self.name or (label if "__" in self.path else f"{label} as {self.path}")

    def rows(self, person: Person) -> QuerySet:
        return self.model._base_manager.filter(**{self.path: person.pk})

    def export(self, person: Person) -> list[dict[str, Any]]:
        rows = self.rows(person)
        for path in self.quotes:
            rows = rows.exclude(is_withdrawn(path))
        if self.repeats and isinstance(person, User):
            rows = rows.filter(**{f"{self.repeats}__in": Document.objects.readable_by(person)})
        left_out = {*LEFT_OUT, *self.omits}
        names = [one.attname for one in self.model._meta.fields if one.name not in left_out]
        found = list(rows.order_by("pk").values(*names))
        if issubclass(self.model, Withdrawable):
            private = set(rows.filter(HAS_PRIVATE_REASON).values_list("pk", flat=True))
            found = [row | {"reason": ""} if row["id"] in private else row for row in found]
        for name in (one.name for one in self.model._meta.fields if isinstance(one, FileField)):
            for row in found:
                row[f"{name}_base64"] = KeptFile(row[name]) if row[name] else None
        return found

    def erase(self, person: Person) -> None:
        if self.deletes is not None:
            purge(self.rows(person).filter(self.deletes))
        if self.blanks:
            self.rows(person).update(**self.blanks)


_VERSION = ("version", "version__document")
_EMPTIED: dict[str, Any] = {
    "name": "Erased account",
    "email": None,
    "password": "!",  # No password has this hash.
    "roles": [],
    "is_active": False,
    "last_login": None,
    "accepted_licence_at": None,
}

# The first of each list is the person's own row. It stays, because work and the ledger refer to it.
OF_AN_ACCOUNT = [
    Holding(User, "pk", "account", blanks=_EMPTIED),
    Holding(Token, "user", deletes=ALL),
    Holding(ResetRequest, "user", deletes=ALL),
    Holding(AccessRequest, "user", deletes=ALL),
    Holding(Download, "access__user", deletes=ALL),
    Holding(Upload, "contributor", deletes=ALL),
    Holding(UploadFile, "upload__contributor", deletes=ALL),
    Holding(
        PagePicture, "account__document__contributor", deletes=ALL, quotes=("account__document",)
    ),
    Holding(FileAccount, "document__contributor", deletes=ALL, quotes=("document",)),
    Holding(WordList, "owner", deletes=ALL),
    Holding(DraftFile, "owner", deletes=ALL, quotes=("draft__document",)),
    Holding(Draft, "owner", deletes=ALL, quotes=("document",)),
    Holding(DraftLine, "draft__owner", deletes=ALL, quotes=("draft__document",)),
    Holding(UploadFile, "version__contributor", "Files of versions", deletes=ALL),
    # Unpublished documents and versions are withdrawn, and the takedown then erases their text.
    Holding(Document, "contributor", blanks={"file_name": ""}),
    Holding(Line, "document__contributor", quotes=("document",)),
    Holding(Version, "contributor", blanks={"comments": ""}, quotes=("document",)),
    Holding(Rewrite, "version__contributor", quotes=_VERSION),
    Holding(Sentence, "version__contributor", quotes=_VERSION),
    Holding(Measure, "contributor", deletes=~Q(state=Measure.State.PUBLISHED)),
    Holding(Score, "measure__contributor"),
    Holding(Entry, "owner", blanks={"description": ""}),
    # The scores of single lines would give away held-back references.
    Holding(
        Output, "entry__owner", quotes=("line__line__document",), omits=("sari", "fails", "counts")
    ),
    Holding(Run, "owner"),
    Holding(Study, "owner", deletes=Q(pool=None), blanks={"file_name": ""}),
    Holding(Pool, "owner"),
    Holding(Campaign, "pool__owner"),
    Holding(PassageQuestion, "passage__study__campaign__pool__owner", repeats="passage__document"),
    Holding(Author, "user"),
    Holding(Answer, "author__user", quotes=("item__line__document",)),
    Holding(Vote, "voter__user", quotes=("ballot__item__line__document",)),
    Holding(Review, "reviewer"),
    Holding(Appraisal, "reviewer"),
    Holding(Document, "decided_by", quotes=("",)),
    Holding(Version, "decided_by", quotes=("", "document")),
    Holding(Measure, "decided_by"),
    Holding(Withdrawal, "by"),
    Holding(Withdrawal, "decided_by"),
]

ANSWERS = Holding(Answer, "author__enrolment__worker", "answers", quotes=("item__line__document",))
VOTES = Holding(Vote, "voter__enrolment__worker", "votes", quotes=("ballot__item__line__document",))
AUTHORS = Holding(Author, "enrolment__worker", "pseudonyms")
VISITS = Holding(Visit, "enrolment__worker", "visits", blanks={"details": {}, "error": ""})
PAYMENTS = Holding(
    Payment, "visit__enrolment__worker", "payments", blanks={"reason": "", "error": ""}
)
OF_A_WORKER = [
    Holding(Worker, "pk", "worker"),
    # The marketplace would not know the new id, and its error messages may quote the old one.
    Holding(Enrolment, "worker", "enrolments", blanks={"due_at": None, "error": ""}),
    Holding(Background, "worker", "questionnaire", deletes=ALL),
    Holding(Invitation, "enrolment__worker", "invitations", deletes=ALL),
    Holding(TrainingAttempt, "enrolment__worker", "training_attempts", blanks={"text": ""}),
    Holding(Assignment, "enrolment__worker", "assignments", blanks={"comment": ""}),
    Holding(
        Reading,
        "seat__enrolment__worker",
        "readings",  # They are erased with their answers.
        quotes=("text__passage__document", "text__arm__version"),
    ),
    Holding(
        Verdict,
        "answer__author__enrolment__worker",
        "verdicts",
        quotes=("answer__item__line__document",),
    ),
    *(AUTHORS, VISITS, ANSWERS, VOTES, PAYMENTS),
]


def holdings_of(person: Person) -> list[Holding]:
    return OF_AN_ACCOUNT if isinstance(person, User) else OF_A_WORKER
