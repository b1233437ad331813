"""The default simplifier: those of the editor's suggestions that are safe with nobody watching."""

from collections.abc import Sequence

from corpus_text.briefs import NO_BRIEF, Brief
from simplify.gate import Change, objections
from simplify.sentences.reader import as_you
from simplify.sentences.suggestions import split_plainly
from simplify.systems.interface import Approved
from simplify.words.edits import apply_edits
from simplify.words.rewording import rewordings
from simplify.words.safe import safe_edits
from simplify.words.vocabulary import Vocabulary


def rule_drafts(
    lines: Sequence[str], vocabulary: Vocabulary | None = None, brief: Brief = NO_BRIEF
) -> list[list[str]]:
    """Return each line's boldest draft that passes the gate, or none."""
    splits = split_safely([as_you(line, brief) for line in lines])
    waiting = {}
    for line, split, edits in zip(
        lines, splits, rewordings(splits, vocabulary, brief), strict=True
    ):
        tamer = (apply_edits(text, safe_edits(text, vocabulary, brief)) for text in (split, line))
        drafts = dict.fromkeys([apply_edits(split, edits), *tamer, split])
        waiting[line] = [draft for draft in drafts if draft != line]
    passed: dict[str, list[str]] = {}
    while tried := {
        line: rest.pop(0) for line, rest in waiting.items() if rest and line not in passed
    }:
        against = objections([Change(line, draft, brief) for line, draft in tried.items()])
        passed |= {
            line: [Approved(tried[line])]
            for line, found in zip(tried, against, strict=True)
            if not found
        }
    return [passed.get(line, []) for line in lines]


def split_safely(lines: Sequence[str]) -> list[str]:
    return [" ".join(split_plainly(line)) for line in lines]
