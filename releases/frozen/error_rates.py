"""What an edition can say of its own errors."""

from typing import Any

from django.db.models import Count

from documents.models import CheckedBy
from quality.audits.results import audit_findings
from quality.models import Pool
from releases.exports.selection import Selection


def error_rates(selection: Selection) -> dict[str, Any]:
    """Return who checked the pairs, and each audit with the number of pairs that it speaks for."""
    pairs, audits = selection.rewrites(), []
    checked = dict(pairs.values_list("checked_by").annotate(Count("pk")).order_by())
    for pool in Pool.objects.filter(audits__isnull=False).distinct().order_by("pk"):
        if not (found := audit_findings(pool, selection.documents())):
            continue
        drawn_from = {
            "version__crowd__pool": pool,
            "placement__answer__lte": found.audit.last_answer,
        }
        if count := pairs.filter(**drawn_from).count():
            audits.append(
                {
                    "versions": f"crowd-{pool.pk}",
                    "date": found.audit.created_at.date().isoformat(),
                    "pairs": count,
                    "drawn": found.drawn,
                    "judged": found.judged,
                    **{
                        f"{end}_percent": round(100 * share, 1)
                        for end, share in found.share._asdict().items()
                    },
                    "agreement": found.agreement,
                    "alpha": found.alpha,
                }
            )
    return {
        "checked_by": {who: checked.get(who, 0) for who in CheckedBy.values},
        "audits": audits,
        "unaudited_pairs": sum(checked.values()) - sum(audit["pairs"] for audit in audits),
    }
