"""A pool's report: verdicts, findings, and Tables 7 to 9 of Pellow and Eskenazi (2014)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Count, QuerySet
from django.http import HttpResponseBase
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from corpus_text.spreadsheet import csv_lines
from documents.models import CheckedBy
from quality.audits.results import audit_findings
from quality.checks.answer_rows import CONFIDENCE
from quality.checks.catalogue import CHECKS
from quality.models import Appraisal, Pool, Verdict
from quality.reliability import reliability
from quality.review.appraisals import fair_sample
from quality.verdicts.passes import batches
from web.downloads import download

THRESHOLDS = (0.9, 0.85, 0.75, 0.65, 0.5)
MIN_OUTLIER_GROUP = 3  # With fewer answers, each is an outlier at every threshold.
# Beyond either of these, the outliers are counted in a sample of the lines.
OUTLIER_ANSWERS, OUTLIER_PAIRS = 20_000, 1_000_000


class Figure(NamedTuple):
    name: str
    value: float | None


class ReportTable(NamedTuple):
    """Its rows are figures, drawn as bars to `places` decimal places, unless it names `columns`."""

    name: str
    title: str
    note: str
    rows: Sequence[Sequence[Any]]
    places: int = 0
    columns: Sequence[str] = ()


def pool_report(pool: Pool) -> list[ReportTable]:
    verdicts = Verdict.objects.present().filter(pool=pool)
    tables = [_verdicts(verdicts), _findings(verdicts)]
    if pool.kind == Pool.Kind.SIMPLIFY:
        # The paper's tables describe workers' answers, and not reviewers' fixes.
        asked = verdicts.filter(answer__mends=None)
        tables += [_confidences(asked), _outliers(pool), *_appraisals(pool, asked)]
        tables += [_checkers(verdicts), audit_table(pool)]
    return tables


def report_download(tables: Iterable[ReportTable], subject: str) -> HttpResponseBase:
    rows = ([table.name, table.title, *row, table.note] for table in tables for row in table.rows)
    lines = csv_lines(["table", "title", "row", "value", "note"], rows)
    return download(lines, f"{subject}-report.csv", "text/csv")


def _tally(verdicts: QuerySet[Verdict], field: str) -> Counter:
    return Counter(dict(verdicts.values_list(field).annotate(Count("pk")).order_by()))


def verdict_counts(verdicts: QuerySet[Verdict]) -> dict[str, int]:
    counts = _tally(verdicts, "state")
    return {state: counts[state] for state in Verdict.State.values}


def _verdicts(verdicts: QuerySet[Verdict]) -> ReportTable:
    rows = [Figure(state.title(), count) for state, count in verdict_counts(verdicts).items()]
    return ReportTable("verdicts", "Verdicts", "After reviewers' decisions.", rows)


def _checkers(verdicts: QuerySet[Verdict]) -> ReportTable:
    counts = _tally(verdicts.filter(is_best=True), "checked_by")
    rows = [Figure(label, counts[who]) for who, label in CheckedBy.choices]
    return ReportTable("checked_by", "Who checked the best answers", "One for each line.", rows)


def audit_table(pool: Pool) -> ReportTable:
    title = "Audit: harmful or ungrammatical, in per cent"
    if not (found := audit_findings(pool)):
        return ReportTable("audit", title, "These answers have not been audited.", [])
    shares = {"Published": found.share, "Best": found.best_share}
    rows = [
        Figure(name + end, round(100 * value, 1))
        for name, share in shares.items()
        for end, value in zip(("", ", 95% low", ", 95% high"), share or (), strict=False)
    ]
    note = (
        f"Judged: {found.judged:,} of the {found.drawn:,} drawn from {found.audit.published:,} on "
        f"{found.audit.created_at:%Y-%m-%d}. Best of their lines: {found.best_judged:,}. "
        "The shares allow for the judges' own errors."
    )
    if found.agreement is not None:
        alpha = "" if found.alpha is None else f" (Krippendorff's alpha {found.alpha:.2f})"
        note += f" Two judges agreed on {found.agreement:.0%}{alpha}."
    return ReportTable("audit", title, note, rows, places=1)


def finding_counts(verdicts: QuerySet[Verdict]) -> list[tuple[str, int]]:
    """Return each check's id with the number of answers that it found, commonest first."""
    counts: Counter[str] = Counter()
    for checks, count in _tally(verdicts, "checks").items():
        counts.update(dict.fromkeys(checks.split(), count))
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))


def _findings(verdicts: QuerySet[Verdict]) -> ReportTable:
    rows = [Figure(CHECKS[check].title, count) for check, count in finding_counts(verdicts)]
    return ReportTable("findings", "Findings by check", "An answer can have several.", rows)


def _confidences(verdicts: QuerySet[Verdict]) -> ReportTable:
    counts = _tally(verdicts, "answer__confidence")
    rows = [Figure(f"{n} ({label})", counts[n]) for n, label in enumerate(CONFIDENCE, 1)]
    note = "Answers at each level, as their authors rated them."
    if counts[None]:
        note += f" Without a rating: {counts[None]:,}."
    return ReportTable("table_7", "How sure workers were", note, rows)


def _outliers(pool: Pool) -> ReportTable:
    nearest: list[float] = []
    pairs, scope = 0, ""
    for items in batches(pool):
        if len(nearest) >= OUTLIER_ANSWERS or pairs >= OUTLIER_PAIRS:
            scope = "a random sample of "
            break
        peers: dict[int, list[str]] = {item.pk: [] for item in items}
        # Naming the pool as well would make SQLite walk all of it for each batch.
        verdicts = Verdict.objects.present().filter(answer__item__in=peers, answer__mends=None)
        for item_id, text in verdicts.values_list("answer__item", "answer__text"):
            peers[item_id].append(text)
        for texts in peers.values():
            if len(texts) >= MIN_OUTLIER_GROUP:
                nearest += _second_nearest(texts)
                pairs += len(texts) ** 2
    counts = [Figure(f"{t:.0%}", sum(value <= t for value in nearest)) for t in THRESHOLDS]
    note = (
        "Each row counts the answers that are more than that similar, letter by letter, to at "
        "most one other answer to their line. Counted "
        f"among the {len(nearest):,} answers to {scope}lines with {MIN_OUTLIER_GROUP} or more."
    )
    return ReportTable("table_8", "Answers unlike the others", note, counts)


def _second_nearest(texts: Sequence[str]) -> list[float]:
    ratios = cdist(texts, texts, scorer=Indel.normalized_similarity, dtype=np.float64)
    return np.sort(ratios)[:, -3].tolist()  # The nearest of all is the answer itself.


def _appraisals(pool: Pool, verdicts: QuerySet[Verdict]) -> list[ReportTable]:
    appraised = verdicts.filter(answer__appraisal__isnull=False)
    states = dict(appraised.values_list("answer__appraisal", "state"))
    appraisals = Appraisal.objects.in_bulk(states).values()
    fair = fair_sample(pool)
    sampled = [appraisal for appraisal in appraisals if appraisal.answer_id in fair]
    accepted = [one for one in sampled if states[one.pk] == Verdict.State.ACCEPTED]
    groups = {"sampled": sampled, "sampled and accepted": accepted}
    shares = " ".join(_bad_share(group, which) for which, group in groups.items() if group)
    note = shares or "No random sample of these answers has been judged yet."
    if early := sum(appraisal.is_sampled for appraisal in appraisals) - len(sampled):
        note += f" {early:,} more will count as the sample catches up with later answers."
    title = "Reviewers' judgements"
    tables = [ReportTable("table_9", f"{title} of a random sample", note, _judgements(sampled))]
    if picked := [appraisal for appraisal in appraisals if not appraisal.is_sampled]:
        note = "Reviewers picked these, so they say nothing of the pool as a whole."
        tables.append(
            ReportTable("table_9_picked", f"{title} of other answers", note, _judgements(picked))
        )
    return tables


def _bad_share(appraisals: Sequence[Appraisal], which: str) -> str:
    bad = sum(appraisal.validity != Appraisal.Validity.VALID for appraisal in appraisals)
    rate, low, high = reliability(bad, len(appraisals))
    return (
        f"Of {len(appraisals):,} {which}, {rate:.0%} are ungrammatical or invalid "
        f"(95% interval {low:.0%} to {high:.0%})."
    )


def _judgements(appraisals: Sequence[Appraisal]) -> list[Figure]:
    features = {
        "validity": ("{}", Appraisal.Validity),
        "vocabulary": ("{} vocabulary", Appraisal.Change),
        "grammar": ("{} grammar", Appraisal.Change),
        "length": ("{}", Appraisal.Length),
    }
    rows = []
    for feature, (wording, options) in features.items():
        counts = Counter(getattr(appraisal, feature) for appraisal in appraisals)
        rows += [Figure(wording.format(label), counts[value]) for value, label in options.choices]
    return rows
