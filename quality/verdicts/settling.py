"""Giving answers their verdicts, and keeping all that follows from a verdict in step."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import orjson
from django.db import transaction

from db.bulk import insert_rows, update_rows
from quality.census import count_again
from quality.checking.ballots import Ballots
from quality.checking.steps import Candidate, Step, next_step, without_votes
from quality.judging import Attempt, Evidence, Judgement, Rules, decide, signature
from quality.models import Answer, Author, Item, Pool, Verdict
from quality.other_kinds import judge_other_kind
from quality.pools.items import shortfall
from quality.ranking import rank
from quality.review.decisions import ACCEPTED, Decided, standing_decisions
from quality.verdicts.crowd_versions import Accepted, place_rewrites

SETTLE_BATCH = 500
SIMPLIFY = Pool.Kind.SIMPLIFY.value


class Checked(NamedTuple):
    """The columns of a verdict that the checks fill."""

    checked: str
    findings: list[list[Any]]
    meaning: float | None
    level: float | None
    rank: float
    fit_number: int


class Outcome(NamedTuple):
    """The columns of a verdict that people have a say in."""

    state: str
    checked_by: str
    is_best: bool
    is_credited: bool


VERDICT_COLUMNS = [*Outcome._fields, *Checked._fields]


class StoredAnswer(NamedTuple):
    """An answer with its verdict so far. The verdict's fields hold None until it has one."""

    pk: int
    author_id: int
    mends_id: int | None
    attempt: Attempt
    evidence: dict[str, Any] | None
    is_outdated: bool  # Its evidence has another signature.
    outcome: Outcome
    checks: Checked


def pool_rules(pool: Pool) -> Rules:
    return Rules.from_json(pool.rules)


@transaction.atomic
def settle(item_ids: Collection[int], fresh: Mapping[int, Evidence | None] | None = None) -> None:
    """Decide again on every judged answer to these items, and on those with `fresh` evidence.

    Call it after anything that can change a verdict. It runs no model and overrules no person.
    """
    fresh = fresh or {}
    # The lock makes judges take turns on an item, yet lets new answers to it come in.
    locked = Item.objects.select_for_update(no_key=True).filter(pk__in=item_ids).order_by("pk")
    items = list(locked)
    pools = Pool.objects.select_related("fit").in_bulk({item.pool_id for item in items})
    rules = {pk: pool_rules(pool) for pk, pool in pools.items()}
    stored, decisions = stored_answers(item_ids), standing_decisions(item_ids)
    changes = _Changes(fresh, Ballots([item.pk for item in items if pools[item.pool_id].checking]))
    for item in items:
        item.pool = pools[item.pool_id]
        answers = [a for a in stored[item.pk] if a.outcome.state or a.pk in fresh]
        checks = check_item(item, answers, rules[item.pool_id], fresh)
        is_mending = any(a.mends_id and a.pk not in checks for a in stored[item.pk])
        changes.note(item, answers, checks, decisions, is_mending)
    changes.save()
    count_again(list(pools))


def settle_in_batches(item_ids: Iterable[int]) -> None:
    ids = sorted(set(item_ids))
    for start in range(0, len(ids), SETTLE_BATCH):
        settle(ids[start : start + SETTLE_BATCH])


def check_item(
    item: Item, answers: Sequence[StoredAnswer], rules: Rules, fresh: Mapping[int, Evidence | None]
) -> dict[int, Checked]:
    """Return what the checks say of each answer under these rules, by id. Nothing is written.

    An item's answers are ranked against each other, so they pass to a new signature all at once.
    Until then each keeps what the checks last said.
    """
    if item.pool.kind != SIMPLIFY:
        return {a.pk: _checked(judge_other_kind(item, a.attempt, rules), 0) for a in answers}
    if any(a.is_outdated and a.pk not in fresh for a in answers):
        if any(a.pk in fresh for a in answers):
            raise RuntimeError(f"Item {item.pk} gained an answer while it was being examined.")
        return {a.pk: a.checks for a in answers}

    rules = replace(rules, target_level=item.pool.target_level or 0)
    fit = item.pool.fit_in_use
    weights, number = (fit.weights, fit.number) if fit else (None, 0)

    def check(peers: Sequence[StoredAnswer]) -> dict[int, Checked]:
        evidence = [fresh.get(a.pk) or Evidence.from_json(a.evidence or {}) for a in peers]
        judgements = decide(item.text, [a.attempt for a in peers], evidence, rules, fit=weights)
        return {a.pk: _checked(j, number) for a, j in zip(peers, judgements, strict=True)}

    asked = [a for a in answers if not a.mends_id]
    checks = check(asked)
    for fix in (a for a in answers if a.mends_id):
        # It is ranked in its original's stead. As a peer, it would vouch for that original.
        checks[fix.pk] = check([*(a for a in asked if a.pk != fix.mends_id), fix])[fix.pk]
    return checks


def _checked(judgement: Judgement, fit_number: int) -> Checked:
    findings = [[check, message, list(words)] for check, message, words in judgement.findings]
    scores = judgement.meaning, judgement.level, judgement.rank
    return Checked(judgement.verdict, findings, *scores, fit_number)


def stored_answers(item_ids: Collection[int]) -> defaultdict[int, list[StoredAnswer]]:
    answers = Answer.objects.filter(item_id__in=item_ids).order_by("pk")
    rows = answers.values_list(
        *(f"verdict__{column}" for column in VERDICT_COLUMNS),
        *("pk", "item_id", "author_id", "mends_id", "verdict__evidence", "verdict__signature"),
        *("text", "already_simple", "confidence", "seconds", "typed"),
        *("author__is_unknown", "author__user", "author__judged", "author__unchanged"),
        named=True,
    )
    split, end = len(Outcome._fields), len(VERDICT_COLUMNS)
    grouped, current = defaultdict(list), signature()
    for row in rows:
        is_worker = not (row.author__is_unknown or row.author__user)
        attempt = Attempt(
            row.text,
            row.already_simple,
            author=str(row.author_id) if is_worker else "",
            confidence=row.confidence,
            seconds=row.seconds,
            typed=row.typed,
            author_answers=row.author__judged if is_worker else 0,
            author_unchanged=row.author__unchanged if is_worker else 0,
        )
        grouped[row.item_id].append(
            StoredAnswer(
                *(row.pk, row.author_id, row.mends_id, attempt),
                *(row.verdict__evidence, row.verdict__signature not in (None, current)),
                *(Outcome._make(row[:split]), Checked._make(row[split:end])),
            )
        )
    return grouped


def _json(value: Any) -> str:
    return orjson.dumps(value, default=list).decode()


class _Changes:
    """Collects what settling changes, to write it in a few statements."""

    def __init__(self, fresh: Mapping[int, Evidence | None], ballots: Ballots) -> None:
        self.fresh, self.ballots, self.signature = fresh, ballots, signature()
        self.new_verdicts: list[tuple] = []
        self.changed_verdicts: list[tuple] = []
        self.changed_evidence: list[tuple] = []
        self.items: list[tuple] = []
        self.authors: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self.accepted: dict[Item, list[Accepted]] = {}

    def note(
        self,
        item: Item,
        answers: Sequence[StoredAnswer],
        checks: Mapping[int, Checked],
        decisions: Mapping[int, Decided],
        is_mending: bool,
    ) -> None:
        decided = {a.pk: decisions.get(a.pk, Decided()) for a in answers}
        step = self._step(item, answers, checks, decided)
        states = {pk: standing.state for pk, standing in step.standings.items()}
        accepted = step.best_first
        for answer in answers:
            pk, standing = answer.pk, step.standings[answer.pk]
            is_best = item.pool.kind == SIMPLIFY and accepted[:1] == [pk]
            is_credited = (decided[pk].merit or step.merits[pk]) == ACCEPTED
            self._note_answer(item, answer, Outcome(*standing, is_best, is_credited), checks[pk])

        earlier = [a for a in answers if a.outcome.state]
        lost = item.accepted - sum(states[a.pk] == ACCEPTED for a in earlier)
        # Only people's doings and new answers may make a line short. A better check costs nothing.
        is_judged_anew = any(
            checks[a.pk].fit_number != a.checks.fit_number or (a.is_outdated and a.pk in self.fresh)
            for a in earlier
        )
        excused = max(item.excused + (lost if is_judged_anew else min(lost, 0)), 0)
        judged = item.judged + sum(not (a.outcome.state or a.mends_id) for a in answers)
        # A mended answer that waits to be judged must not be bought a second time meanwhile.
        stage = step.stage or (Item.Stage.ASKING.value if is_mending and item.pool.checking else "")
        short = shortfall(item.pool, item.quota, judged, len(accepted) + excused, stage)
        is_confirmed = any(standing.is_confirmed for standing in step.standings.values())
        self.items.append((judged, len(accepted), excused, short, stage, is_confirmed, item.pk))
        if item.line_id and item.pool.kind == SIMPLIFY:
            texts = {a.pk: a.attempt.text for a in answers}
            self.accepted[item] = [
                Accepted(pk, texts[pk], checks[pk].level, step.standings[pk].checked_by)
                for pk in accepted
            ]

    def _step(
        self,
        item: Item,
        answers: Sequence[StoredAnswer],
        checks: Mapping[int, Checked],
        decided: Mapping[int, Decided],
    ) -> Step:
        candidates = [
            Candidate(
                *(a.pk, a.attempt.text, checks[a.pk].checked, checks[a.pk].findings),
                *(self._rank(item, a, checks[a.pk]), a.mends_id is not None, decided[a.pk]),
            )
            for a in answers
        ]
        if not item.pool.checking:
            return without_votes(candidates)
        is_finished = item.stage == Item.Stage.FINISHED and all(a.outcome.state for a in answers)
        step = next_step(candidates, self.ballots.of(item), is_finished)
        asked = checks.get(step.ask.answer_id or 0) if step.ask else None
        self.ballots.keep_open(item, step.ask, asked.meaning if asked else None)
        return step

    def _rank(self, item: Item, answer: StoredAnswer, checks: Checked) -> float:
        """Where people will settle the meaning, an answer in doubt ranks as if it just passed."""
        if not item.pool.checking or checks.checked != Verdict.State.HELD:
            return checks.rank
        fresh, pass_mark = self.fresh.get(answer.pk), pool_rules(item.pool).min_meaning
        if (answer.is_outdated and not fresh) or (checks.meaning or 0) >= pass_mark:
            return checks.rank
        evidence, target = (
            fresh or Evidence.from_json(answer.evidence or {}),
            item.pool.target_level,
        )
        return rank(evidence, pass_mark, pass_mark, target or 0, answer.attempt.confidence)

    def _note_answer(self, item: Item, old: StoredAnswer, outcome: Outcome, new: Checked) -> None:
        evidence = self.fresh.get(old.pk)
        signed = (_json(evidence.to_json()), self.signature) if evidence else (None, None)
        if evidence and old.outcome.state:
            self.changed_evidence.append((*signed, old.pk))
        if (outcome, new) == (old.outcome, old.checks):
            return
        ids = "".join(f" {check} " for check in sorted({found[0] for found in new.findings}))
        row = (*outcome, new.checked, _json(new.findings), *new[2:], ids, old.pk)
        if old.outcome.state:
            self.changed_verdicts.append(row)
        else:
            self.new_verdicts.append((*row, item.pool_id, *signed))
            self.authors[old.author_id].update(judged=1, unchanged=old.attempt.text == item.text)
        if gained := outcome.is_credited - bool(old.outcome.is_credited):
            self.authors[old.author_id]["accepted"] += gained

    def save(self) -> None:
        columns, signed = [*VERDICT_COLUMNS, "checks"], ["evidence", "signature"]
        insert_rows(Verdict, [*columns, "answer_id", "pool_id", *signed], self.new_verdicts)
        update_rows(Verdict, columns, self.changed_verdicts)
        update_rows(Verdict, signed, self.changed_evidence)
        counts = ["judged", "accepted", "excused", "shortfall"]
        update_rows(Item, [*counts, "stage", "is_confirmed"], self.items)
        self.ballots.save()
        place_rewrites(self.accepted)
        # Judges share authors, so these locks come last and in one order.
        totals = ["judged", "accepted", "unchanged"]
        rows = [(*(int(n[t]) for t in totals), pk) for pk, n in sorted(self.authors.items())]
        update_rows(Author, totals, rows, add=True)
