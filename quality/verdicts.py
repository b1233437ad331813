"""Giving answers their verdicts, and keeping all that follows from a verdict in step."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import orjson
from django.db import transaction
from django.db.models import F

from db.bulk import insert_rows, update_rows
from quality.crowd_versions import Accepted, place_rewrites
from quality.judging import Attempt, Evidence, Judgement, Rules, decide, examine
from quality.models import Answer, Author, Item, Pool, Review, Verdict
from quality.other_kinds import judge_other_kind
from quality.reliability import reliability

SETTLE_BATCH = 100
ACCEPTED = Verdict.State.ACCEPTED.value
SIMPLIFY = Pool.Kind.SIMPLIFY.value
VERDICT_COLUMNS = ["state", "checked", "findings", "checks", "meaning", "level", "rank"]


class StoredAnswer(NamedTuple):
    """An answer with its verdict so far. The verdict's fields are None until it has one."""

    pk: int
    author_id: int
    attempt: Attempt
    evidence: dict[str, Any] | None
    state: str | None
    checked: str | None
    findings: list[list[Any]] | None
    rank: float | None


def pool_rules(pool: Pool) -> Rules:
    return Rules.from_json(pool.rules)


class _Unjudged(NamedTuple):
    pk: int
    item_id: int
    author_id: int
    kind: str
    original: str
    text: str


def judge(answer_ids: Collection[int]) -> None:
    """Examine answers, which is slow and holds no lock, then settle their items."""
    # Peers come together, so that what is worked out about their original is still cached.
    rows = Answer.objects.filter(pk__in=answer_ids).order_by("item", "pk")
    columns = ["pk", "item_id", "author_id", "item__pool__kind", "item__text", "text"]
    answers = [_Unjudged(*row) for row in rows.values_list(*columns)]
    written = [answer for answer in answers if answer.kind == SIMPLIFY]
    found = examine([(answer.original, answer.text) for answer in written])
    evidence: dict[int, Evidence | None] = dict.fromkeys(answer.pk for answer in answers)
    evidence.update(zip((answer.pk for answer in written), found, strict=True))
    unchanged_by = {answer.author_id for answer in written if answer.text == answer.original}
    with transaction.atomic():
        known = _always_unchanged(unchanged_by)
        settle({answer.item_id for answer in answers}, evidence)
        found_out = _always_unchanged(unchanged_by) - known
    # Their earlier answers were judged before the habit showed.
    earlier = Answer.objects.filter(author__in=found_out, text=F("item__text"))
    item_ids = sorted(set(earlier.values_list("item_id", flat=True)))
    for start in range(0, len(item_ids), SETTLE_BATCH):
        settle(item_ids[start : start + SETTLE_BATCH])


def _always_unchanged(author_ids: Collection[int]) -> set[int]:
    authors = Author.objects.filter(pk__in=author_ids, is_unknown=False).prefetch_related("pool")
    limits = {pool: pool_rules(pool).max_unchanged_share for pool in {a.pool for a in authors}}
    return {
        author.pk
        for author in authors
        if reliability(min(author.unchanged, author.judged), author.judged).low
        > limits[author.pool]
    }


@transaction.atomic
def settle(item_ids: Collection[int], fresh: Mapping[int, Evidence | None] | None = None) -> None:
    """Decide again on every judged answer to these items, and on those with `fresh` evidence.

    Call it after anything that can change a verdict. It never overrules a person.
    """
    fresh = fresh or {}
    # The lock makes judges take turns on an item, yet lets new answers to it come in.
    locked = Item.objects.select_for_update(no_key=True).filter(pk__in=item_ids).order_by("pk")
    items = list(locked)
    pools = Pool.objects.in_bulk({item.pool_id for item in items})
    rules = {pk: pool_rules(pool) for pk, pool in pools.items()}
    answers, decisions = stored_answers(item_ids), standing_decisions(item_ids)
    changes = _Changes()
    for item in items:
        item.pool = pools[item.pool_id]
        peers = [a for a in answers[item.pk] if a.state or a.pk in fresh]
        judgements = judge_item(item, peers, rules[item.pool_id], fresh)
        states = [decisions.get(a.pk, j.verdict) for a, j in zip(peers, judgements, strict=True)]
        for answer, judgement, state in zip(peers, judgements, states, strict=True):
            changes.note_answer(item, answer, judgement, state, fresh.get(answer.pk))
        accepted = [
            Accepted(answer.pk, answer.attempt.text, judgement.level, judgement.rank)
            for answer, judgement, state in zip(peers, judgements, states, strict=True)
            if state == ACCEPTED
        ]
        changes.note_item(item, item.judged + sum(not a.state for a in peers), accepted)
    changes.save()


def judge_item(
    item: Item, peers: Sequence[StoredAnswer], rules: Rules, fresh: Mapping[int, Evidence | None]
) -> list[Judgement]:
    """Return what the checks say of each answer under these rules. Nothing is written."""
    attempts = [answer.attempt for answer in peers]
    if item.pool.kind != SIMPLIFY:
        return [judge_other_kind(item, attempt, rules) for attempt in attempts]
    evidence = [fresh.get(a.pk) or Evidence.from_json(a.evidence or {}) for a in peers]
    return decide(item.text, attempts, evidence, rules)


def stored_answers(item_ids: Collection[int]) -> defaultdict[int, list[StoredAnswer]]:
    answers = Answer.objects.filter(item_id__in=item_ids).order_by("pk")
    rows = answers.values_list(
        *("pk", "item_id", "author_id", "text", "already_simple", "confidence", "seconds", "typed"),
        *("author__is_unknown", "author__judged", "author__unchanged"),
        *("verdict__evidence", "verdict__state", "verdict__checked"),
        *("verdict__findings", "verdict__rank"),
        named=True,
    )
    grouped = defaultdict(list)
    for row in rows:
        is_known = not row.author__is_unknown
        attempt = Attempt(
            row.text,
            row.already_simple,
            author=str(row.author_id) if is_known else "",
            confidence=row.confidence,
            seconds=row.seconds,
            typed=row.typed,
            author_answers=row.author__judged if is_known else 0,
            author_unchanged=row.author__unchanged if is_known else 0,
        )
        grouped[row.item_id].append(
            StoredAnswer(
                row.pk,
                row.author_id,
                attempt,
                row.verdict__evidence,
                row.verdict__state,
                row.verdict__checked,
                row.verdict__findings,
                row.verdict__rank,
            )
        )
    return grouped


def standing_decisions(item_ids: Iterable[int]) -> dict[int, str]:
    """Return people's decisions on the answers to these items, by answer id."""
    reviews = Review.objects.filter(answer__item_id__in=item_ids).order_by("pk")
    latest = dict(reviews.values_list("answer_id", "decision"))
    return {pk: made for pk, made in latest.items() if made != Review.Decision.UNDONE}


def shortfall(pool: Pool, quota: int, judged: int, accepted: int) -> int:
    """Return how many more answers an item needs: none while some are still to be judged."""
    if judged < quota:
        return 0
    return max(min(pool.wanted - accepted, pool.cap - quota), 0)


def _json(value: Any) -> str:
    return orjson.dumps(value, default=list).decode()


class _Changes:
    """Collects what settling changes, to write it in a few statements."""

    def __init__(self) -> None:
        self.new_verdicts: list[tuple] = []
        self.changed_verdicts: list[tuple] = []
        self.items: list[tuple] = []
        self.authors: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self.accepted: dict[Item, list[Accepted]] = {}

    def note_answer(
        self, item: Item, old: StoredAnswer, new: Judgement, state: str, evidence: Evidence | None
    ) -> None:
        findings = [[check, message, list(words)] for check, message, words in new.findings]
        was = (old.state, old.checked, old.findings, old.rank)
        if (state, new.verdict, findings, new.rank) == was:
            return
        checks = "".join(f" {check} " for check in sorted({found.check for found in new.findings}))
        row = (state, new.verdict, _json(findings), checks, new.meaning, new.level, new.rank)
        if old.state:
            self.changed_verdicts.append((*row, old.pk))
        else:
            stored = _json(evidence.to_json()) if evidence else None
            self.new_verdicts.append((*row, old.pk, item.pool_id, stored))
            self.authors[old.author_id].update(judged=1, unchanged=old.attempt.text == item.text)
        if gained := (state == ACCEPTED) - (old.state == ACCEPTED):
            self.authors[old.author_id]["accepted"] += gained

    def note_item(self, item: Item, judged: int, accepted: list[Accepted]) -> None:
        short = shortfall(item.pool, item.quota, judged, len(accepted))
        self.items.append((judged, len(accepted), short, item.pk))
        if item.line_id and item.pool.kind == SIMPLIFY:
            self.accepted[item] = accepted

    def save(self) -> None:
        columns = [*VERDICT_COLUMNS, "answer_id", "pool_id", "evidence"]
        insert_rows(Verdict, columns, self.new_verdicts)
        update_rows(Verdict, VERDICT_COLUMNS, self.changed_verdicts)
        update_rows(Item, ["judged", "accepted", "shortfall"], self.items)
        place_rewrites(self.accepted)
        # Judges share authors, so these locks come last and in one order.
        totals = ["judged", "accepted", "unchanged"]
        rows = [(*(int(n[t]) for t in totals), pk) for pk, n in sorted(self.authors.items())]
        update_rows(Author, totals, rows, add=True)
