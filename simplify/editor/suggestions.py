"""What the editor tells a writer about a piece of text. Nothing here reads or writes a draft."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.english import NOT_ENGLISH, NOT_ENGLISH_MESSAGE, is_foreign, require_english
from corpus_text.models.parser import has_parser
from corpus_text.normalise import clean
from corpus_text.rewrites import clean_rewrite, one_line
from corpus_text.sentences import split_sentences
from quality.checks.finding import Finding
from readability.scoring import line_levels
from simplify.decisions.model import Decision, predict
from simplify.editor.loading import load_words, using_masked_model, using_parser
from simplify.editor.warnings import harms
from simplify.runs.for_editor import learned_substitutes
from simplify.sentences.suggestions import Construction, Suggestion, split_plainly, suggest
from simplify.words.glossary import Explanation, Glossary, explanations
from simplify.words.marking import Mark, mark
from simplify.words.substitutes import Substitute, substitutes
from simplify.words.vocabulary import Vocabulary

MAX_PARSED_CHARACTERS = 1500
LEARNED_CONFIDENCE = 0.5  # A learned rule knows nothing of the sentence at hand.
LIKELY_SPLIT = 0.5
# Deletion is predicted poorly, and a form can seldom spare a line, so this hint is rare and weak.
LIKELY_DELETE = 0.7


class LineReport(NamedTuple):
    marks: list[Mark]
    findings: list[Finding]
    level: float | None


class WordHelp(NamedTuple):
    substitutes: list[Substitute]
    explanations: list[Explanation]


class SentenceHelp(NamedTuple):
    suggestions: list[Suggestion]
    hints: list[str]


def report_on(
    text: str,
    original: str,
    vocabulary: Vocabulary | None,
    max_difficulty: float | None,
    glossary: Glossary,
    brief: Brief = NO_BRIEF,
) -> LineReport:
    """A line's level is that of its hardest sentence."""
    if is_foreign(text):
        return LineReport([], [Finding(NOT_ENGLISH, NOT_ENGLISH_MESSAGE.format("This line"))], None)
    load_words()
    sentences = split_sentences(written := one_line(clean_rewrite(text)))
    return LineReport(
        mark(text, vocabulary, max_difficulty, glossary),
        harms([(clean(original), written)], brief)[0] if original else [],
        max(line_levels(sentences), default=None),
    )


def help_with_word(
    text: str, start: int, end: int, vocabulary: Vocabulary, glossary: Glossary, wait: bool = True
) -> WordHelp:
    require_english([text], "This line")
    ranked = enumerate(learned_substitutes(text[start:end]), 1)
    learned = {word: LEARNED_CONFIDENCE / rank for rank, word in ranked}
    with using_masked_model(wait) as use_model:
        found = substitutes(text, start, end, vocabulary, extra=learned, use_model=use_model)
    return WordHelp(found, explanations(text, start, end, vocabulary, glossary))


def help_with_sentences(texts: Sequence[str]) -> list[SentenceHelp]:
    """A text that is too long or not English gets no help."""
    texts = ["" if len(t) > MAX_PARSED_CHARACTERS or is_foreign(t) else clean(t) for t in texts]
    with using_parser():
        decisions = predict(texts) or [Decision(0, 0)] * len(texts)
        return [
            SentenceHelp(_suggestions(text), _hints(text, decision))
            for text, decision in zip(texts, decisions, strict=True)
        ]


def _suggestions(text: str) -> list[Suggestion]:
    if has_parser():
        return suggest(text)
    parts = split_plainly(text)
    return [Suggestion(Construction.COORDINATION, parts, safe=True)] if len(parts) > 1 else []


def _hints(text: str, decision: Decision) -> list[str]:
    if len(split_sentences(text)) != 1:  # The model judges single sentences.
        return []
    likely = {"split": decision.split >= LIKELY_SPLIT, "delete": decision.delete >= LIKELY_DELETE}
    return [hint for hint, is_likely in likely.items() if is_likely]
