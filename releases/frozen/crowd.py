"""The answers and votes of a release, from the workers whose consent lets it hold them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import count
from typing import Any

from django.db.models import QuerySet

from documents.models import Rewrite, is_withdrawn
from hits.kinds.rate import ASPECTS
from hits.models import Enrolment
from quality.models import Answer, Review
from releases import tables
from releases.exports.rows import Batches, answers_in, in_order, votes_in
from releases.exports.selection import Selection
from releases.models import ImportedWork

SHARES = "enrolment__shares_answers"
TASKS = ("simplify", "rate", "substitute")  # Those whose answers fit the table.


class CrowdRows:
    """Read the answers first. Numbers go by first appearance, so they mean nothing elsewhere."""

    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self.every_answer = answers_in(selection).filter(item__pool__kind__in=TASKS)
        imported = ImportedWork.objects.filter(line__document__in=selection.documents())
        gone = ImportedWork.objects.behind(Rewrite.objects.filter(is_withdrawn("version")))
        self.imported = imported.exclude(pk__in=gone).order_by("pk")
        # By id or, for what was imported, by its release and its number there.
        self.answers: dict[Hashable, int] = {}
        self.authors: defaultdict[Hashable, int] = defaultdict(count(1).__next__)
        self.pools: defaultdict[Hashable, int] = defaultdict(count(1).__next__)

    def _imported_rows(self, table: tables.Table) -> Iterator[tuple[str, dict[str, Any]]]:
        for source, rows in self.imported.values_list("source", table.name).iterator():
            yield from ((source, row) for row in rows)

    def answer_batches(self) -> Batches:
        for source, row in self._imported_rows(tables.SHARED_ANSWERS):
            self.answers[source, row["id"]] = row["id"] = len(self.answers) + 1
            row["pool"] = self.pools[source, row["pool"]]
            row["author"] = self.authors[source, row["author"]]
            row["fixes"] = self.answers.get((source, row["fixes"]))
            yield [tuple(map(row.get, tables.SHARED_ANSWERS.names))]
        # These were taken down with a version, though they are kept and paid for.
        withdrawn = Review.objects.filter(decision=Review.Decision.WITHDRAWN).values("answer")
        shared = self.every_answer.filter(**{f"author__{SHARES}": True})
        shared = shared.exclude(pk__in=withdrawn).exclude(fixes__in=withdrawn)
        for own in self._answer_rows(shared):
            yield [own]

    def _answer_rows(self, answers: QuerySet[Answer]) -> Iterator[tuple[Any, ...]]:
        gone = set(Rewrite.objects.filter(is_withdrawn("version")).values_list("text", flat=True))
        rows = in_order(answers, "item").values_list(
            *("pk", "item__line__document__name", "item__line__number", "item__pool", "author"),
            *("item__pool__kind", "item__text", "item__details", "text", "already_simple"),
            *("ratings", "confidence", "seconds", "verdict__state", "verdict__checked_by"),
            *("verdict__findings", "mends"),
        )
        for pk, document, line, pool, author, task, original, details, *given in rows.iterator():
            text, simple, ratings, confidence, seconds, verdict, checked_by, found, mends = given
            details = details or {}
            if details.get("rewrite") in gone:
                continue
            self.answers[pk] = len(self.answers) + 1
            yield (
                *(self.answers[pk], document, line, self.pools[pool], self.authors[author], task),
                *(original, details.get("rewrite") or details.get("word"), text, simple),
                *((ratings or {}).get(aspect) for aspect in ASPECTS),
                *(confidence, seconds, verdict, checked_by),
                [check for check, *_ in found or []],
                self.answers.get(mends),
            )

    def vote_batches(self) -> Batches:
        for source, row in self._imported_rows(tables.SHARED_VOTES):
            row |= {side: self.answers.get((source, row[side])) for side in ("answer", "rival")}
            row["voter"] = self.authors[source, row["voter"]]
            yield [tuple(map(row.get, tables.SHARED_VOTES.names))]
        votes = votes_in(self.selection).filter(**{f"voter__{SHARES}": True})
        rows = in_order(votes, "ballot__item").values_list(
            "ballot__answer", "ballot__rival", "ballot__kind", "voter", *tables.VOTE_DETAILS
        )
        for answer, rival, question, voter, *details in rows.iterator():
            if answer in self.answers and (rival is None or rival in self.answers):
                numbers = self.answers[answer], self.answers.get(rival)
                yield [(*numbers, question, self.authors[voter], *details)]

    def totals(self) -> dict[str, int]:
        """How many there are in all, so that a reader knows how many are left out."""
        own = {
            tables.SHARED_ANSWERS: self.every_answer,
            tables.SHARED_VOTES: votes_in(self.selection),
        }
        return {
            table.name: rows.count() + sum(1 for _ in self._imported_rows(table))
            for table, rows in own.items()
        }

    def enrolment_ids(self) -> list[int]:
        """Whose work has been read. Erasing any of them pulls the release."""
        sharing = Enrolment.objects.filter(shares_answers=True).values_list("author", "pk")
        return [pk for author, pk in sharing if author in self.authors]
