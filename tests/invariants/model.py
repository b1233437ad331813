"""What should be so. Each text holds a marker word, and the model says who may read each marker."""

import re
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import permutations
from string import ascii_lowercase

MARKER = re.compile(rb"zorb(?<=([a-z]{2}zorb))")  # Its fixed part comes first, for speed.


def markers_in(content):
    found = MARKER.findall((content.encode() if isinstance(content, str) else content).lower())
    return {marker.decode() for marker in found}


class Fate(IntEnum):
    """Each is shown in fewer places than the one before."""

    LIVE = 0
    EXCLUDED = 1  # An answer that is in no version.
    WAITING = 2  # Hidden, but releases may hold it.
    GONE = 3


@dataclass
class Lineage:
    key: str
    owner: int
    copies: dict[str, list[str]]  # The lines of each copy, by its name. The newest is last.

    @property
    def name(self):
        return list(self.copies)[-1]

    @property
    def lines(self):
        return self.copies[self.name]


@dataclass
class Text:
    """It shares the fate of each key in `needs`, and that of the line that it is about."""

    kind: str  # A line, rewrite, answer, output or name.
    needs: tuple[str, ...] = ()
    lineage: Lineage | None = None
    line: str = ""


@dataclass
class Contribution:
    key: str
    owner: int
    lineage: Lineage


@dataclass
class Study:
    key: str
    pk: int
    lineage: Lineage
    is_rating: bool
    workers: list[str] = field(default_factory=list)  # Each did one HIT.
    is_frozen: bool = False


@dataclass
class Stored:
    """What the database holds, so a restore turns it back."""

    texts: dict[str, Text] = field(default_factory=dict)  # By marker.
    lineages: list[Lineage] = field(default_factory=list)
    versions: list[Contribution] = field(default_factory=list)
    studies: list[Study] = field(default_factory=list)
    accounts: dict[int, str] = field(default_factory=dict)  # The marker in each one's name.
    releases: dict[str, dict] = field(default_factory=dict)  # Each edition's digest and markers.
    entries: dict[str, set[str]] = field(default_factory=dict)  # Their outputs' own markers.


class Model:
    """Beside what is stored, it has what no restore may turn back: removals, and money."""

    def __init__(self):
        self.stored = Stored()
        self.fates = {}  # By key.
        self.restricted = set()  # The keys of lineages.
        self.backup = None  # The latest: its path, and what was stored.
        self.disturbed = set()  # Markers whose releases may be pulled, though they stay.
        self.once_hidden = set()  # Markers that a replacement release may have been built without.
        self.payouts = {}  # The files of each study.
        self.due = set()  # The workers who were there when their study was paid.
        self.is_on_hold = False
        self._codes = permutations(ascii_lowercase, 2)

    def word(self):
        """A search index drops what a word shares with the one before, so the code comes twice."""
        code = "".join(next(self._codes))
        return f"{code}o{code}zorb"

    def mark(self, kind, *needs, **about):
        word = self.word()
        (marker,) = markers_in(word)
        self.stored.texts[marker] = Text(kind, (marker, *needs), **about)
        return word

    def fate(self, *keys):
        return max(self.fates.get(key, Fate.LIVE) for key in keys)

    def fate_of(self, marker):
        text = self.stored.texts[marker]
        if not text.lineage:
            return self.fate(*text.needs)
        line = text.line or marker
        homes = [name for name, lines in text.lineage.copies.items() if line in "".join(lines)]
        return max(self.fate(*text.needs, text.lineage.key), min(map(self.fate, homes)))

    def markers(self, worst=Fate.LIVE, *, kinds=None, restricted=True):
        return {
            marker
            for marker, text in self.stored.texts.items()
            if self.fate_of(marker) <= worst
            and (kinds is None or text.kind in kinds)
            and (restricted or not (text.lineage and text.lineage.key in self.restricted))
        }

    def needing(self, key):
        return {
            marker
            for marker, text in self.stored.texts.items()
            if key in text.needs or (text.lineage and text.lineage.key == key)
        }

    def released(self):
        editions = (one for release in self.stored.releases.values() for one in release.values())
        return {marker for _, markers in editions for marker in markers}

    def is_live(self, lineage, *keys):
        return self.fate(lineage.key, lineage.name, *keys) == Fate.LIVE

    def live_lineages(self):
        return [lineage for lineage in self.stored.lineages if self.is_live(lineage)]
