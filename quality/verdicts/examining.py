"""Getting the evidence on stored answers, which is the slow part of judging them."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import F, Q

from corpus_text.briefs import NO_BRIEF
from documents.briefs import briefs_of
from jobs.models import Due
from quality.briefed import examine_briefed
from quality.judging import Evidence, signature
from quality.models import Answer, Author, Verdict
from quality.reliability import reliability
from quality.verdicts.model_work import examine_gently
from quality.verdicts.settling import SIMPLIFY, pool_rules, settle, settle_in_batches


def examine_items(
    item_ids: Collection[int], new: Q | None = None, claimed: Sequence[Due] = ()
) -> int:
    """Examine the items' unjudged answers and those with outdated evidence, then settle the items.

    `new` narrows the unjudged ones. No lock is held while the model runs. Return the
    number of answers that were examined.
    """
    outdated = Q(verdict__signature__isnull=False) & ~Q(verdict__signature=signature())
    rows = Answer.objects.filter(outdated | (new or Q()) & Q(verdict=None), item__in=item_ids)
    # Peers come together, so that what is worked out about their original is still cached.
    answers = rows.order_by("item", "pk").values_list(
        "pk",
        "author_id",
        "item__pool__kind",
        "item__text",
        "text",
        "item__line__document",
        named=True,
    )
    written = [answer for answer in answers if answer.item__pool__kind == SIMPLIFY]
    briefs = briefs_of({answer.item__line__document for answer in written})
    found = examine_briefed(
        [(answer.item__text, answer.text) for answer in written],
        [briefs.get(answer.item__line__document, NO_BRIEF) for answer in written],
        lambda pairs: examine_gently(pairs, claimed),
    )
    evidence: dict[int, Evidence | None] = dict.fromkeys(answer.pk for answer in answers)
    evidence.update(zip((answer.pk for answer in written), found, strict=True))
    unchanged_by = {answer.author_id for answer in written if answer.text == answer.item__text}
    with transaction.atomic():
        known = _always_unchanged(unchanged_by)
        settle(item_ids, evidence)
        if (
            briefs_of(briefs.keys()) != briefs
        ):  # It was edited meanwhile, so they are examined again.
            Verdict.objects.filter(answer__in=[a.pk for a in written]).update(signature="")
        found_out = _always_unchanged(unchanged_by) - known
    # Their earlier answers were judged before the habit showed.
    earlier = Answer.objects.filter(author__in=found_out, text=F("item__text"))
    settle_in_batches(earlier.values_list("item_id", flat=True))
    return len(evidence)


def _always_unchanged(author_ids: Collection[int]) -> set[int]:
    authors = Author.objects.filter(pk__in=author_ids, is_unknown=False).prefetch_related("pool")
    limits = {pool: pool_rules(pool).max_unchanged_share for pool in {a.pool for a in authors}}
    return {
        author.pk
        for author in authors
        if reliability(min(author.unchanged, author.judged), author.judged).low
        > limits[author.pool]
    }
