"""Matching visits with the export of a platform that we reach only by link."""

import re
from typing import NamedTuple

from corpus_text.errors import InputError
from corpus_text.tables import ColumnPattern, Row, column_name, read_table
from hits.marketplaces import LINK, marketplace_of
from hits.marketplaces.base import Status, Submission
from hits.marketplaces.link import ID
from hits.marketplaces.syncing import adopt_all
from hits.models import Campaign, Visit
from hits.money.disputes import DISPUTED

WORKER_COLUMNS = ["participant_id", "worker_id", "survey_code", "response_id", "worker"]
VISIT_COLUMNS = ["assignment_id", "submission_id", "session_id"]
STATUS_COLUMNS = ["status", "assignment_status", "submission_status"]
STATUSES = {
    Status.WORKING: "working started inprogress active reserved",
    Status.SUBMITTED: "submitted pending awaitingreview completed complete",
    Status.APPROVED: "approved paid",
    Status.REJECTED: "rejected",
    Status.RETURNED: "returned",
    Status.TIMED_OUT: "timedout expired",
}
STATUS_OF = {word: status for status, words in STATUSES.items() for word in words.split()}
UNPAID = (Status.WORKING, Status.RETURNED, Status.TIMED_OUT)


class Match(NamedTuple):
    matched: int
    only_there: int  # In the export, and never seen here.
    only_here: int  # Finished here, and still not confirmed.
    left_out: int  # Of those only there: not added, because they may be an erased worker.
    disputed: int  # In a payout file, and not paid by the platform's account of it.


def match_export(campaign: Campaign, data: bytes, name: str) -> Match:
    """Confirm the visits that the export lists. Matching the same file again changes nothing."""
    if marketplace_of(campaign) is not LINK:
        raise InputError("Only a campaign on a link-based platform is matched with an export.")
    # A worker has one visit unless the platform numbers them. Without numbers, it is their first.
    own = campaign.visits.values_list("enrolment__worker__external_id", "external_id")
    first_visit = dict(own.order_by("-pk"))
    submissions = {}
    for worker_id, visit_id, status in _read_export(campaign, data, name):
        visit_id = visit_id or first_visit.get(worker_id, worker_id)
        # A worker who returned the study and came back has two rows for one visit.
        if (worker_id, visit_id) not in submissions or status not in UNPAID:
            submissions[worker_id, visit_id] = Submission(worker_id, visit_id, status)
    matched = len(submissions.keys() & set(own))
    if not matched:
        raise InputError(
            f"Nobody in {name} has come to this campaign. Check that it is its export."
        )
    left_out = adopt_all(campaign, list(submissions.values()))
    unconfirmed = campaign.visits.filter(state=Visit.State.FINISHED).count()
    disputed = campaign.visits.filter(DISPUTED).count()
    return Match(matched, len(submissions) - matched, unconfirmed, left_out, disputed)


def _read_export(campaign: Campaign, data: bytes, name: str) -> list[Submission]:
    chosen = campaign.marketplace_settings
    workers = [column_name(chosen["worker_parameter"]), *WORKER_COLUMNS]
    visits = [column_name(chosen["visit_parameter"]), *VISIT_COLUMNS]
    spellings = "|".join("_?".join(column.replace("_", "")) for column in workers)
    ids = ColumnPattern(chosen["worker_parameter"], spellings)
    table = read_table(data, name, [ids], [*filter(None, workers + visits), *STATUS_COLUMNS])
    worker = _first(workers, table.columns)
    assert worker
    visit = _first(visits, table.columns) if chosen["visit_parameter"] else None
    status = _first(STATUS_COLUMNS, table.columns)
    return [
        Submission(
            _id(row, worker, name),
            _id(row, visit, name) if visit and row.cells[visit] else "",
            _status(row, status, name) if status else Status.SUBMITTED,
        )
        for row in table.rows
    ]


def _first(names: list[str], columns: list[str]) -> str | None:
    spelt = {column.replace("_", ""): column for column in columns}
    return next(filter(None, (spelt.get(name.replace("_", "")) for name in names)), None)


def _id(row: Row, column: str, name: str) -> str:
    if not re.fullmatch(ID, value := row.cells[column]):
        raise InputError(
            f"{name}, row {row.number}: “{value[:50]}” in the column “{column}” is not an id. "
            "Export the file again, or delete the row."
        )
    return value


def _status(row: Row, column: str, name: str) -> Status:
    if (status := STATUS_OF.get(column_name(row.cells[column]).replace("_", ""))) is None:
        raise InputError(
            f"{name}, row {row.number}: the status “{row.cells[column][:50]}” is unknown. "
            f"Change it to one of: {', '.join(Status)}."
        )
    return status
