"""Fit the aligner's judge of pairs, and write its weights into the package."""

import codecs
import json
import math
import random
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from benchmarks.alignment_cases import (
    SIMPA_FITTING_LINES,
    Case,
    Rates,
    Rewritten,
    build_case,
    load,
    load_onestop,
)
from benchmarks.data import argument_parser
from documents.alignment.order import follow_order
from documents.alignment.overlap import Overlap
from documents.alignment.pairing import Pairing
from documents.alignment.revision import WEIGHTS, Judge, revise

CASES_PER_SET = 250
SIZES = (2, 3, 5, 8, 15, 25, 40, 40, 60, 150)
HIDDEN_UNITS = 48
MAX_EPOCHS = 30
NETWORKS = 3


def fitting_cases(data: Path) -> Iterator[Case]:
    """Documents of many lengths, from light edits in order to free rewrites that drop much."""
    chance = random.Random(1)
    simpa = load(data / "simpa/ss.original", data / "simpa/ss.simplified")[:SIMPA_FITTING_LINES]
    onestop = load_onestop(data / "onestopenglish/Sentence-Aligned/ADV-ELE.txt")
    asset = [
        load(data / "asset/asset.valid.orig", data / f"asset/asset.valid.simp.{writer}")
        for writer in range(4)
    ]
    for _ in range(CASES_PER_SET):
        start = chance.randrange(len(onestop) - 2 * max(SIZES))
        for rows in (chance.sample(simpa, 200), chance.sample(chance.choice(asset), 200)):
            yield _varied_case(rows, chance)
        yield _varied_case(onestop[start : start + 500], chance)
        rows, size = chance.sample(simpa, 200), chance.choice(SIZES)
        rates = Rates(*(chance.uniform(0.03, 0.15) for _ in Rates._fields))
        yield build_case(rows[:size], rows[size:], rates, chance)


def _varied_case(rows: list[Rewritten], chance: random.Random) -> Case:
    size = chance.choice(SIZES)
    vocabulary = " ".join(line for line, _ in rows[-200:]).split()

    def reword(sentence: str, share: float) -> str:
        """Stand in for a freer writer than these sets have: swap or drop a share of the words."""
        first, *rest = (
            chance.choice(vocabulary) if chance.random() < share else word
            for word in sentence.split()
        )
        dropped = share * chance.uniform(0, 0.6)
        return " ".join([first, *(word for word in rest if chance.random() > dropped)])

    rows = rows[: size + size // 4 + 1]
    if chance.random() < 0.4:
        rows = _like_a_form(rows, reword, chance)
    rates = Rates(
        deleted=chance.choice((0, 0.05, 0.1, 0.2, 0.4)),
        merged=chance.choice((0, 0.05, 0.1)),
        inserted=chance.choice((0, 0.05, 0.1, 0.2)),
        moved=chance.choice((0, 0, 0.05, 0.1, 0.4)),
    )
    style = chance.random()
    if style < 0.2:  # Free throughout, and sometimes in very short sentences.
        share, most = chance.uniform(0.2, 0.6), chance.choice((8, 15, 100))
        rows = [
            (line, [reword(part, share) for each in text for part in _cut(each, most)])
            for line, text in rows
        ]
    elif style < 0.35:  # Line by line, with a few lines in wholly other words.
        rates = Rates(*(rate / 8 for rate in rates))
        rows = [
            (line, [reword(text[0], 1)] if chance.random() < 0.12 else text) for line, text in rows
        ]
    # The spare rows come from among the others, so an insertion can share their topic.
    spare = [rows.pop(chance.randrange(len(rows))) for _ in range(len(rows) - size)]
    case = build_case(rows, spare, rates, chance)
    if chance.random() < 0.15:  # A cipher hides the English, as another language would.
        sides = ([codecs.encode(text, "rot13") for text in side] for side in case[:2])
        case = Case(*sides, case.sources)
    return case


def _like_a_form(
    rows: list[Rewritten], reword: Callable[[str, float], str], chance: random.Random
) -> list[Rewritten]:
    """Mix in headings, and lines that repeat an earlier one exactly or but for a number."""
    mixed: list[Rewritten] = []
    repeated = chance.choice((0.1, 0.3))
    for line, text in rows:
        draw = chance.random()
        if draw < repeated and mixed:
            line, text = chance.choice([mixed[-1], chance.choice(mixed)])
            number = f"{chance.randrange(100)} " if draw < repeated / 2 else ""
            line, text = number + line, [number + text[0], *text[1:]]
        elif draw > 0.85:
            line = " ".join(line.split()[-chance.randint(1, 4) :])
            text = [reword(line, 0.3)]
        mixed.append((line, text))
    return mixed


def _cut(sentence: str, most_words: int) -> list[str]:
    tokens = sentence.split()
    return [" ".join(part) for part in np.array_split(tokens, math.ceil(len(tokens) / most_words))]


def examples(pairing: Pairing, case: Case) -> np.ndarray:
    """Return a row for each possible pair: its clues, then whether it is right."""
    return np.array(
        [
            (*pairing.clues((sentence, line)), line in lines)
            for sentence, lines in enumerate(case.sources)
            for line in sorted(pairing.options(sentence))
        ]
    )


def fit(rows: np.ndarray, seed: int = 0) -> Judge:
    scaler = StandardScaler().fit(rows[:, :-1])
    clues = scaler.transform(rows[:, :-1]).astype(np.float32)
    network = MLPClassifier(
        (HIDDEN_UNITS,),
        alpha=0.003,
        batch_size=1024,
        learning_rate_init=0.005,
        max_iter=MAX_EPOCHS,
        random_state=seed,
    ).fit(clues, rows[:, -1])
    # The scaling is folded into the first layer.
    hidden = network.coefs_[0] / scaler.scale_[:, None]
    bias = network.intercepts_[0] - scaler.mean_ @ hidden
    return Judge(hidden, bias, network.coefs_[1], network.intercepts_[1])


def averaged(judges: list[Judge]) -> Judge:
    """Set the networks side by side in one, whose log odds are the mean of theirs."""
    hidden, hidden_bias, output, output_bias = zip(*judges, strict=True)
    mean_output = np.vstack(output) / len(judges)
    return Judge(np.hstack(hidden), np.hstack(hidden_bias), mean_output, np.mean(output_bias, 0))


def main(data: Path) -> None:
    cases = [case for case in fitting_cases(data) if case.simplified]
    overlaps = (Overlap(case.original, case.simplified) for case in cases)
    pairings = [Pairing(overlap, follow_order(overlap)) for overlap in overlaps]
    rows = list(map(examples, pairings, cases))
    # The judge will meet the results of its own revisions, so it learns from those too.
    first = fit(np.vstack(rows))
    for pairing in pairings:
        revise(pairing, first)
    rows += map(examples, pairings, cases)
    judge = averaged([fit(np.vstack(rows), seed) for seed in range(NETWORKS)])
    stored = {
        name: values.astype(float).round(4).tolist() for name, values in judge._asdict().items()
    }
    WEIGHTS.write_text(json.dumps(stored) + "\n", encoding="utf-8")
    print(f"Fitted on {sum(map(len, rows)):,} pairs from {len(cases):,} documents.")


if __name__ == "__main__":
    main(argument_parser(__doc__).parse_args().data)
