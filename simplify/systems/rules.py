"""The default simplifier: those of the editor's suggestions that are safe with nobody watching."""

from collections.abc import Sequence

from corpus_text.models.parser import has_parser
from simplify.sentences.suggestions import simplify_sentences, split_plainly
from simplify.words.edits import apply_edits
from simplify.words.safe import safe_edits
from simplify.words.vocabulary import Vocabulary


def rule_drafts(lines: Sequence[str], vocabulary: Vocabulary | None = None) -> list[list[str]]:
    def reword(text: str) -> str:
        return apply_edits(text, safe_edits(text, vocabulary))

    return [
        list(dict.fromkeys([reword(split), reword(line), split]))
        for line, split in zip(lines, split_safely(lines), strict=True)
    ]


def split_safely(lines: Sequence[str]) -> list[str]:
    if has_parser():
        lines = [" ".join(result.sentences) for result in simplify_sentences(lines, only_safe=True)]
    return [" ".join(split_plainly(line)) for line in lines]
