"""How workers did in training: Tables 5 and 6 of Pellow and Eskenazi (2014)."""

from collections import Counter

from django.db.models import Count, Exists, OuterRef, Q

from hits.models import Campaign, TrainingAttempt
from hits.training.material import training_of
from quality.review.kept_reports import Report, report_of
from quality.review.reports import Figure, ReportTable


def campaign_report(campaign: Campaign, *, may_lag: bool = False) -> Report:
    tables, as_of = report_of(campaign.pool, may_lag=may_lag)
    return Report([*training_tables(campaign), *tables], as_of)


def training_tables(campaign: Campaign) -> list[ReportTable]:
    """Those who passed in an earlier campaign took no test here, and are in neither table."""
    tests = range(1, len(training_of(campaign).tests) + 1)
    if not tests:
        return []
    tried = Exists(TrainingAttempt.objects.filter(enrolment=OuterRef("pk")))
    trained = campaign.enrolments.filter(tried, trained_at__isnull=False)
    attempts = TrainingAttempt.objects.filter(enrolment__in=trained).values_list("test")
    per_test = Counter(dict(attempts.annotate(Count("pk")).order_by()))
    completed = trained.count()
    means = [
        Figure(f"Test {test}", round(per_test[test] / completed, 2) if completed else None)
        for test in tests
    ]
    stopped = campaign.enrolments.filter(trained_at=None, consented_at__isnull=False).aggregate(
        **{str(test): Count("pk", filter=Q(tests_passed__gte=test)) for test in range(len(tests))}
    )
    reached = [Figure(f"Completed test {test}", stopped[str(test)]) for test in tests[:-1]]
    return [
        ReportTable(
            "table_5",
            "Attempts at each test, by workers who completed the training",
            f"Mean attempts at each test. Workers: {completed:,}.",
            means,
            places=1,
        ),
        ReportTable(
            "table_6",
            "How far the other workers got in the training",
            "Those who consented, and have not passed every test.",
            [Figure("Workers", stopped["0"]), *reached],
        ),
    ]
