"""The thresholds by which answers are judged."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from typing import Any, Self

from corpus_text.errors import InputError
from quality.checks.meaning import PASS_MARK


def _rule(default: float, label: str, help: str, low: float = 0, high: float = 1) -> Any:
    return field(default=default, metadata={"label": label, "help": help, "min": low, "max": high})


@dataclass(frozen=True)
class Rules:
    """A threshold's metadata has a `label`, a `help` text, and the `min` and `max` allowed.

    `target_level` is the grade that a campaign asks for, or 0. It is not stored with the rest.
    """

    hold_changed_facts: bool = _rule(
        True, "Hold changed facts", "If off, changed facts are shown but the answer is accepted."
    )
    min_meaning: float = _rule(
        PASS_MARK,
        "Least meaning",
        "Hold an answer if the probability that it is faithful is below this.",
    )
    near_similarity: float = _rule(
        0.97,
        "Too near",
        "Hold an answer at least this similar to the original, unless it is simpler.",
    )
    far_similarity: float = _rule(
        0.3,
        "Too far",
        "Hold an answer less similar to the original than this, unless the model passes it.",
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
    target_level: float = 0

    @classmethod
    def thresholds(cls) -> list[Field]:
        return [rule for rule in fields(cls) if rule.metadata]

    def __post_init__(self) -> None:
        for rule in self.thresholds():
            label, low, high = (rule.metadata[key] for key in ("label", "min", "max"))
            value = getattr(self, rule.name)
            if not (isinstance(value, int | float) and low <= value <= high):
                raise InputError(f"“{label}” must be from {low} to {high}, not {value!r}.")
        if not 0 <= self.target_level <= 30:
            raise InputError(f"The target level must be from 0 to 30, not {self.target_level}.")

    def to_json(self) -> dict[str, Any]:
        return {rule.name: getattr(self, rule.name) for rule in self.thresholds()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """Rules stored before a threshold existed get its default."""
        return cls(**{r.name: stored[r.name] for r in cls.thresholds() if r.name in stored})
