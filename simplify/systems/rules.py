"""The default simplifier: those of the editor's suggestions that are safe with nobody watching."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.sentences import split_sentences
from simplify.gate import Change, objections
from simplify.sentences.reader import addressed, introduced
from simplify.sentences.suggestions import split_plainly
from simplify.sentences.wording import joined
from simplify.systems.interface import Approved
from simplify.words.edits import Edit, apply_edits
from simplify.words.rewording import rewordings
from simplify.words.terms import breaks_term
from simplify.words.vocabulary import Vocabulary

MAX_CHARACTERS = 1000  # The meaning model cannot read a longer sentence beside its rewrite.
MAX_STEPS = 6  # Each is a run of that model, so further edits share a step.


@dataclass(frozen=True)
class Rules:
    vocabulary: Vocabulary | None = None
    brief: Brief = NO_BRIEF
    terms: frozenset[str] = frozenset()  # From `own_terms`
    listable: frozenset[str] = frozenset()  # The lines that may be set out as lists

    def __call__(self, lines: Sequence[str]) -> list[list[str]]:
        """Return each line's boldest draft that passes the gate, or none."""
        parts = [split_sentences(line) for line in lines]
        best = self._best([s for own in parts for s in own if len(s) <= MAX_CHARACTERS])
        return [
            [Approved(" ".join(best.get(s, s) for s in own))] if best.keys() & own else []
            for own in parts
        ]

    def _best(self, lines: Sequence[str]) -> dict[str, str]:
        edits = rewordings(lines, self.vocabulary, self.brief)
        searches = {line: self._drafts(line, own) for line, own in zip(lines, edits, strict=True)}
        tried = {line: next(search) for line, search in searches.items()}
        tried = {line: draft for line, draft in tried.items() if draft != line}
        best = {}
        while tried:
            changes = [Change(line, draft, self.brief) for line, draft in tried.items()]
            tried = {}
            for (line, draft, _), findings in zip(changes, objections(changes), strict=True):
                if not findings:
                    best[line] = draft
                with suppress(StopIteration):
                    tried[line] = searches[line].send(not findings)
        return best

    def addressing(self, lines: Sequence[str]) -> list[str]:
        """Say "you" for the reader in all of a document's lines, or in none."""
        drafts = addressed(lines, self.brief)
        pairs = dict.fromkeys(zip(lines, drafts, strict=True))
        if any(objections([Change(old, new, self.brief) for old, new in pairs if old != new])):
            return list(lines)
        return introduced(lines, drafts, self.brief)

    def _drafts(self, line: str, edits: list[Edit]) -> Generator[str, bool, None]:
        """Yield drafts, and be told whether each passed. The last that passes is the best.

        If the boldest fails, its steps are taken one by one, so that a bad step costs no other.
        """

        def split(text: str) -> str:
            return joined(split_plainly(text, lists=line in self.listable))

        edits = [edit for edit in edits if not breaks_term(line, edit, self.terms)]
        boldest = split(apply_edits(line, edits))
        if (yield boldest):
            return
        kept: list[Edit] = []
        for step in (edits[first::MAX_STEPS] for first in range(min(len(edits), MAX_STEPS))):
            draft = apply_edits(line, kept + step)
            if draft != boldest and (yield draft):
                kept += step
        reworded = apply_edits(line, kept)
        if (draft := split(reworded)) not in (reworded, boldest):
            yield draft
