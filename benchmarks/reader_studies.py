"""Reader studies: a published study replayed, and the intervals and the power in simulations."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import exp, sqrt
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.data import argument_parser
from corpus_text.files import read_file
from corpus_text.tables import read_table
from hits.reader_studies.balance import next_version
from hits.reader_studies.findings import Finding, Marked, findings
from hits.reader_studies.power import detectable

ORIGINAL = "Original"
PUBLISHED = {ORIGINAL: 78.33, "Elementary": 77.22, "ChatGPT": 74.44}


class Design(NamedTuple):
    passages: int
    readers: int  # For each passage.
    passages_each: int
    versions: int = 2
    questions: int = 3


class Crowd(NamedTuple):
    """Standard deviations on the logit scale. A tenth of the readings are given up."""

    reader: float = 0.7
    passage: float = 0.6
    question: float = 0.5
    passage_by_version: float = 0.3
    reader_by_version: float = 0.15


DESIGNS = [
    Design(1, 40, 1),
    Design(2, 20, 2),
    Design(3, 30, 3),
    Design(6, 20, 6),
    Design(12, 20, 4),
    Design(12, 20, 1),
    Design(30, 4, 30),
    Design(30, 10, 10),
    Design(60, 2, 6),
    Design(12, 24, 6, versions=4),
]
CROWDS = {
    "usual": Crowd(),
    "no interaction": Crowd(passage_by_version=0, reader_by_version=0),
    "wide": Crowd(1.2, 1.0, 0.5, 0.6, 0.4),
}


def simulate(design: Design, crowd: Crowd, chance: random.Random, gain: float = 0) -> list[Marked]:
    """Versions are dealt as the site deals them. `gain` is the first version's, in logits."""

    def drawn(sd: float) -> defaultdict:
        return defaultdict(lambda: chance.gauss(0, sd))

    if design.passages == 1:  # Its own difference is then the true one.
        crowd = crowd._replace(passage_by_version=0)
    names = [ORIGINAL, *(f"v{n}" for n in range(1, design.versions))]
    ability, ease, question, fit, suits = map(drawn, crowd)
    counts: list[Counter[str]] = [Counter() for _ in range(design.passages)]
    readings, reader = [], 0
    while free := [p for p, count in enumerate(counts) if count.total() < design.readers]:
        reader += 1
        own: Counter[str] = Counter()
        for passage in sorted(free, key=lambda p: counts[p].total())[: design.passages_each]:
            version = next_version(names, counts[passage], own, chance)
            own[version] += 1
            if chance.random() < 0.1:
                continue
            counts[passage][version] += 1
            level = ability[reader] + ease[passage] + fit[passage, version] + suits[reader, version]
            middle = 1.05 + level + gain * ((version == "v1") - 0.5)
            right = {
                (passage, n): chance.random() < 1 / (1 + exp(-middle - question[passage, n]))
                for n in range(design.questions)
            }
            seconds = 30 * exp(chance.gauss(-level / 2, 0.35))
            readings.append(Marked(reader, passage, version, right, seconds))
    return readings


def studies(design: Design, crowd: Crowd, runs: int, gain: float = 0) -> Iterator[list[Finding]]:
    chance = random.Random(str((design, crowd, gain)))
    return (findings(simulate(design, crowd, chance, gain), ORIGINAL) for _ in range(runs))


def false_alarms(design: Design, crowd: Crowd, runs: int) -> tuple[float, float]:
    """The shares of studies that call any version different: in answers, and in time."""
    found = [others for _, *others in studies(design, crowd, runs)]
    return (
        fmean(any(one.difference and one.difference.sign for one in study) for study in found),
        fmean(any(one.time_change and one.time_change.sign for one in study) for study in found),
    )


def power(design: Design, runs: int) -> tuple[float, float] | None:
    """The difference that the site promises to find, and the share of studies that find it."""
    counts = [design.questions] * design.passages
    size = design.readers, design.versions, design.passages_each, design.versions - 1
    if not (promised := detectable(counts, *size)):
        return None
    found = (one[1].difference for one in studies(design, Crowd(), runs, _in_logits(promised)))
    return promised, fmean(bool(one and one.sign > 0) for one in found)


def _in_logits(difference: float) -> float:
    chance, sd = random.Random(0), sqrt(sum(sd**2 for sd in Crowd()))
    levels = [chance.gauss(1.05, sd) for _ in range(5000)]
    low, high = 0.0, 10.0
    for _ in range(16):
        gain = (low + high) / 2
        found = fmean(1 / (1 + exp(-x - gain / 2)) - 1 / (1 + exp(gain / 2 - x)) for x in levels)
        low, high = (gain, high) if found < difference else (low, gain)
    return gain


def replay(path: Path) -> list[Finding]:
    """Agrawal and Carpuat (2024). It names no readers, so each reading has its own."""
    columns = ["passage", "version", "question", "right", "given"]
    marks: defaultdict[tuple[str, str], dict] = defaultdict(dict)
    for number, cells, _ in read_table(read_file(path), path.name, columns).rows:
        marks[cells["passage"], cells["version"]][number] = cells["given"] == cells["right"]
    return findings([Marked(key, *key, right) for key, right in marks.items()], ORIGINAL)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="Simulated studies of each design.")
    options = parser.parse_args()
    for one in replay(options.data / "reader-study/answers.csv"):
        share, low, high = (100 * (end or 0) for end in one.share_right)
        line = f"{one.version:18} {share:.2f}% ({low:.1f} to {high:.1f})"
        if one.difference:
            gain, low, high = (100 * (end or 0) for end in one.difference)
            line += f"  {gain:+.1f} ({low:+.1f} to {high:+.1f})"
            line += " different" if one.difference.sign else ""
        print(line + (f"  published {PUBLISHED[one.version]}" if one.version in PUBLISHED else ""))
    print(f"\nCalled different with no true difference (answers/time), in {options.runs} studies")
    for design in DESIGNS:
        rates = {name: false_alarms(design, crowd, options.runs) for name, crowd in CROWDS.items()}
        line = "  ".join(f"{name} {a:.1%}/{t:.1%}" for name, (a, t) in rates.items())
        if found := power(design, options.runs):
            line += f"  promised {100 * found[0]:.0f} points, found in {found[1]:.0%}"
        print(f"{tuple(design)}: {line}")


if __name__ == "__main__":
    main()
