"""How well answers are judged and ranked, on originals that nothing was fitted on.

With CORPUS_MODELS=off it measures the rules alone.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from sklearn.metrics import roc_auc_score

from benchmarks.data import ANSWERS_PER_LINE, argument_parser, lines_of
from quality.checks.facts import compare_facts
from quality.checks.garbage import check_garbage
from quality.checks.meaning.ratings import (
    Rating,
    is_held_out,
    rated_rewrites,
    read_cases,
    read_preferences,
    read_ratings,
)
from quality.judging import Attempt, Judgement, Rules, judge, signature
from readability.scoring import line_levels

FRESH = [Path(__file__).with_name("cases") / name for name in ("fresh.csv", "fresh2.csv")]
KEYBOARD = ("1234567890", "qwertyuiop", "asdfghjkl;", "zxcvbnm,.")

_judged: dict[tuple[str, str], Judgement] = {}


def report(name: str, figure: str) -> None:
    print(f"{name:<52}{figure}")


def judge_alone(pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    new = [pair for pair in dict.fromkeys(pairs) if pair not in _judged]
    groups = judge([(original, [Attempt(answer)]) for original, answer in new], Rules())
    _judged.update((pair, judgement) for pair, [judgement] in zip(new, groups, strict=True))
    return [_judged[pair] for pair in pairs]


def by_source(rows: Sequence) -> dict[str, list]:
    grouped = defaultdict(list)
    for row in rows:
        if is_held_out(row[1]):
            grouped[row[0]].append(row)
    return grouped


def score(name: str, ratings: Sequence[Rating]) -> None:
    """In brackets are the holds for any finding, also `not_simpler` or `too_near`."""
    judged = judge_alone([(rating.original, rating.rewrite) for rating in ratings])
    auc = roc_auc_score([not r.harmful for r in ratings], [j.meaning for j in judged])
    shares = []
    for is_harmful, label in ((True, "harmful"), (False, "faithful")):
        own = [j for r, j in zip(ratings, judged, strict=True) if r.harmful == is_harmful]
        failed = fmean(judgement.meaning < Rules().min_meaning for judgement in own)
        held = fmean(judgement.verdict != "accepted" for judgement in own)
        shares.append(f"{failed:.1%} ({held:.1%}) of {len(own)} {label}")
    report(name, f"AUC {auc:.3f}; held {' and '.join(shares)}")


def people(folder: Path) -> None:
    sets = by_source(read_ratings(folder))
    for source, ratings in sets.items():
        score(source, ratings)
    ratings = sets["SimPA"] + sets["Wikipedia"]
    judged = judge_alone([(rating.original, rating.rewrite) for rating in ratings])
    for low, high in ((0, 0.1), (0.1, 0.3), (0.3, 0.6), (0.6, 1.01)):
        rows = [(1 - j.meaning, r.harmful) for r, j in zip(ratings, judged, strict=True)]
        said, found = zip(*(row for row in rows if low <= row[0] < high), strict=True)
        report(
            f"Mean probability of harm {fmean(said):.2f} ({len(said)})", f"{fmean(found):.2f} are"
        )


def cases(folder: Path) -> None:
    for path in FRESH:
        score(f"Model-written cases, {path.name}", read_cases(path))


def passages(folder: Path) -> None:
    """Cases are joined, and one sentence of each harmful passage is harmful."""
    cases = [case for path in FRESH for case in read_cases(path)]
    pairs = list(zip(cases[::2], cases[1::2], strict=True))
    for size in (4, 8):
        joined = []
        for start in range(0, len(pairs) - size + 1, 2):
            own = pairs[start : start + size]
            original = " ".join(faithful.original for faithful, _ in own)
            for spoilt in (None, start // 2 % size):
                rewrite = " ".join(pair[n == spoilt].rewrite for n, pair in enumerate(own))
                joined.append(Rating("passages", original, rewrite, spoilt is not None))
        score(f"Passages of {size} such cases", joined)


def rules(folder: Path) -> None:
    """No number of a rule is fitted, so this takes every rated original."""
    ratings = [r for r in read_ratings(folder) if r.source in ("SimPA", "Wikipedia")]
    fired: defaultdict[str, Counter[bool]] = defaultdict(Counter)
    for rating in ratings:
        facts = compare_facts(rating.original, rating.rewrite)
        for strength, findings in facts._asdict().items():
            for finding in findings:
                fired[f"{strength}: {finding.check}"][rating.harmful] += 1
        fired["sure: any"][rating.harmful] += bool(facts.sure)
        fired["every rewrite"][rating.harmful] += 1
    for rule, count in sorted(fired.items()):
        report(rule, f"{count[True]} harmful of {count.total()}")


def ranking(folder: Path) -> None:
    for source, choices in by_source(read_preferences(folder)).items():
        better = judge_alone([(choice.original, choice.better) for choice in choices])
        worse = judge_alone([(choice.original, choice.worse) for choice in choices])
        wins = [
            0.5 if one.rank == other.rank else one.rank > other.rank
            for one, other in zip(better, worse, strict=True)
        ]
        report(f"{source}: the rank agrees with people", f"{fmean(wins):.1%} of {len(wins)} pairs")


def best(folder: Path) -> None:
    """Each line counts once, for its best answer and for the mean of its accepted ones."""
    files = [lines_of(folder / f"asset/asset.test.simp.{n}") for n in range(ANSWERS_PER_LINE)]
    rows = [
        ("ASSET test", original, answer, None)
        for original, *answers in zip(
            lines_of(folder / "asset/asset.test.orig"), *files, strict=True
        )
        for answer in answers
    ]
    for source, answers in by_source([*rows, *rated_rewrites(folder, "meaning")]).items():
        lines = defaultdict(list)
        for _, original, answer, votes in answers:
            lines[original].append((answer, votes))
        groups = [(line, [Attempt(text) for text, _ in given]) for line, given in lines.items()]
        tops, means = [], []
        for (line, given), judged in zip(lines.items(), judge(groups, Rules()), strict=True):
            [level] = line_levels([line])
            accepted = [
                (j.rank, level - j.level, votes <= 2 if votes else 1 - j.meaning)
                for (_, votes), j in zip(given, judged, strict=True)
                if j.verdict == "accepted"
            ]
            if accepted:
                tops.append(max(accepted))
                means.append([*map(fmean, zip(*accepted, strict=True))])
        (_, gain, harm), (_, mean_gain, mean_harm) = (
            map(fmean, zip(*side, strict=True)) for side in (tops, means)
        )
        kind = "rated harmful" if answers[0][3] else "probability of harm"
        report(
            f"{source} ({len(tops)} lines): best against the mean",
            f"{gain:.2f} against {mean_gain:.2f} grades ({gain / mean_gain:.2f} times); "
            f"{kind} {harm:.1%} against {mean_harm:.1%}",
        )


def mashing(folder: Path) -> None:
    chance = random.Random(0)

    def along_a_row() -> str:
        start = chance.randrange(6)
        return chance.choice(KEYBOARD)[start : start + chance.randint(2, 7)]

    styles: list[Callable[[], str]] = [
        lambda: "".join(chance.choices(KEYBOARD[2], k=chance.randint(1, 8))),
        lambda: "".join(chance.choices("".join(KEYBOARD), k=chance.randint(2, 9))),
        lambda: chance.choice(KEYBOARD[1]) * chance.randint(2, 8),
        along_a_row,
    ]
    refused = [
        check_garbage(original, " ".join(style() for _ in range(chance.randint(1, 10))))
        for original in lines_of(folder / "asset/asset.valid.orig")
        for style in styles
    ]
    share = sum(map(bool, refused)) / len(refused)
    report(f"Keyboard mashing ({len(refused)}): refused", f"{share:.2%}")


PARTS = {part.__name__: part for part in (people, cases, passages, rules, ranking, best, mashing)}

if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--part", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    print(signature())
    for name in options.part:
        PARTS[name](options.data)
