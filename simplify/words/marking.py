"""Marks what readers may stumble on. Uses no model, so it can run while a writer types."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from corpus_text.forms import lemmas
from corpus_text.qualifiers import NEGATIONS
from corpus_text.words import STOP_WORDS, WORD
from readability.word_difficulty import word_difficulty
from simplify.words import wordnet
from simplify.words.glossary import Glossary, built_in_glossary, find_terms, look_up
from simplify.words.neighbours import is_name, likely_forms, neighbours
from simplify.words.opposites import is_negative
from simplify.words.phrases import DOUBLE_NEGATIVE, HIDDEN_VERB, Match, entry_for, find_phrases
from simplify.words.safe import options_for
from simplify.words.vocabulary import Vocabulary, default_vocabulary

_ADDRESS = re.compile(r"(?<!\S)\S*?(?:@|://|www\.|\.(?:gov|com|org|net|edu)\b)\S*")
_LIGHT_VERB_AND_NOUN = re.compile(
    r"\b(?:ma(?:kes?|de|king)|(?:conduct|perform)(?:s|ed|ing)?|undert(?:akes?|aken|ook|aking)"
    r"|carr(?:y|ies|ied|ying) out) (?:an?|the|any) (?:[a-z]+ )??"
    r"([a-z]+(?:[ts]ion|ment|[ae]nce|al|sis|ure))s?\b",
    re.IGNORECASE,
)
_ACTION_OF = re.compile(r"\b(?:by|for|in|through|during|after|before) (the ([a-z]+ation) of)\b")
_NEGATIONS = NEGATIONS - {"neither", "nor"}  # The two make one negation.
_NEGATIVE_WORDS = frozenset({"unless", "without", "except", "fail", "deny", "refuse", "lack"})
_CLAUSE_BREAKS = frozenset(
    {"and", "or", "nor", "but", "if", "because", "when", "that", "which", "who", "only", "so"}
)
_CLAUSE_PUNCTUATION = re.compile(r"[,;:()—–/|]|[.?!]\s")
_PREFIXES = frozenset({"anti", "non", "pre", "sub", "multi", "semi"})
_EASY = 0.25  # The difficulty of a word that people rated "easy" in CompLex
_PREFIX_REACH = 3  # Words between "not" and "ineligible"


class MarkKind(StrEnum):
    HARD_WORD = "hard_word"
    PHRASE = "phrase"
    HIDDEN_VERB = "hidden_verb"
    DOUBLE_NEGATIVE = "double_negative"


_KINDS = {HIDDEN_VERB: MarkKind.HIDDEN_VERB, DOUBLE_NEGATIVE: MarkKind.DOUBLE_NEGATIVE}


@dataclass(frozen=True)
class Mark:
    start: int
    end: int
    kind: MarkKind
    message: str


def mark(
    sentence: str,
    vocabulary: Vocabulary | None = None,
    max_difficulty: float | None = None,
    glossary: Glossary | None = None,
) -> list[Mark]:
    """Return marks in order and without overlaps.

    A word is hard if it is off the list, above the difficulty (0 to 1), or in the glossary.
    """
    tokens = list(WORD.finditer(sentence))
    by_priority = (
        *_terms(sentence, glossary or {}, shortest=1),
        *_phrases(sentence),
        *_double_negatives(sentence, tokens),
        *_terms(sentence, built_in_glossary(), shortest=2),
        *_hidden_verbs(sentence),
        *_hard_words(sentence, tokens, vocabulary, max_difficulty),
    )
    taken = {i for found in _ADDRESS.finditer(sentence) for i in range(*found.span())}
    marks = []
    for candidate in by_priority:
        span = range(candidate.start, candidate.end)
        if taken.isdisjoint(span):
            taken.update(span)
            marks.append(candidate)
    return sorted(marks, key=lambda found: found.start)


def _hard_words(
    sentence: str,
    tokens: list[re.Match[str]],
    vocabulary: Vocabulary | None,
    max_difficulty: float | None,
) -> Iterator[Mark]:
    for token in tokens:
        word = _spelling(token).removesuffix("'s")
        if word in STOP_WORDS or len(word) < 3 or not word.isalpha():
            continue
        if word in _PREFIXES and sentence.startswith("-", token.end()):
            continue
        if vocabulary is not None and word not in vocabulary:
            if vocabulary is default_vocabulary() and _is_easy_here(word, token):
                continue
            message = "This word is not on your readers’ list."
        elif max_difficulty is not None and word_difficulty(word) > max_difficulty:
            message = "This word may be too hard for your readers."
        else:
            continue
        if not is_name(sentence, *token.span()):
            yield Mark(token.start(), token.start() + len(word), MarkKind.HARD_WORD, message)


def _is_easy_here(word: str, token: re.Match[str]) -> bool:
    """The default list lacks "request" for its formal verb, but the noun is easy."""
    if word_difficulty(word) > _EASY:
        return False
    reading = next(iter(likely_forms(word, neighbours(token.string, *token.span()))), None)
    is_plain = reading is not None and not entry_for(reading.lemma, reading.part)
    return is_plain and look_up([word], built_in_glossary()) is None


def _terms(sentence: str, glossary: Glossary, shortest: int) -> Iterator[Mark]:
    for start, end, explanation in find_terms(sentence, glossary, shortest):
        yield Mark(
            start, end, MarkKind.HARD_WORD, f"Readers may need this explained: {explanation}"
        )


def formal_phrases(sentence: str) -> Iterator[Match]:
    """Skip a phrase that is often plain ("refers to"), unless its conditions show it is not."""
    for match in find_phrases(sentence):
        phrase = match.phrase
        if phrase.is_single_word:
            continue  # The readers' list decides whether a single word is hard.
        is_often_plain = phrase.safe_when and phrase.one_sense.issuperset(phrase.replacements)
        is_often_plain = is_often_plain or phrase.wording in STOP_WORDS
        if not is_often_plain or any(options_for(sentence, match)):
            yield match


def _phrases(sentence: str) -> Iterator[Mark]:
    for match in formal_phrases(sentence):
        phrase = match.phrase
        last_word = list(WORD.finditer(sentence, match.start, match.end))[-1]
        if is_name(sentence, *last_word.span()):
            continue
        if kind := _KINDS.get(phrase.section):
            yield Mark(match.start, match.end, kind, f"Try “{phrase.replacements[0]}”.")
        else:  # Its plain words may not fit here. The menu offers those that do.
            yield Mark(match.start, match.end, MarkKind.PHRASE, "This wording is formal.")


def _hidden_verbs(sentence: str) -> Iterator[Mark]:
    found = [(match.span(), match[1]) for match in _LIGHT_VERB_AND_NOUN.finditer(sentence)]
    found += [(match.span(1), match[2]) for match in _ACTION_OF.finditer(sentence)]
    for (start, end), noun in found:
        if verb := wordnet.verb_behind(noun):
            yield Mark(start, end, MarkKind.HIDDEN_VERB, f"“{noun}” hides the verb “{verb}”.")


def _double_negatives(sentence: str, tokens: list[re.Match[str]]) -> Iterator[Mark]:
    """Mark the second of two negatives in a clause, so that the words between keep their marks."""
    spelled = [_spelling(token) for token in tokens]
    first: int | None = None
    for position, (token, word) in enumerate(zip(tokens, spelled, strict=True)):
        gap = sentence[tokens[position - 1].end() : token.start()] if position else ""
        if word in _CLAUSE_BREAKS or _CLAUSE_PUNCTUATION.search(gap):
            first = None
        if first is not None and _cancels(spelled[first], word, position - first):
            message = f"“{tokens[first][0]}” and “{token[0]}” are both negative. Say what is true."
            yield Mark(token.start(), token.end(), MarkKind.DOUBLE_NEGATIVE, message)
            first = None
        elif word in _NEGATIONS or word == "unless":
            first = position


def _cancels(first: str, word: str, distance: int) -> bool:
    if word in _NEGATIONS:
        # A second negated verb has its own clause: "Don't use words they won't know."
        negates_verb = word in ("not", "cannot") or word.endswith("n't")
        return first == "unless" or (word != first and not negates_verb)
    negative_word = not _NEGATIVE_WORDS.isdisjoint(lemmas(word))
    return negative_word or (distance <= _PREFIX_REACH and is_negative(word))


def _spelling(token: re.Match[str]) -> str:
    return token[0].lower().replace("’", "'")
