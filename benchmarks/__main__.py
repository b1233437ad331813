"""Run every benchmark in turn. docs/figures.md has the results, and docs/credits.md the data."""

import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

SPEED = [
    *("commands", "pages", "side_by_side", "import_lines", "export", "judging", "editor"),
    *("replay", "replay --wanted 3", "scale", "scale --production --only crowd growth"),
]
ACCURACY = [
    *("sentences", "extraction", "alignment", "readability", "checks", "metrics"),
    *("substitutes", "constructions", "decisions", "simplifiers", "api_conformance"),
]

parser = ArgumentParser(prog="make bench DATA=folder", description=__doc__)
parser.add_argument("data", type=Path, help="The folder that holds asset/, clear/ and the rest.")
data = parser.parse_args().data
failed = []
for benchmark in SPEED + ACCURACY:
    print(f"\n== {benchmark}", flush=True)
    name, *options = benchmark.split()
    if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", data, *options]).returncode:
        failed.append(benchmark)
sys.exit(f"These failed: {', '.join(failed)}" if failed else 0)
