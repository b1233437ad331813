"""The judgements of Pellow and Eskenazi (2014), Table 9, and a random sample to make them on."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from corpus_text.errors import InputError
from quality.audits.drawing import judge_for_audit, next_in_audit
from quality.census import discard_counts
from quality.models import Appraisal, Pool, Verdict, Vote
from quality.review.sampling import in_random_order

IS_SAMPLED = Q(answer__appraisal__is_sampled=True)
AS_VOTE = {
    Appraisal.Validity.VALID.value: Vote.Choice.SAME,
    Appraisal.Validity.UNGRAMMATICAL.value: Vote.Choice.UNGRAMMATICAL,
    Appraisal.Validity.INVALID.value: Vote.Choice.DIFFERENT,
}


def _drawn(pool: Pool, verdicts: QuerySet[Verdict]) -> QuerySet[Any]:
    return in_random_order(verdicts.filter(pool=pool, answer__mends=None), pool.pk)


def _waiting(user: User, pool: Pool) -> QuerySet[Any]:
    return _drawn(pool, Verdict.objects.readable_by(user)).exclude(IS_SAMPLED)


def next_in_sample(user: User, pool: Pool) -> int | None:
    """Return an answer's id."""
    return _waiting(user, pool).values_list("pk", flat=True).first()


def fair_sample(pool: Pool) -> set[int]:
    """Return the ids of the sampled answers that come before the first that still waits.

    Answers that arrive later take their turns among the old ones. Until those are judged too,
    the rest of the sample would over-represent early answers.
    """
    sampled = _drawn(pool, Verdict.objects.present()).filter(IS_SAMPLED)
    latest = Appraisal.objects.filter(answer__verdict__pool=pool, is_sampled=True).last()
    # Answers that the reviewer may not read were never part of the draw.
    if latest and (gap := _waiting(latest.reviewer, pool).defer("evidence").first()):
        sampled = sampled.filter(turn__lte=gap.turn)
    return set(sampled.values_list("pk", flat=True))


@transaction.atomic
def appraise(
    user: User,
    verdict: Verdict,
    validity: str,
    vocabulary: str = "",
    grammar: str = "",
    length: str = "",
) -> Appraisal:
    """Record or replace the judgements. They join the sample only if the answer was next in it.

    They count for the audit too, if it was next in either. Otherwise a person picked it.
    """
    if verdict.pool.kind != Pool.Kind.SIMPLIFY:
        raise InputError("These judgements are for simplified lines only.")
    features = {"vocabulary": vocabulary, "grammar": grammar, "length": length}
    if validity != Appraisal.Validity.VALID:
        features = dict.fromkeys(features, "")
    elif missing := [name for name, value in features.items() if not value]:
        raise InputError(f"For a valid answer, judge its {' and '.join(missing)} too.")
    sampled = {"is_sampled": True} if verdict.pk == next_in_sample(user, verdict.pool) else {}
    if sampled or verdict.pk == next_in_audit(user, verdict.pool):
        judge_for_audit(user, verdict.pool, verdict.pk, AS_VOTE[validity])
    discard_counts([verdict.pool_id])
    values = {"reviewer": user, "validity": validity, **features, **sampled}
    return Appraisal.objects.update_or_create(values, answer_id=verdict.pk)[0]
