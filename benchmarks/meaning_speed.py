"""Answers judged a second and the memory for it, beside the same model on torch, in one run.

Unless torch and transformers are installed, they are put in an environment of their own.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

from benchmarks.data import argument_parser
from benchmarks.peers.install import install
from corpus_text.models.store import ENTAILMENT, download, fetch_meaning_models
from quality.checks.meaning.ratings import rated_rewrites
from tests.stack import ROOT

# The model's two passes and nothing else, in batches of like length, on every core.
ON_TORCH = """
import json, sys, time, torch, transformers
tokenizer = transformers.AutoTokenizer.from_pretrained(sys.argv[1], revision=sys.argv[2])
model = transformers.AutoModelForSequenceClassification.from_pretrained(sys.argv[3]).eval()
pairs = json.load(sys.stdin)
pairs = sorted(pairs + [pair[::-1] for pair in pairs], key=lambda pair: len("".join(pair)))
start = time.perf_counter()
with torch.inference_mode():
    for first in range(0, len(pairs), 8):
        texts = map(list, zip(*pairs[first : first + 8]))
        model(**tokenizer(*texts, padding=True, return_tensors="pt"))
print(time.perf_counter() - start)
"""


def time_command(pairs: list[tuple[str, str]]) -> tuple[float, float]:
    """Return the seconds and the peak megabytes of `corpus check_answers`, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "answers.csv")
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("original", "answer"), *pairs])
        command = [sys.executable, ROOT / "manage.py", "check_answers", table]
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, used = os.wait4(process.pid, 0)
        assert status == 0
        return time.perf_counter() - start, used.ru_maxrss / 1024


def time_torch(pairs: list[tuple[str, str]]) -> float:
    python: str | Path = sys.executable
    if not (find_spec("torch") and find_spec("transformers")):
        python = install("torch", "--torch-backend=cpu", "torch", "transformers") / "python"
    command = [python, "-c", ON_TORCH, *ENTAILMENT, download(ENTAILMENT)]
    done = subprocess.run(
        command, input=json.dumps(pairs), stdout=subprocess.PIPE, text=True, check=True
    )
    return float(done.stdout)


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--answers", type=int, default=1000, help="Rewrites of SimPA sentences.")
    options = parser.parse_args()
    rated = rated_rewrites(options.data, "meaning")
    pairs = sorted({(row[1], row[2]) for row in rated if row[0] == "SimPA"})[: options.answers]
    fetch_meaning_models()
    (start_up, _), (seconds, megabytes) = time_command(pairs[:1]), time_command(pairs)
    ours, theirs = len(pairs) / (seconds - start_up), len(pairs) / time_torch(pairs)
    print(
        f"check_answers: {ours:.0f} answers a second after {start_up:.1f} s, in {megabytes:.0f} MB"
    )
    print(
        f"The model alone on torch: {theirs:.0f} a second. Ours is {ours / theirs:.1f} times that."
    )
