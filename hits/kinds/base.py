"""What a campaign needs from a kind of question."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import QuerySet

from documents.models import Line
from hits.campaigns.sources import documents_of, lines_to_ask
from hits.models import Campaign
from quality.items import NewItem
from quality.models import Answer, Item, Verdict
from quality.reports import ReportTable


@dataclass
class Question:
    """An item as the page shows it, with whatever the worker has entered."""

    item: Item
    before: str | None
    after: str | None
    suggestions: Sequence[str] = ()
    entered: dict[str, str] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    warned: str = ""  # A digest of the text that the warnings are about.

    def choice(self, name: str, allowed: Mapping[str, str], error: str) -> int | None:
        """Return the number that was picked, or None after noting the error."""
        if (value := self.entered.get(name, "")) in allowed:
            return int(value)
        if error not in self.errors:
            self.errors.append(error)
        return None


class Results(NamedTuple):
    summary: ReportTable
    details: ReportTable


class Kind(ABC):
    """Its `intro` and its `fields` on the task page are macros in work/kinds/<name>.html."""

    name: str  # One of `Pool.Kind`.
    minutes_per_line: float  # A guess, unless the kind gives a source.
    has_standard_training = False
    # Whether its items are the documents' lines, so that it also asks those that are corrected.
    asks_lines = True

    def choose(self, campaign: Campaign) -> tuple[list[NewItem], dict[str, int]]:
        """Return the items to ask, and how many lines were skipped for each reason in `Plan`."""
        lines = Line.objects.filter(document__in=documents_of(campaign))
        items, skipped = lines_to_ask(campaign, lines)
        return self.from_lines(items), skipped

    def from_lines(self, lines: list[NewItem]) -> list[NewItem]:
        return lines

    @abstractmethod
    def read(self, question: Question) -> Answer:
        """Return what was entered as an answer, and note on the question what is wrong with it."""

    def check(self, original: str, text: str) -> tuple[list[str], list[str]]:
        """While a worker types: the errors, which refuse a text, and the warnings, which do not."""
        return [], []

    def results(self, campaign: Campaign) -> Results | None:
        return None


def summary_table(columns: list[str], rows: list[list[Any]]) -> ReportTable:
    return ReportTable("summary", "Summary of accepted answers", "", rows, columns=columns)


def details_table(columns: list[str], rows: list[list[Any]]) -> ReportTable:
    return ReportTable("details", "Details", "", rows, columns=columns)


def rounded_mean(values: list[Any]) -> float | None:
    return round(fmean(values), 2) if values else None


def accepted_answers(campaign: Campaign) -> QuerySet:
    answers = Answer.objects.filter(verdict__pool=campaign.pool_id)
    return answers.filter(verdict__state=Verdict.State.ACCEPTED).order_by("item", "pk")


def accepted_texts(campaign: Campaign) -> QuerySet:
    return accepted_answers(campaign).values_list("item__text", "item__details", "text")
