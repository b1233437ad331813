"""Changing a pool's rules: first a preview, then a pass that judges again."""

from collections import Counter
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction

from accounts.models import User
from quality.judging import Rules
from quality.models import Pool, Verdict
from quality.review.decisions import standing_decisions
from quality.tasks import judge_pools
from quality.verdicts.passes import batches, start_pass
from quality.verdicts.settling import check_item, stored_answers

PREVIEW_ANSWERS = 5000
PREVIEW_EXAMPLES = 5


class Move(NamedTuple):
    before: str
    after: str
    answers: int


class Preview(NamedTuple):
    """The counts are of the `tried` answers, which in a large pool are a sample of the `total`.

    Lines that wait to be judged again are not tried.
    """

    total: int
    tried: int
    decided_by_people: int
    moves: list[Move]
    examples: list[int]  # Ids of answers that would move.


def preview_rules(pool: Pool, rules: Rules) -> Preview:
    """Work out which verdicts would change. Nothing is written."""
    moves: Counter[tuple[str, str]] = Counter()
    seen, tried, decided, examples = 0, 0, 0, []
    for items in batches(pool):
        ids = [item.pk for item in items]
        answers, decisions = stored_answers(ids), standing_decisions(ids)
        decided += len(decisions)
        for item in items:
            peers = [answer for answer in answers[item.pk] if answer.outcome.state]
            seen += len(peers)
            if any(answer.is_outdated for answer in peers):
                continue
            tried += len(peers)
            checks = check_item(item, peers, rules, {})
            for answer in peers:
                move = answer.outcome.state, checks[answer.pk].checked
                if answer.pk not in decisions and move[0] != move[1]:
                    moves[move] += 1
                    examples.append(answer.pk)
        if seen >= PREVIEW_ANSWERS:
            break
    total = Verdict.objects.filter(pool=pool).count()
    listed = [Move(*states, count) for states, count in moves.most_common()]
    return Preview(total, tried, decided, listed, examples[:PREVIEW_EXAMPLES])


@transaction.atomic
def change_rules(user: User, pool: Pool, rules: Rules) -> None:
    # Stricter rules leave lines short, and a running campaign then buys more answers.
    if not pool.is_run_by(user):
        raise PermissionDenied("Only the pool's owner or an administrator can change its rules.")
    pool.rules = rules.to_json()
    pool.save(update_fields=["rules"])
    start_pass(pool)
    judge_pools.wake()
