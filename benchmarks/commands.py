"""Each command on plain files, start-up included, and the Python function behind it.

The inputs are TurkCorpus's tuning sentences, numbered so that none repeats.
"""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.workload import seconds_taken
from corpus_text.files import read_lines
from corpus_text.reading import read_text
from corpus_text.spreadsheet import csv_lines
from corpus_text.words import WORD
from documents.alignment import align
from evaluation.scoring import measure, scores
from quality.judging import Attempt, Rules, judge
from readability.scoring import score_text
from simplify.systems.interface import simplify_lines
from simplify.systems.loading import load_simplifier
from simplify.words.substitutes import substitutes
from tests.stack import ROOT

SMALL, USUAL = 20, 500
COMMANDS = {
    "sentences": "running.txt",
    "readability": "running.txt --json",
    "check_answers": "answers.csv",
    "align": "original.txt simple.txt --lines --json",
    "evaluate": "--originals original.txt --outputs simple.txt --references reference.txt --json",
    "substitutes": "words.tsv",
    "simplify": "original.txt --lines",
}


class Inputs:
    def __init__(self, data: Path, size: int) -> None:
        def lines(part: str) -> list[str]:
            path = data / "turkcorpus" / f"tune.truecase.detok.{part}"
            texts = cycle(read_lines(path.read_bytes(), path.name))
            return [f"In case {size + n}, {next(texts)}" for n in range(size)]

        self.original, self.simple, self.reference = map(lines, ("orig", "simp.0", "simp.1"))
        self.pairs = list(zip(self.original, self.simple, strict=True))
        self.targets = [max(WORD.finditer(line), key=lambda m: len(m[0])) for line in self.original]
        self.running = "\n\n".join(" ".join(self.original[n : n + 5]) for n in range(0, size, 5))

    def write(self, folder: Path) -> None:
        for name, text in {
            "running.txt": self.running,
            "original.txt": "\n".join(self.original),
            "simple.txt": "\n".join(self.simple),
            "reference.txt": "\n".join(self.reference),
            "answers.csv": "".join(csv_lines(["original", "answer"], self.pairs)),
            "words.tsv": "\n".join(f"{word.string}\t{word[0]}" for word in self.targets),
        }.items():
            (folder / name).write_text(text, "utf-8")

    def functions(self) -> dict[str, Callable[[], object]]:
        references = [[line] for line in self.reference]
        rules = load_simplifier("rules", None, restricted=False)
        return {
            "sentences": lambda: read_text(self.running),
            "readability": lambda: score_text(self.running),
            "check_answers": lambda: judge([(o, [Attempt(s)]) for o, s in self.pairs], Rules()),
            "align": lambda: align(self.original, self.simple),
            "evaluate": lambda: scores(measure(self.original, self.simple, references)),
            "substitutes": lambda: [
                substitutes(word.string, *word.span()) for word in self.targets
            ],
            "simplify": lambda: list(simplify_lines(rules, self.original)),
        }


def run_command(name: str, folder: Path) -> tuple[float, float]:
    """Return the seconds and the peak megabytes."""
    command = [sys.executable, ROOT / "manage.py", name, *COMMANDS[name].split()]
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"corpus {name} failed"
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main(data: Path) -> None:
    sizes = [SMALL, USUAL, 10 * USUAL]
    inputs = [Inputs(data, size) for size in sizes]
    rows: dict[str, list[str]] = {name: [] for name in COMMANDS}
    # Commands come first: a child's peak memory starts from that of this process.
    for each in inputs:
        with TemporaryDirectory() as folder:
            each.write(Path(folder))
            for name, row in rows.items():
                row.append("{:.1f} s, {:.0f} MB".format(*run_command(name, Path(folder))))
    for name, row in rows.items():
        inputs[0].functions()[name]()  # Loads its tables.
        row += [f"{seconds_taken(each.functions()[name]):.2f} s" for each in inputs[1:]]
    columns = [f"{size:,} lines" for size in sizes] + [f"Python, {n:,}" for n in sizes[1:]]
    for name, row in {"Command": columns, **rows}.items():
        print(f"{name:<15}" + "".join(f"{cell:>17}" for cell in row))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
