"""What the two texts alone say about an answer, and the checks that set thresholds on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from Levenshtein import ratio

from quality.checks.facts import check_facts
from quality.checks.facts.passage import passage
from quality.checks.facts.quantities import quantities
from quality.checks.finding import Finding, quote
from quality.checks.garbage import check_garbage
from quality.checks.grammar import check_grammar
from quality.checks.meaning import Meaning, assess_meaning
from quality.checks.meaning.features import Pair, word_features
from quality.checks.rules import Rules
from quality.checks.simplicity import Simplicity, compare_simplicity
from readability.scoring import line_levels

BATCH = 200  # So few pairs that each line is still in the cache of passages at the last step.
# A heading or label cannot be put more simply just because its few words are rare.
MIN_HARD_LINE_WORDS = 6
# Unrelated English sentences have a Levenshtein ratio of up to this, through their letters alone.
CHANCE_SIMILARITY = 0.45
MIN_WORDS_KEPT = 0.15
UNRELATED_MEANING = 0.4
LEVEL_NOISE = 1.0  # Grades by which a mere change of word order can move a line.
NOTABLY_LONGER, MUCH_LONGER = 4, 12  # Words in one sentence.


@dataclass(frozen=True, slots=True)
class Evidence:
    """`findings` are those that no rule can change. `similarity` is the Levenshtein ratio."""

    findings: tuple[Finding, ...]
    meaning: Meaning
    similarity: float
    shares_words: bool
    simplicity: Simplicity
    level: float
    original_level: float

    def to_json(self) -> dict[str, Any]:
        """The tuples in the result become lists when it is stored."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        findings = (Finding(check, text, tuple(words)) for check, text, words in stored["findings"])
        harder_words, *rest = stored["simplicity"]
        parts = {
            "findings": tuple(findings),
            "meaning": Meaning(*stored["meaning"]),
            "simplicity": Simplicity(tuple(harder_words), *rest),
        }
        return cls(**{**stored, **parts})


def examine(pairs: Sequence[Pair]) -> list[Evidence]:
    """Examine each (original, answer). For "already simple", the answer is the original."""
    starts = range(0, len(pairs), BATCH)
    return [evidence for start in starts for evidence in _examine(pairs[start : start + BATCH])]


def _examine(pairs: Sequence[Pair]) -> Iterator[Evidence]:
    """Each step runs over all the pairs, which is a sixth faster than each pair through all."""
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    levels = dict(zip(texts, line_levels(texts), strict=True))
    refusals = {pair: check_garbage(*pair) for pair in pairs}
    readable = [pair for pair, refusal in refusals.items() if not refusal]
    facts = {pair: check_facts(*pair) for pair in readable}
    features = {pair: word_features(*pair, facts[pair]) for pair in readable}
    slips = {pair: check_grammar(*pair) for pair in readable}
    simplicity = {pair: compare_simplicity(*pair) for pair in readable}
    meanings = dict(zip(readable, assess_meaning(readable, list(features.values())), strict=True))

    for pair in pairs:
        original, answer = pair
        level, original_level = levels[answer], levels[original]
        if refusal := refusals[pair]:
            yield Evidence(
                (refusal,), Meaning(0.0), 0.0, False, Simplicity(), level, original_level
            )
            continue
        slip = slips[pair]
        shares_words = features[pair]["words_kept"] >= MIN_WORDS_KEPT or (
            not facts[pair] and _shares_facts(original, answer)
        )
        similarity = features[pair]["similarity"]
        if similarity < CHANCE_SIMILARITY and shares_words:
            similarity = max(similarity, _similarity_in_any_order(original, answer))
        yield Evidence(
            findings=(*facts[pair], slip) if slip else tuple(facts[pair]),
            meaning=meanings[pair],
            similarity=similarity,
            shares_words=shares_words,
            simplicity=simplicity[pair],
            level=level,
            original_level=original_level,
        )


def _shares_facts(original: str, answer: str) -> bool:
    """Whether an answer that changes no fact keeps a number, or a deed: "verify" as "confirm"."""
    before, after = passage(original), passage(answer)
    kept = before.deeds & after.deeds
    return bool(quantities(before)) or len(kept) > MIN_WORDS_KEPT * len(before.deeds)


def _similarity_in_any_order(original: str, answer: str) -> float:
    """Clauses that changed places lower the ratio as much as new words do. This undoes that."""
    in_order = (" ".join(sorted(text.lower().split())) for text in (original, answer))
    return min(ratio(*in_order), CHANCE_SIMILARITY)


def check_unchanged(
    original: str, evidence: Evidence, is_improvable: bool, rules: Rules
) -> Iterator[Finding]:
    """Leaving a line alone is honest, unless it is plainly hard or peers have improved it."""
    is_sentence = len(original.split()) >= MIN_HARD_LINE_WORDS
    if is_sentence and evidence.original_level >= rules.hard_level:
        yield Finding("too_near", "This line is hard to read, but it was left as it is.")
    elif is_improvable:
        yield Finding("too_near", "This line was left as it is, but most workers made it simpler.")


def is_improved_by_most(answers: Sequence[Evidence]) -> bool:
    """Whether most answers to a line, and at least two, are sound and clearly easier to read."""
    better = sum(not e.findings and e.original_level - e.level >= LEVEL_NOISE for e in answers)
    return better >= 2 and 2 * better > len(answers)


def check_changed(evidence: Evidence, rules: Rules) -> Iterator[Finding]:
    yield from _check_distance(evidence, rules)
    meaning = evidence.meaning
    is_doubtful = meaning.score < rules.min_meaning or meaning.entailment < rules.min_entailment
    if meaning.contradiction > rules.max_contradiction:
        yield Finding("contradiction", "This seems to go against what the original says.")
    elif is_doubtful and not evidence.findings:  # Those say what is wrong, and say it better.
        yield Finding("low_meaning", "This may not say the same thing as the original.")
    if finding := _check_simpler(evidence, rules):
        yield finding


def _check_simpler(evidence: Evidence, rules: Rules) -> Finding | None:
    words, _, lengthened = evidence.simplicity
    rise = evidence.level - evidence.original_level
    is_harder = rise > rules.max_level_rise
    if is_harder and words:
        return Finding("not_simpler", f"You brought in harder words: {quote(words)}.", words)
    if lengthened >= (NOTABLY_LONGER if is_harder else MUCH_LONGER):
        return Finding("not_simpler", "You made a sentence longer. Try to split it.")
    if rise > rules.max_level_rise + LEVEL_NOISE:
        return Finding("not_simpler", "This is harder to read than the original.")
    return None


def _check_distance(evidence: Evidence, rules: Rules) -> Iterator[Finding]:
    similarity, simplicity = evidence.similarity, evidence.simplicity
    is_simpler = simplicity.has_easier_word or simplicity.lengthened <= -NOTABLY_LONGER
    if similarity >= rules.near_similarity and not is_simpler:
        yield Finding("too_near", "This is almost the same as the original, and no simpler.")
    is_unrelated = (
        similarity < CHANCE_SIMILARITY
        and not evidence.shares_words
        and evidence.meaning.score < UNRELATED_MEANING
    )
    if is_unrelated or similarity < rules.far_similarity:
        yield Finding("too_far", "This has very little in common with the original.")
