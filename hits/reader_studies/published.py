"""The results that anyone may see. They are figures, and quote no passage or question."""

from typing import NamedTuple

from django.db.models import QuerySet

from documents.models import Version
from documents.publishing.lineage import earlier_ids
from hits.models import Arm, Campaign, PassageText, ReaderStudy, Reading, ShownLine
from hits.models.reader_studies import ORIGINAL
from hits.reader_studies.findings import Finding
from hits.reader_studies.results import study_findings

LATEST = 5


class Published(NamedTuple):
    """`documents` counts those whose versions were pooled under the names in `findings`.

    `readings` and `planned` are of the whole study, and show whether it was stopped early.
    """

    campaign: Campaign
    findings: list[Finding]
    documents: int
    uncovered: int
    readings: int
    planned: int
    has_changed: bool = False


def results_on(versions: QuerySet[Version]) -> list[Published]:
    """Return the latest closed studies that tested any of these versions.

    Figures that are watched as they grow will sooner or later show a chance difference.
    """
    read = Arm.objects.filter(version__in=versions, texts__readings__answer__isnull=False)
    closed = ReaderStudy.objects.filter(campaign__state=Campaign.State.CLOSED)
    studies = closed.filter(pk__in=read.values("study")).order_by("-pk")
    found = []
    for study in studies.select_related("campaign__pool")[:LATEST]:
        names = {*read.filter(study=study).values_list("name", flat=True)}
        texts = PassageText.objects.present().filter(arm__study=study, arm__name__in=names)
        rows = list(texts.values_list("passage__document", "uncovered"))
        findings = [one for one in study_findings(study) if one.version in {ORIGINAL, *names}]
        documents, uncovered = len({row[0] for row in rows}), sum(row[1] for row in rows)
        readings = Reading.objects.filter(text__passage__study=study, answer__isnull=False).count()
        planned = study.passages.count() * study.campaign.pool.wanted
        found.append(Published(study.campaign, findings, documents, uncovered, readings, planned))
    return [one for one in found if one.findings]


def results_of(version: Version) -> list[Published]:
    """A correction's copy of a version shows the results of the version that it came from."""
    copies = Version.objects.published().filter(pk__in=earlier_ids(version))
    if not copies.filter(pk=version.pk).exists():
        return []
    return [
        one._replace(has_changed=_has_changed(version, copies, one.campaign))
        for one in results_on(copies)
    ]


def _has_changed(version: Version, copies: QuerySet[Version], campaign: Campaign) -> bool:
    texts = PassageText.objects.filter(arm__study=campaign.pk, arm__version__in=copies)
    shown = ShownLine.objects.filter(of__in=texts, is_original=False)
    for own in (version.rewrites, version.own_sentences):
        shown = shown.exclude(text__in=own.values("text"))
    return shown.exists() or texts.exclude(pk__in=texts.showable()).exists()
