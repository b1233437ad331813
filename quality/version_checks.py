"""The checks on answers, run on contributed versions."""

import json
from collections import defaultdict

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.timezone import now

from db.bulk import update_rows
from documents.models import Document, Rewrite, Version
from jobs.claims import held
from jobs.models import due_in
from quality.checks.facts import check_facts
from quality.checks.facts.passage import passage
from quality.checks.finding import Finding, quote
from quality.judging import Attempt, Rules, judge
from quality.models import VersionCheck

BATCH_VERSIONS = 100
BATCH_REWRITES = 500


def queue_unchecked() -> None:
    waiting = (
        Version.objects.filter(~Exists(VersionCheck.objects.filter(version=OuterRef("pk"))))
        .filter(checked_at=None)
        .exclude(origin=Version.Origin.CROWD)
        .exclude(state__in=[Version.State.READING, Version.State.WITHDRAWN])
        .exclude(document__state=Document.State.WITHDRAWN)
    )
    ids = waiting.values_list("pk", flat=True)[:BATCH_VERSIONS]
    checks = [VersionCheck(version_id=pk, **due_in()) for pk in ids]
    VersionCheck.objects.bulk_create(checks, ignore_conflicts=True)


def check_next_rewrites(check: VersionCheck) -> None:
    """Edits replace rewrites with new rows, so a result never lands on text it has not seen."""
    rewrites = Rewrite.objects.filter(version=check.version_id)
    unchecked = rewrites.filter(findings__isnull=True)
    batch = list(unchecked.select_related("line").order_by("line_id")[:BATCH_REWRITES])
    numbers = [rewrite.line.number for rewrite in batch]
    absorbed = defaultdict(list)
    for into, number, text in rewrites.filter(merged_into__in=numbers).values_list(
        "merged_into", "line__number", "line__text"
    ):
        absorbed[into].append((number, text))
    results = _results(batch, absorbed)
    with transaction.atomic():
        version = Version.objects.filter(pk=check.version_id)
        list(version.select_for_update(no_key=True).values("pk"))  # An edit waits, or comes first.
        update_rows(Rewrite, ["findings", "meaning"], results)
        if unchecked.exists():
            held([check]).update(**due_in())
        else:
            version.update(checked_at=now())
            held([check]).delete()


def _results(
    batch: list[Rewrite], absorbed: defaultdict[int | None, list[tuple[int, str]]]
) -> list[tuple[str, float | None, int]]:
    """Merged lines are judged as one original. Their findings go on the line that has the text."""
    written = [rewrite for rewrite in batch if rewrite.action == Rewrite.Action.REWRITTEN]
    groups = []
    for rewrite in written:
        lines = sorted([(rewrite.line.number, rewrite.line.text), *absorbed[rewrite.line.number]])
        groups.append((" ".join(text for _, text in lines), [Attempt(rewrite.text)]))
    judged = dict(zip(written, judge(groups, Rules()), strict=True))
    results: list[tuple[str, float | None, int]] = []
    for rewrite in batch:
        if rewrite in judged:
            [judgement] = judged[rewrite]
            results.append((json.dumps(judgement.findings), judgement.meaning, rewrite.pk))
        else:
            is_deleted = rewrite.action == Rewrite.Action.DELETED
            findings = _lost_facts(rewrite.line.text) if is_deleted else []
            results.append((json.dumps(findings), None, rewrite.pk))
    return results


def _lost_facts(line: str) -> list[Finding]:
    lost = {finding.check: finding.words for finding in check_facts(line, "")}
    parsed = passage(line)
    if duties := [*parsed.marked("must"), *parsed.marked("forbid")]:
        lost["obligation"] = tuple(parsed[place].text for place in duties)
    return [
        Finding(check, f"This line was deleted, and with it {quote(words) or 'a fact'}.", words)
        for check, words in lost.items()
    ]
