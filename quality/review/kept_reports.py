"""A pool's report, without counting a large pool each time."""

from datetime import datetime
from typing import NamedTuple

from quality.census import Census
from quality.models import Pool
from quality.review.reports import Figure, ReportTable, pool_report

REPORT = Census("report", pool_report)


class Report(NamedTuple):
    tables: list[ReportTable]
    as_of: datetime | None  # Given only if answers have come in since.


def report_of(pool: Pool, *, may_lag: bool = False) -> Report:
    """Only a page that says so `may_lag`. Files and programs get today's figures."""
    figures, as_of = REPORT.of(pool, may_lag=may_lag)
    tables = [ReportTable(*table) for table in figures]
    return Report([t._replace(rows=[Figure(*row) for row in t.rows]) for t in tables], as_of)
