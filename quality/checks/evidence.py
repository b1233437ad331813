"""What the two texts alone say about an answer, and the checks that set thresholds on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import Any, Self

from Levenshtein import ratio

from corpus_text.english import NOT_ENGLISH, NOT_ENGLISH_MESSAGE, is_foreign
from corpus_text.words import count_words
from quality.checks.catalogue import FACT_CHECKS
from quality.checks.facts import check_facts
from quality.checks.finding import Finding, quote
from quality.checks.garbage import check_garbage
from quality.checks.grammar import check_grammar
from quality.checks.meaning import MODEL, PASS_MARK, Meaning, assess_meaning
from quality.checks.meaning.features import Pair
from quality.checks.rules import Rules
from quality.checks.simplicity import Simplicity, compare_simplicity
from readability.scoring import line_levels

BATCH = 100  # So few pairs that each line is still in the cache of passages at the last step.
# A heading or label cannot be put more simply just because its few words are rare.
MIN_HARD_LINE_WORDS = 6
# Unrelated English sentences have a Levenshtein ratio of up to this, through their letters alone.
CHANCE_SIMILARITY = 0.45
MIN_WORDS_KEPT = 0.15
FIRST_PASS_MARK = 0.15  # On the scale of the scores that version 0.1.0 stored.
LEVEL_NOISE = 1.0  # Grades by which a mere change of word order can move a line.
NOTABLY_LONGER, MUCH_LONGER = 4, 12  # Words in one sentence.


@dataclass(frozen=True, slots=True)
class Evidence:
    """`findings` are those that no rule can change. `similarity` is the Levenshtein ratio."""

    findings: tuple[Finding, ...]
    meaning: Meaning
    similarity: float
    simplicity: Simplicity
    level: float
    original_level: float

    def to_json(self) -> dict[str, Any]:
        """The tuples in the result become lists when it is stored."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        score, features, *rest = stored["meaning"]
        if isinstance(features, dict):
            meaning = Meaning(score, features, _findings(*rest))
        else:  # It stands in until the answer has been examined again.
            doubt = Finding("low_meaning", "This may not say what the original says.")
            meaning = Meaning(1 - score ** log(PASS_MARK, FIRST_PASS_MARK), {}, (doubt,))
        harder_words, *rest = stored["simplicity"]
        return cls(
            _findings(stored["findings"]),
            meaning,
            stored["similarity"],
            Simplicity(tuple(harder_words), *rest),
            stored["level"],
            stored["original_level"],
        )


def _findings(stored: Sequence[Sequence[Any]]) -> tuple[Finding, ...]:
    return tuple(Finding(check, message, tuple(words)) for check, message, words in stored)


def examine(pairs: Sequence[Pair]) -> list[Evidence]:
    """Examine each (original, answer). For "already simple", the answer is the original."""
    starts = range(0, len(pairs), BATCH)
    return [evidence for start in starts for evidence in _examine(pairs[start : start + BATCH])]


def _examine(pairs: Sequence[Pair]) -> Iterator[Evidence]:
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    levels = dict(zip(texts, line_levels(texts), strict=True))
    refusals = {pair: _check_language(pair[0]) or check_garbage(*pair) for pair in pairs}
    readable = [pair for pair, refusal in refusals.items() if not refusal]
    meanings = dict(zip(readable, assess_meaning(readable), strict=True))
    for pair in pairs:
        original, answer = pair
        both = levels[answer], levels[original]
        if refusal := refusals[pair]:
            both = (0.0, 0.0) if refusal.check == NOT_ENGLISH else both
            yield Evidence((refusal,), Meaning(1.0, {}), 0.0, Simplicity(), *both)
            continue
        findings = tuple(filter(None, [*check_facts(*pair), check_grammar(*pair)]))
        yield Evidence(
            findings, meanings[pair], _similarity(*pair), compare_simplicity(*pair), *both
        )


def _check_language(original: str) -> Finding | None:
    message = NOT_ENGLISH_MESSAGE.format("The original")
    return Finding(NOT_ENGLISH, message) if is_foreign(original) else None


def _similarity(original: str, answer: str) -> float:
    """Clauses that changed places lower the ratio as much as new words do. Sorting undoes that."""
    # Not `words`: both ratios must count the same numbers and signs.
    in_order = (" ".join(sorted(text.lower().split())) for text in (original, answer))
    return max(ratio(original.lower(), answer.lower()), min(ratio(*in_order), CHANCE_SIMILARITY))


def check_unchanged(
    original: str, evidence: Evidence, is_improvable: bool, rules: Rules
) -> Iterator[Finding]:
    """Leaving a line alone is honest, unless it is plainly hard or peers have improved it."""
    is_sentence = count_words(original) >= MIN_HARD_LINE_WORDS
    if is_sentence and evidence.original_level >= rules.hard_level:
        yield Finding("too_near", "This line is hard to read, but it was left as it is.")
    elif is_improvable:
        yield Finding("too_near", "This line was left as it is, but most workers made it simpler.")


def is_improved_by_most(answers: Sequence[Evidence]) -> bool:
    """Whether most answers to a line, and at least two, are sound and clearly easier to read."""
    better = sum(not e.findings and e.original_level - e.level >= LEVEL_NOISE for e in answers)
    return better >= 2 and 2 * better > len(answers)


def check_changed(evidence: Evidence, meaning: float, rules: Rules) -> Iterator[Finding]:
    passes = meaning >= rules.min_meaning
    yield from _check_distance(evidence, passes and evidence.meaning.method == MODEL, rules)
    # A sure finding says what is wrong, and says it better.
    if not passes and not any(finding.check in FACT_CHECKS for finding in evidence.findings):
        yield from evidence.meaning.doubts
    if finding := _check_simpler(evidence, rules):
        yield finding


def _check_simpler(evidence: Evidence, rules: Rules) -> Finding | None:
    words, lengthened = evidence.simplicity.harder_words, evidence.simplicity.lengthened
    rise = evidence.level - evidence.original_level
    is_harder = rise > rules.max_level_rise
    if is_harder and words:
        return Finding("not_simpler", f"You brought in harder words: {quote(words)}.", words)
    if lengthened >= (NOTABLY_LONGER if is_harder else MUCH_LONGER):
        return Finding("not_simpler", "You made a sentence longer. Try to split it.")
    if rise > rules.max_level_rise + LEVEL_NOISE:
        return Finding("not_simpler", "This is harder to read than the original.")
    return None


def _check_distance(evidence: Evidence, is_vouched: bool, rules: Rules) -> Iterator[Finding]:
    """New words are no fault if the model finds that they say the same."""
    similarity, simplicity = evidence.similarity, evidence.simplicity
    is_simpler = simplicity.has_easier_word or simplicity.lengthened <= -NOTABLY_LONGER
    if similarity >= rules.near_similarity and not is_simpler:
        yield Finding("too_near", "This is almost the same as the original, and no simpler.")
    kept = evidence.meaning.features.get("words_kept", 1)
    is_unrelated = similarity <= CHANCE_SIMILARITY and kept < MIN_WORDS_KEPT
    if (is_unrelated or similarity < rules.far_similarity) and not is_vouched:
        yield Finding("too_far", "This has very little in common with the original.")
