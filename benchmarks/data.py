"""The folder of data sets that every benchmark is given. docs/credits.md lists them."""

from argparse import ArgumentParser
from pathlib import Path

from corpus_text.files import read_file, read_lines

ANSWERS_PER_LINE = 10


def argument_parser(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("data", type=_folder, help="The folder that holds asset/ and the rest.")
    return parser


def _folder(name: str) -> Path:
    return Path(name).resolve()  # Sites run in folders of their own.


def lines_of(path: Path) -> list[str]:
    return read_lines(read_file(path), path.name)


def everyday_documents(data: Path) -> list[Path]:
    paths = (data / "everyday-documents").iterdir()
    return sorted(path for path in paths if path.name != "SOURCE.md")


class Asset:
    """ASSET's validation sentences, each with ten real crowd answers."""

    def __init__(self, data: Path) -> None:
        self.folder = data
        self.originals = lines_of(data / "asset/asset.valid.orig")
        files = [lines_of(data / f"asset/asset.valid.simp.{n}") for n in range(ANSWERS_PER_LINE)]
        self.answers = list(zip(*files, strict=True))
        self.rows = list(zip(self.originals, self.answers, strict=True))

    def lines(self, count: int, start: int = 0) -> list[str]:
        """Numbered, so that no line repeats and no cache or skipping helps."""
        numbers = range(start, start + count)
        return [f"{n}: {self.originals[n % len(self.originals)]}" for n in numbers]

    def answer(self, line: str, worker: int) -> str:
        """Return what this worker wrote for one of `lines`."""
        number = int(line.partition(":")[0])
        return f"{number}: {self.answers[number % len(self.answers)][worker % ANSWERS_PER_LINE]}"
