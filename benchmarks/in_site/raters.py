"""Answers whose votes and truth come from ASSET's raters, with the model's word on each."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from corpus_text.models.store import fetch_meaning_models
from quality.checking.steps import DOUBTS
from quality.judging import Attempt, Evidence, Judgement, Rules, decide, examine

VOTERS = 5  # Of an output's 15 raters. One more may review it, and the others give the truth.
PASS_MARK, BAD_BELOW, GOOD_FROM = 70, 60, 80  # Ratings of meaning run from 0 to 100.


class Output(NamedTuple):
    original: str
    text: str
    ratings: list[float]
    evidence: Evidence
    judgement: Judgement


class Replayed(NamedTuple):
    output: Output
    is_good: bool
    votes: Iterator[bool]
    reviewer_passes: bool


def rated_outputs(data: Path, half: str) -> list[Output]:
    ratings = defaultdict(list)
    with (data / "asset-ratings/human_ratings.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["aspect"] == "meaning":
                key = int(row["original_sentence_id"]), row["original"], row["simplification"]
                ratings[key].append(float(row["rating"]))
    keys = sorted(ratings)[half == "reported" :: 2]
    outputs = []
    fetch_meaning_models()
    for key, evidence in zip(keys, examine([key[1:] for key in keys]), strict=True):
        [judged] = decide(key[1], [Attempt(key[2])], [evidence], Rules())
        # The raters' votes are on meaning, so an output is not held for being no simpler.
        doubts = tuple(finding for finding in judged.findings if finding.check in DOUBTS)
        judged = judged._replace(findings=doubts, verdict="held" if doubts else "accepted")
        outputs.append(Output(*key[1:], ratings[key], evidence, judged))
    return outputs


class Raters:
    """Each answer is one of the outputs, with its raters split afresh into voters and the truth."""

    def __init__(self, outputs: list[Output], seed: int, bad_share: float | None = None) -> None:
        self.outputs, self.random, self.bad_share = outputs, Random(seed), bad_share
        self.answers: dict[str, Replayed] = {}
        self.numbers = count()

    def draw(self, is_good: bool | None = None) -> Replayed:
        while True:
            output = self.random.choice(self.outputs)
            ratings = self.random.sample(output.ratings, len(output.ratings))
            truth = fmean(ratings[VOTERS + 1 :])
            if not BAD_BELOW <= truth < GOOD_FROM and is_good in (None, truth >= GOOD_FROM):
                votes = cycle(rating >= PASS_MARK for rating in ratings[:VOTERS])
                return Replayed(output, truth >= GOOD_FROM, votes, ratings[VOTERS] >= PASS_MARK)

    def new_answer(self) -> Replayed:
        return self.draw(None if self.bad_share is None else self.random.random() >= self.bad_share)

    def write(self) -> str:
        """Numbered, so that no two answers share their votes."""
        answer = self.new_answer()
        text = f"{next(self.numbers)}: {answer.output.text}"
        self.answers[text] = answer
        return text

    # These two stand for the model, which has already seen each output beside its own original.
    def examine(self, pairs: Sequence[tuple[str, str]], *_: Any) -> list[Evidence]:
        return [self.answers[text].output.evidence for _, text in pairs]

    def decide(
        self, _: str, attempts: Sequence[Attempt], *rest: Any, **more: Any
    ) -> list[Judgement]:
        return [self.answers[attempt.text].output.judgement for attempt in attempts]
