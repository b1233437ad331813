"""The thresholds by which answers are judged."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Self

from corpus_text.errors import InputError


def _rule(default: float, label: str, help: str, low: float = 0, high: float = 1) -> Any:
    return field(default=default, metadata={"label": label, "help": help, "min": low, "max": high})


@dataclass(frozen=True)
class Rules:
    """Each field's metadata has a `label`, a `help` text, and the `min` and `max` allowed."""

    hold_changed_facts: bool = _rule(
        True, "Hold changed facts", "If off, changed facts are shown but the answer is accepted."
    )
    min_meaning: float = _rule(
        0.15, "Least meaning", "Hold an answer whose meaning score, from 0 to 1, is below this."
    )
    max_contradiction: float = _rule(
        0.9,
        "Contradiction",
        "With models, hold an answer that contradicts the original with a higher probability.",
    )
    min_entailment: float = _rule(
        0.008,
        "Least entailment",
        "With models, hold an answer that follows from the original with a lower probability.",
    )
    near_similarity: float = _rule(
        0.97,
        "Too near",
        "Hold an answer at least this similar to the original, unless it is simpler.",
    )
    far_similarity: float = _rule(
        0.3, "Too far", "Hold an answer that is less similar to the original than this."
    )
    hard_level: float = _rule(
        8.0,
        "Plainly hard line",
        "Hold “already simple” on a line at this reading level (US grade) or above.",
        high=30,
    )
    max_level_rise: float = _rule(
        0.5,
        "Not simpler",
        "Hold an answer whose harder words or longer sentences add more grades than this.",
        high=30,
    )
    outlier_similarity: float = _rule(
        0.5, "Outlier", "Hold an answer if at most one peer is more similar to it than this."
    )
    outlier_min_answers: int = _rule(
        5, "Answers needed for outliers", "Skip the outlier check in smaller groups.", 3, 1000
    )
    min_confidence: int = _rule(
        2, "Least confidence", "Hold an answer whose confidence, 1 to 5, is below this.", 1, 5
    )
    check_time: bool = _rule(True, "Check the time", "Hold answers that came too fast.")
    min_seconds_per_word: float = _rule(
        0.5,
        "Least seconds per word",
        "Per word of the original. “Already simple” needs only reading, so a third of this.",
        high=60,
    )
    min_typed_share: float = _rule(
        0.5,
        "Least share typed",
        "Hold an answer if less than this share of its new text came through input events.",
    )
    same_text_new_words: int = _rule(
        5,
        "Same text",
        "Hold equal answers from different workers that share this many words not in the original.",
        1,
        1000,
    )
    max_unchanged_share: float = _rule(
        0.7,
        "Always unchanged",
        "Hold unchanged lines from a worker who surely leaves more than this share unchanged.",
    )

    def __post_init__(self) -> None:
        for rule in fields(self):
            label, low, high = (rule.metadata[key] for key in ("label", "min", "max"))
            value = getattr(self, rule.name)
            if not (isinstance(value, int | float) and low <= value <= high):
                raise InputError(f"“{label}” must be from {low} to {high}, not {value!r}.")

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """Rules stored before a threshold existed get its default."""
        return cls(**{rule.name: stored[rule.name] for rule in fields(cls) if rule.name in stored})
