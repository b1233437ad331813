"""What an edition can say of its own errors."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from django.core.validators import validate_slug
from django.db.models import Count, QuerySet

from documents.models import CheckedBy, Rewrite, Version
from quality.audits.results import audit_findings
from quality.models import Pool
from releases.exports.selection import Selection
from releases.models import ImportedAudit

Stated = dict[str, Any]


def error_rates(selection: Selection) -> dict[str, Any]:
    """Return who checked the pairs, and each audit with the number of pairs that it speaks for."""
    pairs = selection.rewrites()
    checked = dict(pairs.values_list("checked_by").annotate(Count("pk")).order_by())
    audits = [one for one in (*_imported(pairs), *_own(selection)) if one["pairs"]]
    return {
        "checked_by": {who: checked.get(who, 0) for who in CheckedBy.values},
        "audits": audits,
        "unaudited_pairs": sum(checked.values()) - sum(audit["pairs"] for audit in audits),
    }


def _own(selection: Selection) -> Iterator[Stated]:
    for pool in Pool.objects.filter(audits__isnull=False).distinct().order_by("pk"):
        if found := audit_findings(pool, selection.documents()):
            drawn_from = selection.rewrites().filter(
                version__crowd__pool=pool, placement__answer__lte=found.audit.last_answer
            )
            shares = found.share._asdict().items()
            yield {
                "versions": f"crowd-{pool.pk}",
                "date": found.audit.created_at.date().isoformat(),
                "pairs": drawn_from.count(),
                "drawn": found.drawn,
                "judged": found.judged,
                **{f"{end}_percent": round(100 * share, 1) for end, share in shares},
                "agreement": found.agreement,
                "alpha": found.alpha,
            }


def _imported(pairs: QuerySet[Rewrite]) -> Iterator[Stated]:
    for audit in ImportedAudit.objects.order_by("pk"):
        left = pairs.filter(version__in=audit.versions.all()).count()
        yield audit.found | {"pairs": min(left, audit.found["pairs"])}


def import_audits(audits: Iterable[Stated], versions: QuerySet[Version]) -> None:
    """No checksum covers these values, and they go into a card, so each is read by its type."""
    for stated in audits:
        validate_slug(name := str(stated["versions"]))
        found: Stated = {"versions": name, "date": date.fromisoformat(stated["date"]).isoformat()}
        found |= {key: int(stated[key]) for key in ("pairs", "drawn", "judged")}
        found |= {
            key: float(stated[key]) for key in ("rate_percent", "low_percent", "high_percent")
        }
        found |= {
            k: None if stated[k] is None else float(stated[k]) for k in ("agreement", "alpha")
        }
        audited = versions.filter(slug__startswith=f"{name}-")
        ImportedAudit.objects.create(found=found).versions.set(audited)
