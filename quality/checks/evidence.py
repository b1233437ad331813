"""What the two texts alone say about an answer, and the checks that set thresholds on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from quality.checks.facts import check_facts
from quality.checks.finding import Finding, quote
from quality.checks.garbage import check_garbage
from quality.checks.grammar import check_grammar
from quality.checks.meaning import assess_meaning
from quality.checks.meaning.features import word_features
from quality.checks.rules import Rules
from quality.checks.simplicity import harder_words
from readability.scoring import line_levels

# A heading or label cannot be put more simply just because its few words are rare.
MIN_HARD_LINE_WORDS = 6
# One easier word in a long line lowers its level by about this many grades.
MIN_GAIN = 0.1
# Unrelated English sentences have a Levenshtein ratio of up to this, through their letters alone.
CHANCE_SIMILARITY = 0.5
MIN_WORDS_KEPT = 0.15


@dataclass(frozen=True, slots=True)
class Evidence:
    """`findings` are those that no rule can change. `similarity` is the Levenshtein ratio."""

    findings: tuple[Finding, ...]
    meaning: float
    contradiction: float
    similarity: float
    words_kept: float
    level: float
    original_level: float
    harder_words: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        findings = [[check, message, list(words)] for check, message, words in self.findings]
        return asdict(self) | {"findings": findings, "harder_words": list(self.harder_words)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        findings = (Finding(check, text, tuple(words)) for check, text, words in stored["findings"])
        tuples = {"findings": tuple(findings), "harder_words": tuple(stored["harder_words"])}
        return cls(**{**stored, **tuples})


def examine(pairs: Sequence[tuple[str, str]]) -> list[Evidence]:
    """Examine each (original, answer). For "already simple", the answer is the original."""
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    levels = dict(zip(texts, line_levels(texts), strict=True))
    scored, features, findings, harder = [], [], [], []
    for original, answer in pairs:
        if refusal := check_garbage(original, answer):
            found, answer = [refusal], ""  # It means nothing, so no model needs to read it.
        else:
            found = check_facts(original, answer)
        scored.append((original, answer))
        features.append(word_features(original, answer, found))
        if slip := check_grammar(original, answer):
            found.append(slip)
        findings.append(tuple(found))
        is_harder = answer and levels[answer] > levels[original]
        harder.append(harder_words(original, answer) if is_harder else ())
    return [
        Evidence(
            findings=findings[index],
            meaning=meaning.score,
            contradiction=meaning.contradiction,
            similarity=features[index]["similarity"],
            words_kept=features[index]["words_kept"],
            level=levels[pairs[index][1]],
            original_level=levels[pairs[index][0]],
            harder_words=harder[index],
        )
        for index, meaning in enumerate(assess_meaning(scored, features))
    ]


def check_unchanged(original: str, evidence: Evidence, rules: Rules) -> Iterator[Finding]:
    """Leaving a line alone is honest, unless the line is plainly hard."""
    is_sentence = len(original.split()) >= MIN_HARD_LINE_WORDS
    if is_sentence and evidence.original_level >= rules.hard_level:
        yield Finding("too_near", "This line is hard to read, but it was left as it is.")


def check_changed(evidence: Evidence, rules: Rules) -> Iterator[Finding]:
    gain = evidence.original_level - evidence.level
    if evidence.similarity >= rules.near_similarity and gain < MIN_GAIN:
        yield Finding("too_near", "This is almost the same as the original, and no simpler.")
    is_unrelated = evidence.similarity < CHANCE_SIMILARITY and evidence.words_kept < MIN_WORDS_KEPT
    if is_unrelated or evidence.similarity < rules.far_similarity:
        yield Finding("too_far", "This has very little in common with the original.")
    if evidence.contradiction > rules.max_contradiction:
        yield Finding("contradiction", "This seems to go against what the original says.")
    elif evidence.meaning < rules.min_meaning and not evidence.findings:
        yield Finding("low_meaning", "This may not say the same thing as the original.")
    if words := evidence.harder_words:
        yield Finding("not_simpler", f"You brought in harder words: {quote(words)}.", words)
    elif -gain > rules.max_level_rise:
        yield Finding("not_simpler", "This is harder to read. Try short sentences and easy words.")
