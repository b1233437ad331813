"""Each command on plain files, start-up included, and the Python function behind it, in CPU time.

The inputs are TurkCorpus's tuning sentences, numbered so that none repeats.
"""

import os
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import argument_parser, lines_of
from benchmarks.metered import peak_megabytes, reset_peak, run_command
from benchmarks.timing import cpu_seconds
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

SIZES = [20, 500, 5000]
WARM_UP_SIZE = 10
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
            texts = cycle(lines_of(data / "turkcorpus" / f"tune.truecase.detok.{part}"))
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


def command_costs(inputs: Inputs) -> Iterator[str]:
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    with TemporaryDirectory() as folder:
        inputs.write(Path(folder))
        for name, arguments in COMMANDS.items():
            cost = run_command(name, *arguments.split(), cwd=folder, env=env)
            yield f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB"


def function_cost(function: Callable[[], object]) -> str:
    """The memory is what the call adds to this process at its peak."""
    before = reset_peak()
    return f"{cpu_seconds(function):.3f} s, +{max(peak_megabytes() - before, 0):.0f} MB"


def main(data: Path, sizes: list[int]) -> None:
    inputs = {size: Inputs(data, size) for size in sizes}
    columns = {f"{size:,} lines": list(command_costs(inputs[size])) for size in sizes}
    for function in Inputs(data, WARM_UP_SIZE).functions().values():
        function()  # Loads its tables.
    for size in sizes:
        functions = inputs[size].functions().values()
        columns[f"Python, {size:,}"] = list(map(function_cost, functions))
    for name, *cells in [("Command", *columns), *zip(COMMANDS, *columns.values(), strict=True)]:
        print(f"{name:<15}" + "".join(f"{cell:>19}" for cell in cells))


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES, help="Lines.")
    main(**vars(parser.parse_args()))
