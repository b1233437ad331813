"""The checks on answers, run on contributed versions."""

from django.db import transaction
from django.db.models import QuerySet

from documents.models import Rewrite, Version
from documents.versions.findings import (
    Found,
    forget_findings,
    store_findings,
    unchecked_rewrites,
    versions_to_check,
)
from jobs.claims import held
from jobs.models import due_in
from quality.checks.facts import check_facts
from quality.checks.facts.passage import passage
from quality.checks.finding import Finding, quote
from quality.judging import Attempt, Rules, decide, signature
from quality.model_work import examine_gently
from quality.models import VersionCheck

BATCH_VERSIONS = 100
BATCH_OUTDATED = 20  # At each sweep, so that a new contribution never queues behind the corpus.
BATCH_REWRITES = 100


def queue_unchecked() -> None:
    _queue(versions_to_check().filter(checked_at=None), BATCH_VERSIONS)


def outdated_versions() -> QuerySet[Version]:
    checked = versions_to_check().exclude(checked_at=None)
    return checked.exclude(quality_check__signature=signature())


def queue_outdated() -> None:
    waiting = VersionCheck.objects.filter(due_at__isnull=False, error="").count()
    _queue(outdated_versions(), max(BATCH_OUTDATED - waiting, 0))


def _queue(versions: QuerySet[Version], most: int) -> None:
    ids = versions.filter(quality_check__due_at=None).values_list("pk", flat=True)[:most]
    VersionCheck.objects.bulk_create(
        [VersionCheck(version_id=pk, **due_in()) for pk in ids],
        update_conflicts=True,
        unique_fields=["version"],
        update_fields=["due_at"],
    )


def check_next_rewrites(check: VersionCheck) -> None:
    """Old findings stay until the first new ones are ready, and the two never show together."""
    rewrites = Rewrite.objects.filter(version=check.version_id)
    is_outdated = check.signature != signature()
    waiting = rewrites if is_outdated else unchecked_rewrites(check.version_id)
    batch = list(waiting.select_related("line").order_by("line_id")[:BATCH_REWRITES])
    found = [
        Found(rewrite.pk, _lost_facts(rewrite.line.text) if rewrite.action == "deleted" else [])
        for rewrite in batch
        if not rewrite.text
    ]
    found += _judge_written([rewrite for rewrite in batch if rewrite.text], check)
    with transaction.atomic():
        if not held([check]).update(signature=signature()):
            return
        if is_outdated:
            forget_findings(check.version_id)
        if not store_findings(check.version_id, found):
            held([check]).update(**due_in())


def _judge_written(written: list[Rewrite], check: VersionCheck) -> list[Found]:
    """Merged lines are judged as one original. Their findings go on the line that has the text."""
    lines: dict[int | None, list[tuple[int, str]]]
    lines = {r.line.number: [(r.line.number, r.line.text)] for r in written}
    merged = Rewrite.objects.filter(version=check.version_id, merged_into__in=list(lines))
    for into, number, text in merged.values_list("merged_into", "line__number", "line__text"):
        lines[into].append((number, text))
    pairs = [(" ".join(text for _, text in sorted(lines[r.line.number])), r.text) for r in written]
    found = []
    evidence = examine_gently(pairs, [check])
    for rewrite, (original, text), examined in zip(written, pairs, evidence, strict=True):
        [judgement] = decide(original, [Attempt(text)], [examined], Rules())
        found.append(Found(rewrite.pk, judgement.findings, judgement.meaning))
    return found


def _lost_facts(line: str) -> list[Finding]:
    lost = {finding.check: finding.words for finding in check_facts(line, "")}
    parsed = passage(line)
    if duties := [*parsed.marked("must"), *parsed.marked("forbid")]:
        lost["obligation"] = tuple(parsed[place].text for place in duties)
    return [
        Finding(check, f"This line was deleted, and with it {quote(words) or 'a fact'}.", words)
        for check, words in lost.items()
    ]
