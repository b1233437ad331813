"""Fitting a pool's judgement of meaning to its reviewers' decisions."""

from django.db import transaction

from jobs.claims import still_claimed
from quality.checks.catalogue import FACT_CHECKS
from quality.checks.meaning.learning import refit
from quality.judging import Evidence, signature
from quality.models import Fit, Review, Verdict
from quality.review.decisions import ACCEPTED, standing_decisions
from quality.verdicts.passes import start_pass

# Each new fit judges the whole pool again, so it waits for this much change in the decisions.
LEAST_CHANGE = 0.2
ABOUT_MEANING = {*FACT_CHECKS, "contradiction", "low_meaning", "too_far"}


def learn(fit: Fit) -> None:
    """Keep weights only if they beat the shipped ones on lines that they were not fitted on."""
    if hasattr(fit.pool, "current_pass"):
        return  # Its evidence may be half renewed. The pass asks again when it ends.
    # A reviewer's fix was accepted by its own writer, which says little of where the line lies.
    verdicts = Verdict.objects.filter(
        pool=fit.pool, signature=signature(), answer__author__user=None
    )
    reviewed = verdicts.filter(pk__in=Review.objects.values("answer")).order_by("pk")
    standing = standing_decisions(reviewed.values_list("answer__item", flat=True))
    merits = {pk: made.merit for pk, made in standing.items() if made.merit}
    # An answer with another fault, such as haste or bad grammar, may have been excluded for that.
    ids = {
        pk
        for pk, checks in reviewed.values_list("pk", "checks")
        if pk in merits and (merits[pk] == ACCEPTED or ABOUT_MEANING.issuperset(checks.split()))
    }
    is_current = fit.signature == signature()
    if is_current and abs(len(ids) - fit.decisions) <= LEAST_CHANGE * fit.decisions:
        return
    rows = reviewed.values_list("pk", "answer__item__text", "evidence").iterator()
    weights = refit(
        [
            (original, Evidence.from_json(evidence or {}), merits[pk] == ACCEPTED)
            for pk, original, evidence in rows
            if pk in ids
        ]
    )
    is_changed = weights != (fit.weights if is_current else None)
    learned = {"signature": signature(), "decisions": len(ids), "weights": weights}
    with transaction.atomic():
        if still_claimed([fit]).update(number=fit.number + is_changed, **learned) and is_changed:
            start_pass(fit.pool)
