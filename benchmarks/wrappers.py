"""How often the `wrapper` check holds what people wrote. These sets are older than chatbots."""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.data import argument_parser, lines_of
from quality.checks.wrappers import check_wrapper

# Originals that speak of texts, or to their reader, as a wrapper does.
ALIKE = re.compile(
    r"\b(?:simpl\w+|versions?|plain|rewr\w+|options?|here(?:'s| is| are)|let \w+ know|hope|sure"
    r"|of course|certainly|would you|feel free|hesitate)\b",
    re.IGNORECASE,
)


def _parallel(folder: Path, original: str, answers: str) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.glob(answers)):
        yield from zip(lines_of(folder / original), lines_of(path), strict=True)


def _one_stop(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.glob("ADV-*")):
        lines = [line for line in lines_of(path) if line.strip("* ")]
        yield from zip(lines[::2], lines[1::2], strict=False)


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    sets = {
        "ASSET validation": [*_parallel(data / "asset", "asset.valid.orig", "asset.valid.simp.*")],
        "ASSET test": [*_parallel(data / "asset", "asset.test.orig", "asset.test.simp.*")],
        "SimPA": [*_parallel(data / "simpa", "ss.original", "ss.*simplified")],
        "OneStopEnglish": [*_one_stop(data / "onestopenglish/Sentence-Aligned")],
    }
    sets["Of these, with an original like a wrapper"] = [
        pair for pairs in sets.values() for pair in pairs if ALIKE.search(pair[0])
    ]
    for name, pairs in sets.items():
        held = [(pair[1], finding) for pair in pairs if (finding := check_wrapper(*pair))]
        print(f"{name}: {len(held)} of {len(pairs):,} held")
        for answer, finding in held:
            print(f"  {answer}\n    {finding.message}")


if __name__ == "__main__":
    main()
