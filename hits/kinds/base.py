"""What a campaign needs from a kind of question."""

import hashlib
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import QuerySet

from corpus_text.briefs import NO_BRIEF, Brief
from hits.campaigns.sources import documents_of, lines_to_ask
from hits.models import Assignment, Campaign, Hit, Visit
from hits.models.campaigns import askable
from quality.models import Answer, Item, Verdict
from quality.pools.answers import add_answers
from quality.pools.items import NewItem
from quality.review.reports import ReportTable

_FIRST_PERSON = re.compile(r"(?<!Part )(?<!Title )\bI(?:['’]\w+)? [a-z]|\b(?:[Mm]y|me)\b")


@dataclass
class Question:
    """An item as the page shows it, with whatever the worker has entered."""

    item: Item
    before: str | None = None
    after: str | None = None
    title: str | None = None  # Its document's. Nothing of a withdrawn one is shown.
    headings: Sequence[str] = ()
    lead_in: str | None = None
    leads_on: bool = False  # A list that it begins goes on after it.
    brief: Brief = NO_BRIEF
    has_section: bool = False
    address: str = ""  # Of its HIT's page. A preview has none.
    suggestions: Sequence[str] = ()
    entered: dict[str, str] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    warned: str = ""  # A digest of the text that the warnings are about.

    @property
    def id(self) -> str:
        """Ends the names of its fields."""
        return str(self.item.pk)

    def choice(self, name: str, allowed: Mapping[str, str], error: str) -> int | None:
        """Return the number that was picked, or None after noting the error."""
        if (value := self.entered.get(name, "")) in allowed:
            return int(value)
        if error not in self.errors:
            self.errors.append(error)
        return None

    @property
    def says_i(self) -> bool:
        """In a statement that the reader signs, "you" and "we" would name the wrong people."""
        return bool(_FIRST_PERSON.search(f"{self.lead_in} {self.item.text}"))

    def count(self, name: str) -> int | None:
        """Return what the page's script counted. A browser with no scripts sends nothing."""
        value = self.entered.get(name, "")
        return int(value) if value.isdecimal() and len(value) < 10 else None

    def note_on(self, text: str, errors: list[str], warnings: list[str]) -> None:
        self.errors, self.warnings = errors, warnings
        self.warned = hashlib.sha256(text.encode()).hexdigest()[:16]


class Results(NamedTuple):
    summary: ReportTable
    details: ReportTable


class Asking(ABC):
    """What a HIT asks. Its `intro` and its `fields` are macros in work/kinds/<name>.html."""

    name: str

    @abstractmethod
    def read(self, question: Question) -> Any:
        """Return what was entered as a reply, and note on the question what is wrong with it."""

    def check(self, question: Question, text: str) -> tuple[list[str], list[str]]:
        """While a worker types: the errors, which refuse a text, and the warnings, which do not."""
        return [], []

    @abstractmethod
    def store(self, seat: Assignment, replies: Sequence[Any], seconds: float) -> None:
        """Called once for a seat, as it is submitted. `seconds` is the whole HIT's time."""


class Kind(Asking):
    """What a campaign is for. Its name is one of `Pool.Kind`, and its replies are answers."""

    minutes_per_line: float  # A guess, unless the kind gives a source.
    has_standard_training = False
    # Whether its items are the documents' lines, so that it also asks those that are corrected.
    asks_lines = True
    picks_hits = False  # Whether it overrides `open_hits`, so the next HIT by id may not do.

    def choose(self, campaign: Campaign) -> tuple[list[NewItem], dict[str, int]]:
        """Return the items to ask, and how many lines were skipped for each reason in `Plan`."""
        items, skipped = lines_to_ask(campaign, documents_of(campaign))
        return self.from_lines(items), skipped

    def from_lines(self, lines: list[NewItem]) -> list[NewItem]:
        return lines

    def check_ready(self, campaign: Campaign) -> None:
        """Refuse a launch, if the draft lacks something."""
        return

    def still_asked(self, campaign: Campaign, items: QuerySet[Item]) -> QuerySet[Item]:
        return items

    def open_hits(self, visit: Visit, hits: QuerySet[Hit]) -> QuerySet[Hit]:
        """Keep those that this worker may take, in the order to offer them."""
        return hits.order_by("pk")

    def as_dealt(self, seat: Assignment, questions: list[Question]) -> list[Question]:
        """Return a HIT's questions as this seat has them."""
        return questions

    def as_sample(self, campaign: Campaign, questions: list[Question]) -> list[Question]:
        return questions

    def store(self, seat: Assignment, replies: Sequence[Any], seconds: float) -> None:
        """The time is shared out by length."""
        visit, length = seat.visit, sum(len(answer.item.text) for answer in replies)
        for answer in replies:
            answer.author_id = visit.enrolment.author_id
            answer.seconds = round(seconds * len(answer.item.text) / length, 2)
            if not visit.campaign.block_paste:
                answer.typed = None
            if not visit.enrolment.consented_to_counts:
                answer.first_key_seconds = answer.corrections = answer.away_seconds = None
        add_answers(replies)

    def results(self, campaign: Campaign) -> Results | None:
        return None


def summary_table(columns: list[str], rows: list[list[Any]]) -> ReportTable:
    return ReportTable("summary", "Summary of accepted answers", "", rows, columns=columns)


def details_table(columns: list[str], rows: list[list[Any]]) -> ReportTable:
    return ReportTable("details", "Details", "", rows, columns=columns)


def rounded_mean(values: list[Any]) -> float | None:
    return round(fmean(values), 2) if values else None


def accepted_answers(campaign: Campaign) -> QuerySet:
    items = askable(Item.objects.filter(pool=campaign.pool_id))
    answers = Answer.objects.filter(verdict__pool=campaign.pool_id, item__in=items)
    return answers.filter(verdict__state=Verdict.State.ACCEPTED).order_by("item", "pk")


def accepted_texts(campaign: Campaign) -> QuerySet:
    return accepted_answers(campaign).values_list("item__text", "item__details", "text")
