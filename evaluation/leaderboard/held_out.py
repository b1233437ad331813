"""Choosing the lines of a release that systems are scored on."""

from collections import defaultdict
from typing import NamedTuple

from corpus_text.words import words
from releases.frozen.reading import ReleaseFiles, is_reference

# A young corpus may have no simplified test document, as only one in ten goes to that part.
PARTS = ("test", "dev")


class HeldOutLine(NamedTuple):
    document: str
    number: int
    original: str
    references: list[str]
    domain: str
    level: float | None


class HeldOut(NamedTuple):
    part: str
    lines: list[HeldOutLine]
    also_in_train: int


def held_out(release: ReleaseFiles) -> HeldOut:
    """Return the lines that have a reference and do not occur in train, each wording once."""
    trained = {_wording(line["text"]) for line in release.rows("lines", "train")}
    for part in PARTS:
        references = defaultdict(list)
        for pair in filter(is_reference, release.rows("pairs", part)):
            references[pair["document"], pair["line"]].append(pair["simplified"])
        lines: dict[str, HeldOutLine] = {}
        for row in release.rows("lines", part):
            if (place := (row["document"], row["line"])) in references:
                line = HeldOutLine(
                    *place, row["text"], references[place], row["domain"], row["level"]
                )
                lines.setdefault(_wording(row["text"]), line)
        if unseen := [line for wording, line in lines.items() if wording not in trained]:
            return HeldOut(part, unseen, len(lines) - len(unseen))
    return HeldOut("", [], 0)


def _wording(text: str) -> str:
    """Lines that differ only in case or punctuation are the same line to a system."""
    return " ".join(words(text))
