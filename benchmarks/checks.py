"""How well, and how fast, answers are judged.

It measures whatever is installed. With models, set `--lines` to keep the run short.
"""

import csv
import random
import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from Levenshtein import ratio
from quality.checks.meaning.models import WORDS, installed_method

from benchmarks.data import Asset, argument_parser, lines_of
from quality.checks.facts import check_facts
from quality.checks.garbage import check_garbage
from quality.checks.meaning import meaning_signature
from quality.checks.meaning.fitting import auc_by_source, cross_validate, rated_features
from quality.checks.meaning.ratings import read_ratings
from quality.judging import Attempt, Judgement, Rules, decide, examine, judge

CASES = Path(__file__).with_name("cases")
# The rules were tuned on the first two. The hard cases were written to make them fail.
CASE_FILES = ("tuning", "hard", "held-out", "unseen", "everyday")
# The rules were tuned on the first half of ASSET and of SimPA, and never on the second.
HALVES = ("tuning half", "held-out half")
KEYBOARD = ("1234567890", "qwertyuiop", "asdfghjkl;", "zxcvbnm,.")
WANTED = 3
AUC_TARGETS = {"Simplicity-DA": 0.88, "QATS": 0.86, "Factuality": 0.78}

Group = tuple[str, list[Attempt]]


def report(name: str, figure: str, target: str = "") -> None:
    print(f"{name:<62}{figure:>10}   {target}")


def share_not_accepted(judgements: Sequence[Judgement]) -> str:
    return f"{sum(j.verdict != 'accepted' for j in judgements) / len(judgements):.1%}"


def judge_alone(pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    groups = [(original, [Attempt(answer)]) for original, answer in pairs]
    return [judgement for (judgement,) in judge(groups, Rules())]


def read_asset(folder: Path) -> list[Group]:
    return [
        (original, [Attempt(text, author=f"worker {n}") for n, text in enumerate(texts)])
        for original, texts in Asset(folder).rows
    ]


def halves(items: list, lines: int | None) -> list[tuple[str, list]]:
    middle = len(items) // 2
    parts = [items[:middle], items[middle:]]
    if lines:
        parts = [random.Random(0).sample(part, min(lines, len(part))) for part in parts]
    return list(zip(HALVES, parts, strict=True))


def cases() -> None:
    target = "at least 80%" if installed_method() == WORDS else "at least 92%"
    for name in CASE_FILES:
        with (CASES / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        for column, aim in (("harmful", target), ("faithful", "at most 10%")):
            judged = judge_alone([(row["original"], row[column]) for row in rows])
            label = f"Cases, {name} ({len(rows)}): {column} held"
            report(label, share_not_accepted(judged), "" if name == "hard" else aim)


def drops_name_or_number(original: str, answer: str) -> bool:
    """A plain test that owes nothing to the checks: some capital or digit is gone."""
    marked = re.findall(r"(?<=\s)[A-Z]\w+|\d+", original)
    return not set(re.findall(r"\d+|[^\W\d]\w*", answer.lower())).issuperset(map(str.lower, marked))


def answers_bought(group: Group, evidence: list) -> int:
    """Buy three answers, then as many more as are still short, until all ten are used."""
    original, attempts = group
    bought, short = 0, WANTED
    while short > 0 and bought < len(attempts):
        bought = min(bought + short, len(attempts))
        judged = decide(original, attempts[:bought], evidence[:bought], Rules())
        short = WANTED - sum(judgement.verdict == "accepted" for judgement in judged)
    return bought


def asset(folder: Path, lines: int | None) -> None:
    for half, groups in halves(read_asset(folder), lines):
        judged, keeping, bought = [], [], 0
        for original, attempts in groups:
            evidence = examine([(original, attempt.text) for attempt in attempts])
            bought += answers_bought((original, attempts), evidence)
            for attempt, j in zip(
                attempts, decide(original, attempts, evidence, Rules()), strict=True
            ):
                judged.append(j)
                if not drops_name_or_number(original, attempt.text):
                    keeping.append(j)
        name = f"ASSET, {half} ({len(judged)})"
        refused = sum(j.verdict == "excluded" for j in judged) / len(judged)
        report(f"{name}: refused as garbage", f"{refused:.2%}", "at most 0.3%")
        report(f"{name}: not accepted", share_not_accepted(judged), "at most 20%")
        report(f"{name}: drop a name or number", f"{1 - len(keeping) / len(judged):.1%}")
        report(f"{name}: of the rest, not accepted", share_not_accepted(keeping), "at most 15%")
        report(f"{name}: bought per line, k = 3", f"{bought / len(groups):.2f}", "at most 5")
        counts = Counter(finding.check for j in judged for finding in j.findings)
        print("   ", ", ".join(f"{c} {n / len(judged):.1%}" for c, n in counts.most_common(8)))


def simpa(folder: Path, lines: int | None) -> None:
    originals = lines_of(folder / "simpa/ss.original")
    for kind, file in (("full", "ss.simplified"), ("words only", "ss.ls-simplified")):
        pairs = list(zip(originals, lines_of(folder / "simpa" / file), strict=True))
        for half, part in halves(pairs, lines):
            figure = share_not_accepted(judge_alone(part))
            report(f"SimPA {kind}, {half} ({len(part)}): not accepted", figure, "at most 25%")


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
        for original, _ in read_asset(folder)
        for style in styles
    ]
    share = sum(map(bool, refused)) / len(refused)
    report(f"Keyboard mashing ({len(refused)}): refused", f"{share:.2%}", "at least 99%")


def meaning(folder: Path) -> None:
    ratings, method = read_ratings(folder), installed_method()
    baseline = auc_by_source(ratings, [ratio(r.original, r.rewrite) for r in ratings])
    for source, auc in cross_validate(ratings, rated_features(ratings, method), method).items():
        target = "" if method == WORDS else f"; at least {AUC_TARGETS[source]}"
        beat = f"Levenshtein {baseline[source]:.3f}{target}"
        report(f"Meaning on {source}: cross-validated AUC", f"{auc:.3f}", beat)


def speed(folder: Path) -> None:
    if installed_method() != WORDS:
        print("Speed is measured on the default install. Set CORPUS_MODELS=off.")
        return
    groups = read_asset(folder)
    judge(groups[:5], Rules())  # Loads the word lists.
    answers = [attempt for _, attempts in groups for attempt in attempts]
    # Each copy ends in its own way, so that no cache has seen its lines.
    copies = [
        (f"{original} {'!' * copy}", [Attempt(f"{a.text} {'!' * copy}") for a in attempts])
        for copy in range(1, 11)
        for original, attempts in groups
    ]
    for name, batch in (
        ("20,000 answers", groups),
        ("200,000 answers", copies),
        ("20,000 answers to one line", [(groups[0][0], answers)]),
    ):
        start = time.process_time()
        count = sum(map(len, judge(batch, Rules())))
        rate = count / (time.process_time() - start)
        report(f"{name}: judged per CPU second", f"{rate:,.0f}")
    pairs = [(original, attempts[0].text) for original, attempts in groups]
    for check in (check_garbage, check_facts):
        start = time.process_time()
        for pair in pairs:
            check(*pair)
        milliseconds = 1000 * (time.process_time() - start) / len(pairs)
        report(f"{check.__name__} on a new line: CPU milliseconds", f"{milliseconds:.2f}")


PARTS = ["cases", "asset", "simpa", "mashing", "meaning", "speed"]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--part", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--lines", type=int, help="Sample this many lines from each half.")
    options = parser.parse_args()
    parts = {
        "cases": cases,
        "asset": lambda: asset(options.data, options.lines),
        "simpa": lambda: simpa(options.data, options.lines),
        "mashing": lambda: mashing(options.data),
        "meaning": lambda: meaning(options.data),
        "speed": lambda: speed(options.data),
    }
    print(meaning_signature())
    for name in options.part:
        parts[name]()


if __name__ == "__main__":
    main()
