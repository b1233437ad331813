"""A random order of answers that never changes, so that nobody can skip an awkward one."""

from typing import Any

from django.db.models import F, QuerySet

from quality.models import Verdict

# Squaring modulo a prime scatters the ids, and stays within 64 bits.
PRIME, MULTIPLIER = 2**31 - 1, 1_583_458_089


def in_random_order(verdicts: QuerySet[Verdict], seed: int) -> QuerySet[Any]:
    """Each gets its `turn`."""
    spread = (F("answer_id") * MULTIPLIER + seed) % PRIME
    return verdicts.annotate(turn=spread * spread % PRIME).order_by("turn", "pk")
