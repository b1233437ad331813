"""Having people rate some entries, and reading their scores back."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

import numpy as np
from django.db import transaction

from accounts.models import User
from corpus_text.errors import InputError
from evaluation import bootstrap
from evaluation.models import Board, Entry, Output
from hits.campaigns.ratings import RatedPair, start_rating_campaign
from hits.kinds.rate import ASPECTS, mean_ratings
from hits.models import Campaign

DEFAULT_LINES = 50
MAX_LINES = 500


@transaction.atomic
def rate_entries(board: Board, entries: Collection[Entry], owner: User, lines: int) -> Campaign:
    """Return a draft campaign over a sample of the lines, the same for every entry."""
    if board.is_held_back and any(entry.kind == Entry.Kind.REFERENCES for entry in entries):
        raise InputError("These references are held back, so workers cannot rate them.")
    by_line = defaultdict(list)
    outputs = Output.objects.filter(entry__in=entries).exclude(text="")
    names = defaultdict(list)
    rows = outputs.values_list("line__line", "line__original", "text", "entry__name")
    for line_id, original, text, name in rows:
        by_line[line_id].append(pair := RatedPair(line_id, original, text))
        names[pair].append(name)
    complete = [pairs for pairs in by_line.values() if len(pairs) == len(entries)]
    if not complete:
        raise InputError("There is no line that all of these entries have an output for.")
    # Hashes give an order that is random, yet the same in each campaign on this board.
    sample = sorted(complete, key=lambda pairs: _digest(pairs[0].original))[:lines]
    pairs = sorted({pair for line in sample for pair in line}, key=lambda pair: _digest(repr(pair)))
    pairs = [pair._replace(entries=sorted(names[pair])) for pair in pairs]
    campaign = start_rating_campaign(owner, f"Ratings for release {board.release}", pairs)
    for entry in entries:
        entry.rating_campaigns.add(campaign)
    return campaign


def human_scores(entries: Iterable[Entry]) -> dict[int, dict[str, Any]]:
    """Return, by id, each rated entry's mean for each aspect, its `lines` and its `intervals`."""
    ratings_of = cache(mean_ratings)  # Entries share their campaigns.
    scores = {}
    for entry in entries:
        rated: dict[tuple[str, str], dict[str, float]] = {}
        for campaign in entry.rating_campaigns.all():
            rated |= ratings_of(campaign)
        outputs = entry.outputs.filter(line__original__in={original for original, _ in rated})
        pairs = outputs.order_by("line").values_list("line__original", "text")
        if own := [rated[pair] for pair in pairs if pair in rated]:
            scores[entry.pk] = _summarise(own)
    return scores


def _summarise(lines: list[dict[str, float]]) -> dict[str, Any]:
    ratings = np.array([[line[aspect] for aspect in ASPECTS] for line in lines])
    means = dict(zip(ASPECTS, ratings.mean(axis=0).tolist(), strict=True))
    intervals = {}
    if len(lines) > 1:
        resampled = bootstrap.resampled_sums(ratings) / len(lines)
        intervals = dict(zip(ASPECTS, map(bootstrap.interval, resampled.T.tolist()), strict=True))
    return means | {"lines": len(lines), "intervals": intervals}


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
