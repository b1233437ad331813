"""The judgements of Pellow and Eskenazi (2014), Table 9, and a random sample to make them on."""

from django.db.models import F

from accounts.models import User
from corpus_text.errors import InputError
from quality.models import Appraisal, Pool, Verdict

# Squaring modulo a prime scatters the ids, and stays within 64 bits.
PRIME, MULTIPLIER = 2**31 - 1, 1_583_458_089


def next_in_sample(user: User, pool: Pool) -> int | None:
    """Return an answer's id. The order is fixed, so nobody can reload to skip an awkward one."""
    spread = (F("answer_id") * MULTIPLIER + pool.pk) % PRIME
    waiting = Verdict.objects.readable_by(user).filter(pool=pool, answer__mends=None)
    waiting = waiting.exclude(answer__appraisal__is_sampled=True)
    return waiting.order_by(spread * spread % PRIME, "pk").values_list("pk", flat=True).first()


def appraise(
    user: User,
    verdict: Verdict,
    validity: str,
    vocabulary: str = "",
    grammar: str = "",
    length: str = "",
) -> Appraisal:
    """Record or replace the judgements. They join the sample only if the answer was next in it."""
    if verdict.pool.kind != Pool.Kind.SIMPLIFY:
        raise InputError("These judgements are for simplified lines only.")
    features = {"vocabulary": vocabulary, "grammar": grammar, "length": length}
    if validity != Appraisal.Validity.VALID:
        features = dict.fromkeys(features, "")
    elif missing := [name for name, value in features.items() if not value]:
        raise InputError(f"For a valid answer, judge its {' and '.join(missing)} too.")
    sampled = {"is_sampled": True} if verdict.pk == next_in_sample(user, verdict.pool) else {}
    values = {"reviewer": user, "validity": validity, **features, **sampled}
    return Appraisal.objects.update_or_create(values, answer_id=verdict.pk)[0]
