"""How judging is going, for any page about a pool."""

from typing import Any

from django import template

from quality.models import Pool
from quality.verdicts.passes import why_pool_waits

register = template.Library()


@register.inclusion_tag("quality/judging.html")
def judging_notice(pool: Pool) -> dict[str, Any]:
    return {"pass": getattr(pool, "current_pass", None), "reason": why_pool_waits(pool)}
