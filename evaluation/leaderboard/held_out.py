"""Choosing the lines of a release that systems are scored on."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

from corpus_text.rewrites import one_line
from corpus_text.words import words
from releases.frozen.reading import ReleaseFiles, is_reference

# A young corpus may have no simplified test document, as only one in ten goes to that part.
PARTS = ("test", "dev")
Pairs = Iterable[dict[str, Any]]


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
    is_held_back: bool = False


def held_out(release: ReleaseFiles, held_back: Pairs = ()) -> HeldOut:
    """Return the lines that have a reference and do not occur in train, each wording once.

    Held-back references come first, and are never mixed with public ones.
    """
    trained = {wording(line["text"]) for line in release.every_line("train")}
    if held_back:
        # A crowd's answer is copied to every equal line, so such a line's references are public.
        pairs = chain(release.rows("pairs"), release.rows("doubtful_pairs"))
        public = {wording(pair["original"]) for pair in pairs}
        unseen, left_out = _unseen(release, "test", held_back, trained | public)
        if unseen:
            return HeldOut("test", unseen, left_out, is_held_back=True)
    for part in PARTS:
        unseen, left_out = _unseen(release, part, release.rows("pairs", part), trained)
        if unseen:
            return HeldOut(part, unseen, left_out)
    return HeldOut("", [], 0)


def _unseen(
    release: ReleaseFiles, part: str, pairs: Pairs, seen: set[str]
) -> tuple[list[HeldOutLine], int]:
    references = _references(pairs)
    lines: dict[str, HeldOutLine] = {}
    for row in release.rows("lines", part):
        if found := references.get((row["text"], row["licence"])):
            lines.setdefault(wording(row["text"]), _line(row, found))
    unseen = [line for said, line in lines.items() if said not in seen]
    return unseen, len(lines) - len(unseen)


def still_held_out(release: ReleaseFiles, old: HeldOut, held_back: Pairs = ()) -> HeldOut:
    """Return what a replacement has left of a board, whatever the corpus has gained since."""
    pairs = chain(held_back if old.is_held_back else (), release.rows("pairs", old.part))
    references, wanted = _references(pairs), {line.original for line in old.lines}
    places = defaultdict(list)
    for row in release.every_line(old.part):
        if row["text"] in wanted and (found := references.get((row["text"], row["licence"]))):
            places[row["text"]].append(_line(row, found))
    lines = []
    for line in (line for line in old.lines if line.original in places):
        # Its own document if that remains, and otherwise a correction that has the same line.
        now = max(places[line.original], key=lambda place: place[:2] == line[:2])
        kept = list((Counter(line.references) & Counter(now.references)).elements())
        if len(kept) == len(line.references):
            kept = line.references  # In their order, which decides the one that is held out.
        lines.append(
            line._replace(
                document=now.document, number=now.number, references=kept or now.references
            )
        )
    return old._replace(lines=lines)


def _line(row: dict[str, Any], references: list[str]) -> HeldOutLine:
    return HeldOutLine(
        row["document"], row["line"], row["text"], references, row["domain"], row["level"]
    )


def _references(pairs: Pairs) -> dict[tuple[str, str], list[str]]:
    """Pool the references of equal lines, so a correction inherits those of its unchanged ones.

    The key has the licence, so that a restricted rewrite never shows beside an open line.
    """
    by_line = defaultdict(list)
    for pair in filter(is_reference, pairs):
        key = pair["original"], pair["licence"]
        by_line[key, pair["document"], pair["line"]].append(one_line(pair["simplified"]))
    pooled: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (key, _, _), texts in by_line.items():
        pooled[key] |= Counter(texts)  # Not a sum, as one answer is copied to every equal line.
    return {key: list(texts.elements()) for key, texts in pooled.items()}


def wording(text: str) -> str:
    """Lines that differ only in case or punctuation are the same line to a system."""
    return " ".join(words(text))
