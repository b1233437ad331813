"""How well each metric of one line agrees with people: Spearman's rank correlation.

It uses only the third of the originals on which neither the meaning score nor the simplicity score
was fitted. The intervals resample originals, since the rewrites of one are not independent.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.stats import spearmanr

from benchmarks.data import argument_parser, lines_of
from benchmarks.metrics import load
from corpus_text.normalise import clean
from evaluation.scoring import measure, scores
from quality.checks.meaning.ratings import columns, is_held_out

# With the sign that makes higher better.
SIGNS = {"sari": 1, "bleu": 1, "flesch_kincaid_change": -1, "level_change": -1, "compression": -1}
SIGNS |= {"harmful_edits": -1, "meaning": 1, "simplicity": 1}
ASPECTS = ("meaning", "simplicity")
RESAMPLES = 300

Rated = tuple[str, str, list[str], list[float]]  # Original, rewrite, references, people's ratings.


def direct_assessments(data: Path) -> Iterator[Rated]:
    references = load(data, "ASSET")[1]
    path = data / "simplicity-da/simplicity_DA.csv"
    for number, *pair, meaning, simplicity in columns(
        path, "sent_id", "orig_sent", "simp_sent", *ASPECTS
    ):
        yield (
            pair[0],
            pair[1],
            list(references[int(number) - 1]),
            [float(meaning), float(simplicity)],
        )


def simpa(data: Path) -> Iterator[Rated]:
    references = defaultdict(list)
    texts = (lines_of(data / f"simpa/ss.{side}") for side in ("original", "simplified"))
    for original, reference in zip(*texts, strict=True):
        references[clean(original)].append(reference)
    path = data / "model-rewrite-ratings/ratings.csv"
    for name, original, rewrite, *votes in columns(path, "set", "original", "answer", *ASPECTS):
        if name == "simpa" and (known := references.get(original)):
            yield original, rewrite, known, [fmean(map(float, given.split())) for given in votes]


def report(name: str, rated: list[Rated]) -> None:
    originals, rewrites, references, ratings = zip(*rated, strict=True)
    statistics, people = measure(originals, rewrites, references), np.array(ratings)
    by_line = [scores(statistics.subset([index])) for index in range(len(rated))]
    groups = [np.flatnonzero(np.array(originals) == one) for one in dict.fromkeys(originals)]
    draws = np.random.default_rng(0).integers(len(groups), size=(RESAMPLES, len(groups)))
    samples = [np.concatenate([groups[index] for index in draw]) for draw in draws]
    print(f"\n{name}: {len(rated)} rewrites of {len(groups)} originals\n{statistics.signature}")
    print(f"{'':<24}" + "".join(f"{'Rated ' + aspect:>26}" for aspect in ASPECTS))
    for metric, sign in SIGNS.items():
        ours, cells = np.array([sign * (line[metric] or 0) for line in by_line]), []
        for theirs in people.T:
            resampled = [spearmanr(ours[rows], theirs[rows]).statistic for rows in samples]
            low, high = np.nanpercentile(resampled, [2.5, 97.5])
            cells.append(f"{spearmanr(ours, theirs).statistic:.2f} ({low:.2f} to {high:.2f})")
        print(f"{metric:<24}" + "".join(f"{cell:>26}" for cell in cells))


def main(data: Path) -> None:
    for name, read in (("Simplicity-DA", direct_assessments), ("SimPA", simpa)):
        report(name, [row for row in read(data) if is_held_out(row[0])])


if __name__ == "__main__":
    main(argument_parser(__doc__).parse_args().data)
