"""SARI and BLEU beside published values."""

import time
from pathlib import Path

from benchmarks.data import argument_parser, lines_of
from evaluation.scoring import hold_out_references, measure, report, scores

TEST_SETS = {
    "legacy": ("turkcorpus/legacy/test.8turkers.tok", "norm", "turk.?"),
    "TurkCorpus": ("turkcorpus/test.truecase.detok", "orig", "simp.?"),
    "ASSET": ("asset/asset.test", "orig", "simp.?"),
}
# The first four are the expected values in EASSE's tests. The rest are from the NLP-progress
# table, which gives two decimals.
PUBLISHED = [
    ("legacy", "tok.low/Dress-Ls.tok.low", {"sari": 37.266059}),
    ("legacy", "tok.low/Dress.tok.low", {"sari": 37.082101}),
    ("legacy", "tok.low/EncDecA.tok.low", {"sari": 35.657544}),
    ("TurkCorpus", "ACCESS", {"sari": 41.381013}),
    ("ASSET", "ACCESS", {"sari": 40.13, "bleu_lowercase": 75.99}),
    ("ASSET", "Dress-Ls", {"sari": 36.59, "bleu_lowercase": 86.39}),
    ("ASSET", "UNTS", {"sari": 35.19, "bleu_lowercase": 76.14}),
    ("ASSET", "PBMT-R", {"sari": 34.63, "bleu_lowercase": 79.39}),
]


def load(data: Path, name: str) -> tuple[list[str], list[tuple[str, ...]]]:
    stem, originals, references = TEST_SETS[name]
    files = map(lines_of, sorted(data.glob(f"{stem}.{references}")))
    return lines_of(data / f"{stem}.{originals}"), list(zip(*files, strict=True))


def main(data: Path) -> None:
    print(f"{'Test set':<12}{'System':<26}{'Metric':<16}{'Ours':>10}{'Published':>11}")
    for name, system, published in PUBLISHED:
        originals, references = load(data, name)
        outputs = lines_of(data / "system-outputs" / system)
        ours = scores(measure(originals, outputs, references, legacy=name == "legacy"))
        for metric, value in published.items():
            print(f"{name:<12}{system:<26}{metric:<16}{ours[metric]:>10.6f}{value:>11}")

    originals, references = load(data, "ASSET")
    start = time.process_time()
    people = report(measure(originals, *hold_out_references(references)))
    print(f"ASSET, people against each other: SARI {people['sari']:.2f}")
    print(f"Every score and interval of 359 lines: {time.process_time() - start:.1f} CPU s")


if __name__ == "__main__":
    main(argument_parser(__doc__).parse_args().data)
