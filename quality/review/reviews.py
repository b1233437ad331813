"""The review queue, and people's decisions on answers."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.limits import MAX_LINE_CHARACTERS
from corpus_text.rewrites import clean_rewrite
from documents.models import Version
from quality.census import discard_counts
from quality.checking.waiting import WAITING
from quality.models import Answer, Author, CrowdVersion, Item, Placement, Pool, Review, Verdict
from quality.pools.answers import add_answers, mended_copy
from quality.pools.authors import author_for, expected_reliability
from quality.review.decisions import learn_later
from quality.verdicts.settling import settle_in_batches

Decision = Review.Decision
# The other decisions come of fixing and withdrawing.
CHOICES = [Decision.ACCEPTED, Decision.EXCLUDED, Decision.UNDONE, Decision.BEST]
MAX_DECISIONS = 500  # At once, so that the write lock is soon free again.
MAX_ID = 2**63 - 1


def with_held_counts(pools: QuerySet[Pool]) -> QuerySet[Pool]:
    held = Verdict.objects.present().filter(pool=OuterRef("pk"), state=Verdict.State.HELD)
    count = held.values("pool").annotate(count=Count("pk")).values("count")
    return pools.annotate(held=Coalesce(Subquery(count), 0))


def verdicts_for(
    user: User, pool: Pool, verdict: str = "", check: str = "", author: str = "", waiting: str = ""
) -> QuerySet[Verdict]:
    """Return the judged answers that the user may read, each with the latest `decision` on it."""
    found = Verdict.objects.readable_by(user).filter(pool=pool)
    if verdict:
        found = found.filter(state=verdict)
    if check:
        found = found.filter(checks__contains=f" {check} ")
    if author:
        found = found.filter(answer__author__pseudonym=author)
    if waiting:
        found = found.filter(WAITING[waiting])
    latest = Review.objects.filter(answer=OuterRef("pk")).order_by("-pk").values("decision")[:1]
    return (
        found.annotate(decision=Subquery(latest))
        .select_related("answer__item__line__document", "answer__author__user")
        .select_related("answer__appraisal", "answer__mends")
        .defer("evidence", "answer__item__line__document__sketch")
    )


def in_queue_order(verdicts: QuerySet[Verdict]) -> QuerySet[Verdict]:
    """The least reliable authors come first, since their answers most need a person."""
    return verdicts.order_by(expected_reliability("answer__author__").asc(), "pk")


def review(user: User, pool: Pool, answer_ids: Collection[int], decision: str) -> list[int]:
    """Record one decision on several answers: on all of them, or on none.

    Return the ids of the answers that it touched. Undoing a fix touches both of its answers.
    """
    wanted = set(answer_ids)
    if not 1 <= len(wanted) <= MAX_DECISIONS:
        raise InputError(f"Choose at least one answer, and at most {MAX_DECISIONS}.")
    with transaction.atomic():
        verdicts = _lock(user, pool, wanted)
        if decision == Decision.BEST:
            _require_may_be_best(pool, verdicts)
        empty = [v.pk for v in verdicts if not v.answer.text and pool.kind != Pool.Kind.RATE]
        if empty and decision == Decision.ACCEPTED:
            raise InputError(f"Answer {empty[0]} is empty, so it cannot be accepted. Leave it out.")
        decided = dict.fromkeys(sorted(wanted), decision)
        if decision == Decision.UNDONE:
            decided = {pk: back for v in verdicts for pk, back in _undoing(v.answer).items()}
        _record(user, decided.items())
    return list(decided)


@transaction.atomic
def fix(user: User, pool: Pool, answer_id: int, text: str) -> int:
    """Accept a mended copy in an answer's stead, and return its id. A job examines it later."""
    [verdict] = _lock(user, pool, {answer_id})
    original, text = verdict.answer, clean_rewrite(text)
    if pool.kind != Pool.Kind.SIMPLIFY:
        raise InputError("Only a simplified line can be fixed.")
    if not 0 < len(text) <= MAX_LINE_CHARACTERS:
        raise InputError(f"Write the fixed answer, in at most {MAX_LINE_CHARACTERS:,} characters.")
    if text == original.text:
        raise InputError("Nothing was changed. To take the answer as it is, accept it.")
    latest = _history(original)[-1]
    if latest == Decision.WITHDRAWN:
        raise InputError(f"Answer {answer_id} was withdrawn with its version, so it is not fixed.")
    if latest == Decision.FIXED and (earlier := _latest_fix(original)):
        if earlier.text == text:  # The form was sent twice.
            return earlier.pk
        raise InputError(f"Answer {earlier.pk} already fixes this one. Fix that, or undo it first.")

    editor = author_for(user, pool)
    mended = mended_copy(original, editor, text)
    add_answers([mended])
    held = Verdict.State.HELD
    Verdict.objects.create(
        answer=mended, pool=pool, state=held, checked=held, rank=verdict.rank, signature=""
    )
    decided = [(original.pk, Decision.FIXED), (mended.pk, Decision.ACCEPTED)]
    _record(user, decided + [(mended.pk, Decision.BEST)] * (latest == Decision.BEST))
    Author.objects.filter(pk=editor.pk).update(judged=F("judged") + 1)
    return mended.pk


@transaction.atomic
def exclude_version(version: Version, by: User | None) -> None:
    """Exclude the answers that a withdrawn version holds. The next best fill a new version."""
    CrowdVersion.objects.filter(version=version).delete()
    placed = Placement.objects.filter(rewrite__version=version)
    withdraw_answers(set(placed.values_list("answer", flat=True)), by)


@transaction.atomic
def withdraw_answers(answer_ids: Collection[int], by: User | None) -> None:
    """Exclude answers for a withdrawal. They are kept, and cost their authors nothing."""
    _record(by, [(pk, Decision.WITHDRAWN) for pk in sorted(answer_ids)])


def _lock(user: User, pool: Pool, ids: set[int]) -> list[Verdict]:
    """Return the verdicts as they stand once nobody else can decide on their items."""
    items = Item.objects.filter(pool=pool, pk__in=Answer.objects.filter(pk__in=ids).values("item"))
    list(items.select_for_update(no_key=True).order_by("pk").values("pk"))
    readable = Verdict.objects.readable_by(user).filter(pool=pool, pk__in=ids)
    verdicts = list(readable.select_related("answer").defer("evidence").order_by("pk"))
    if missing := ids - {verdict.pk for verdict in verdicts}:
        raise InputError(f"This pool has no judged answer {min(missing)} that you may read.")
    return verdicts


def _require_may_be_best(pool: Pool, verdicts: list[Verdict]) -> None:
    if pool.kind != Pool.Kind.SIMPLIFY:
        raise InputError("Only a simplified line has a best answer.")
    if out := [verdict.pk for verdict in verdicts if verdict.state != Verdict.State.ACCEPTED]:
        raise InputError(f"Answer {out[0]} is not accepted. Accept it before making it the best.")
    if len({verdict.answer.item_id for verdict in verdicts}) < len(verdicts):
        raise InputError("A line has one best answer. Choose one for each line.")


def _latest_fix(answer: Answer) -> Answer | None:
    """A reviewer's, and not a worker's."""
    return answer.fixes.exclude(author__user=None).order_by("pk").last()


def _history(answer: Answer) -> list[str]:
    """Every answer starts in the checks' hands."""
    return [Decision.UNDONE, *answer.reviews.order_by("pk").values_list("decision", flat=True)]


def _before_latest(history: list[str]) -> str:
    return next(made for made in reversed(history) if made != history[-1])


def _undoing(answer: Answer) -> dict[int, str]:
    """Return the decisions that undo the latest. Best and Fix go back to what stood before them."""
    history = _history(answer)
    latest = history[-1]
    if latest == Decision.WITHDRAWN:
        raise InputError(
            f"Answer {answer.pk} was withdrawn with its version. Only accepting it brings it back."
        )
    if latest in (Decision.BEST, Decision.FIXED):
        back = {answer.pk: _before_latest(history)}
        if latest == Decision.BEST:
            return back
        mended = _latest_fix(answer)
        if mended and _history(mended)[-1] == Decision.FIXED:
            raise InputError(f"Answer {mended.pk} has been fixed in its turn. Undo that first.")
        return back | ({mended.pk: Decision.EXCLUDED} if mended else {})
    original = answer.mends if answer.author.user_id else None  # A worker's has its votes.
    if original and _history(original)[-1] == Decision.FIXED and _latest_fix(original) == answer:
        return {answer.pk: Decision.ACCEPTED} if latest == Decision.EXCLUDED else _undoing(original)
    # The checks alone never let in a fix that its reviewer took back.
    return {answer.pk: Decision.EXCLUDED if original else Decision.UNDONE}


def _record(user: User | None, decided: Iterable[tuple[int, str]]) -> None:
    reviews = [Review(answer_id=pk, reviewer=user, decision=decision) for pk, decision in decided]
    Review.objects.bulk_create(reviews)
    answers = Answer.objects.filter(pk__in=[made.answer_id for made in reviews])
    settle_in_batches(answers.values_list("item", flat=True))
    pools = set(answers.values_list("item__pool", flat=True))
    learn_later(pools)
    discard_counts(pools)
