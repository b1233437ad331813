"""Run every benchmark. docs/figures.md has the results, and docs/credits.md the data."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.data import argument_parser
from corpus_text.models.parser import has_parser

# These run alone.
SPEED = [
    "side_by_side",
    "import_lines",
    "export --ten-times",
    "commands",
    "pages",
    "strangers",
    "editor",
    "judging",
    "meaning_speed",
    "readability speed",
    "replay",
    "replay --wanted 3",
    "scale",
    "scale --only crowd --production",
]
# These report no wall-clock time, so two run at once. The longest come first.
ACCURACY = [
    "api_conformance",
    "checking",
    "reader_studies --runs 400",
    "readability accuracy",
    "checks",
    "alignment",
    "reorganised",
    "extraction",
    "accounts",
    "substitutes",
    "sentences",
    "metrics",
    "tracked_changes",
]
# So do these, which need `make install-models`.
MODELS = ["simplifiers", "substitutes", "decisions", "constructions"]
MODELS += ["metric_agreement", "offers words", "offers splits", "offers rules"]
# The others of the first two groups judge by the rules alone.
WITH_MEANING_MODEL = {"side_by_side", "meaning_speed", "checks", "reorganised"}
GROUPS = {"speed": SPEED, "accuracy": ACCURACY, "models": MODELS}


def run(group: str, benchmark: str, data: Path) -> bool:
    """Print what the benchmark prints, in one piece. Return whether it ran to its end."""
    name, *options = benchmark.split()
    uses_models = group == "models" or name in WITH_MEANING_MODEL
    env = os.environ | ({} if uses_models else {"CORPUS_MODELS": "off"})
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled, as the peers are.
    if group != "speed":
        env["OMP_NUM_THREADS"] = "1"
    start = time.monotonic()
    done = subprocess.run(
        [sys.executable, "-u", "-m", f"benchmarks.{name}", data, *options],
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    print(
        f"\n== {group}: {benchmark} ({time.monotonic() - start:.0f} s)\n{done.stdout}", flush=True
    )
    return done.returncode == 0


def main() -> None:
    names = sorted({benchmark.split()[0] for group in GROUPS.values() for benchmark in group})
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[*GROUPS, *names],
        default=list(GROUPS),
        metavar="NAME",
        help=f"Groups ({', '.join(GROUPS)}) or benchmarks.",
    )
    options = parser.parse_args()
    chosen = [
        (group, benchmark)
        for group, benchmarks in GROUPS.items()
        for benchmark in benchmarks
        if group in options.only or benchmark.split()[0] in options.only
    ]
    if not has_parser() and any(group == "models" for group, _ in chosen):
        print("The figures with models are left out. They need `make install-models`.")
        chosen = [part for part in chosen if part[0] != "models"]

    passed = {part: run(*part, options.data) for part in chosen if part[0] == "speed"}
    others = [part for part in chosen if part not in passed]
    with ThreadPoolExecutor(2) as pool:
        passed.update(zip(others, pool.map(lambda p: run(*p, options.data), others), strict=True))
    if failed := [benchmark for (_, benchmark), has_passed in passed.items() if not has_passed]:
        sys.exit(f"These failed: {'; '.join(failed)}")


if __name__ == "__main__":
    main()
