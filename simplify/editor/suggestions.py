"""What the editor tells a writer about a piece of text. Nothing here reads or writes a draft."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.english import NOT_ENGLISH, NOT_ENGLISH_MESSAGE, is_foreign, require_english
from corpus_text.models.store import models_are_on, problem
from corpus_text.normalise import clean
from corpus_text.rewrites import clean_rewrite, graded_lines, one_line
from corpus_text.sentences import split_sentences
from corpus_text.words import count_words
from quality.checks.finding import Finding
from readability.advice import LONG_WORDS
from readability.scoring import line_levels
from simplify.decisions.model import Decision, predict
from simplify.editor.loading import load_words, using_masked_model, using_parser
from simplify.editor.warnings import harms
from simplify.runs.for_editor import learned_substitutes
from simplify.sentences.suggestions import Suggestion, suggest
from simplify.words.glossary import Explanation, Glossary, explanations
from simplify.words.marking import Mark, mark
from simplify.words.masked_model import has_masked_model
from simplify.words.substitutes import Substitute, substitutes
from simplify.words.vocabulary import Vocabulary

MAX_PARSED_CHARACTERS = 1500
LEARNED_CONFIDENCE = 0.5  # A learned rule knows nothing of the sentence at hand.
LIKELY_SPLIT = 0.5
# Deletion is predicted poorly, and a form can seldom spare a line, so this hint is rare and weak.
LIKELY_DELETE = 0.7
NO_MODEL = "The model that fits a word to its sentence is {}, so only the surest words are offered."


class LineReport(NamedTuple):
    marks: list[Mark]
    findings: list[Finding]
    level: float | None


class WordHelp(NamedTuple):
    substitutes: list[Substitute]
    explanations: list[Explanation]
    note: str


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
    written = clean_rewrite(text)
    return LineReport(
        mark(text, vocabulary, max_difficulty, glossary),
        harms([(clean(original), one_line(written))], brief)[0] if original else [],
        max(line_levels(graded_lines(written)), default=None),
    )


def help_with_word(
    text: str,
    start: int,
    end: int,
    vocabulary: Vocabulary,
    glossary: Glossary,
    wait: bool = True,
    brief: Brief = NO_BRIEF,
) -> WordHelp:
    require_english([text], "This line")
    ranked = enumerate(learned_substitutes(text[start:end]), 1)
    learned = {word: LEARNED_CONFIDENCE / rank for rank, word in ranked}
    with using_masked_model(wait) as use_model:
        found = substitutes(
            text, start, end, vocabulary, extra=learned, use_model=use_model, brief=brief
        )
    note = (
        "" if use_model else NO_MODEL.format("still loading" if has_masked_model() else "not here")
    )
    if problem():
        note = "The site lacks its meaning model, so no word can be checked."
    return WordHelp(found, explanations(text, start, end, vocabulary, glossary), note)


def help_with_sentences(texts: Sequence[str], brief: Brief = NO_BRIEF) -> list[SentenceHelp]:
    """A text that is too long or not English gets no help, and none is offered unchecked."""
    texts = ["" if len(t) > MAX_PARSED_CHARACTERS or is_foreign(t) else clean(t) for t in texts]
    with using_parser():
        decisions = predict(texts) or [Decision(0, 0)] * len(texts)
        found = [[] if problem() else suggest(text, brief) for text in texts]
    return [
        SentenceHelp(steps, _hints(text, decision, steps))
        for text, decision, steps in zip(texts, decisions, found, strict=True)
    ]


def _hints(text: str, decision: Decision, steps: list[Suggestion]) -> list[str]:
    sentences = split_sentences(text)
    is_single = len(sentences) == 1  # The model judges single sentences.
    is_long = any(count_words(sentence) >= LONG_WORDS for sentence in sentences)
    hints = {
        "split": is_long or (is_single and decision.split >= LIKELY_SPLIT),
        "delete": is_single and decision.delete >= LIKELY_DELETE,
        "unchecked": bool(steps) and not models_are_on(),
    }
    return [hint for hint, applies in hints.items() if applies]
