"""The checks on answers, run on contributed versions."""

from collections import defaultdict
from collections.abc import Callable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.text import Truncator

from corpus_text.rewrites import one_line
from documents.briefs import brief_of
from documents.models import Alignment, Rewrite, Version
from documents.versions.findings import (
    Found,
    forget_findings,
    store_findings,
    unchecked_rewrites,
    versions_to_check,
)
from documents.versions.linking import unlinked_sentences
from jobs.claims import still_claimed
from jobs.models import due_in
from quality.checks.finding import Finding
from quality.checks.whole import Unit, Whole, unnumbered
from quality.judging import signature
from quality.models import VersionCheck
from quality.verdicts.model_work import examine_gently
from quality.whole_judging import judge_units

BATCH_VERSIONS = 100
BATCH_OUTDATED = 20  # At each sweep, so that a new contribution never queues behind the corpus.
BATCH_REWRITES = 100
# How far a fact may move. In the whole of a long manual, every number is somewhere.
REACH_LINES = 300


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
    found = _judge(batch, check) if batch else []
    with transaction.atomic():
        if not still_claimed([check]).update(signature=signature()):
            return
        if is_outdated:
            forget_findings(check.version_id)
        if not store_findings(check.version_id, found):
            still_claimed([check]).update(**due_in())


def _judge(batch: list[Rewrite], check: VersionCheck) -> list[Found]:
    """Merged lines are judged as one original. Their findings go on the line that has the text."""
    version = Version.objects.select_related("document").get(pk=check.version_id)
    is_free = version.rewrites.exclude(alignment=Alignment.GIVEN).exists()
    first, last = batch[0].line.number - REACH_LINES, batch[-1].line.number + REACH_LINES
    units = _units(version, first, last, unnumbered if is_free else str)
    whole = Whole([unit for own in units.values() for unit in own], is_free=is_free)
    asked = [unit for rewrite in batch for unit in units.get(rewrite.line.number, [])]
    brief = brief_of(version.document)
    judged = judge_units(asked, brief, lambda pairs: examine_gently(pairs, [check]))
    alone, found = dict(zip(asked, judged, strict=True)), []
    for rewrite in batch:
        own = units.get(rewrite.line.number, [])
        findings = [
            finding if unit.original else _of_new_sentence(finding, unit)
            for unit in own
            for finding in whole.sift(unit, alone[unit].findings)
        ]
        found.append(Found(rewrite.pk, findings, alone[own[0]].meaning if own else None))
    return found


def _units(
    version: Version, first: int, last: int, bare: Callable[[str], str]
) -> dict[int, list[Unit]]:
    """Return, by line, its rewrite and then the new sentences that follow that."""
    near = Q(merged_into=None, line__number__range=(first, last)) | Q(
        merged_into__range=(first, last)
    )
    rows = version.rewrites.filter(near).order_by("line_id")
    lines, texts, holder = defaultdict(list), {}, {}
    for number, into, line, text in rows.values_list(
        "line__number", "merged_into", "line__text", "text"
    ):
        holder[number] = into or number
        lines[into or number].append(bare(line))
        texts[number] = one_line(bare(text))
    units = {number: [Unit(" ".join(own), texts[number])] for number, own in lines.items()}
    if unlinked_sentences(version).exists():
        sentences = list(version.own_sentences.order_by("number").values_list("text", "lines"))
        home = next((linked[0] for _, linked in sentences if linked), 1)
        for text, linked in sentences:
            if linked:
                home = linked[0]
            elif home in holder:
                units[holder[home]].append(Unit("", bare(text)))
    return units


def _of_new_sentence(finding: Finding, unit: Unit) -> Finding:
    opening = Truncator(unit.rewrite).words(8)
    return finding._replace(message=f"In the new sentence “{opening}”: {finding.message}")
