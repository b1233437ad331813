"""Choosing the lines of a release that systems are scored on."""

from collections import Counter, defaultdict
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
    trained = {_wording(line["text"]) for line in release.every_line("train")}
    for part in PARTS:
        references = _references(release, part)
        lines: dict[str, HeldOutLine] = {}
        for row in release.rows("lines", part):
            if found := references.get((row["text"], row["licence"])):
                line = HeldOutLine(
                    row["document"], row["line"], row["text"], found, row["domain"], row["level"]
                )
                lines.setdefault(_wording(row["text"]), line)
        if unseen := [line for wording, line in lines.items() if wording not in trained]:
            return HeldOut(part, unseen, len(lines) - len(unseen))
    return HeldOut("", [], 0)


def _references(release: ReleaseFiles, part: str) -> dict[tuple[str, str], list[str]]:
    """Pool the references of equal lines, so a correction inherits those of its unchanged ones.

    The key has the licence, so that a restricted rewrite never shows beside an open line.
    """
    by_line = defaultdict(list)
    for pair in filter(is_reference, release.rows("pairs", part)):
        key = pair["original"], pair["licence"]
        by_line[key, pair["document"], pair["line"]].append(pair["simplified"])
    pooled: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (key, _, _), texts in by_line.items():
        pooled[key] |= Counter(texts)  # Not a sum, as one answer is copied to every equal line.
    return {key: list(texts.elements()) for key, texts in pooled.items()}


def _wording(text: str) -> str:
    """Lines that differ only in case or punctuation are the same line to a system."""
    return " ".join(words(text))
