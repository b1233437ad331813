"""Every check, by its permanent id. Findings are stored under these ids, so never rename one."""

from typing import Literal, NamedTuple


class Check(NamedTuple):
    title: str
    effect: Literal["exclude", "hold"]


FACT_CHECKS: dict[str, Check] = {
    "changed_number": Check("Changed number, amount or date", "hold"),
    "dropped_number": Check("Dropped number, amount or date", "hold"),
    "added_number": Check("Invented number, amount or date", "hold"),
    "changed_unit": Check("Changed unit", "hold"),
    "dropped_blank": Check("Dropped blank of a form", "hold"),
    "dropped_term": Check("Dropped term to keep", "hold"),
    "changed_name": Check("Changed name", "hold"),
    "dropped_name": Check("Dropped name", "hold"),
    "added_name": Check("Invented name", "hold"),
    "negation": Check("Flipped negation", "hold"),
    "obligation": Check("Changed obligation", "hold"),
    "opposite": Check("Opposite word", "hold"),
    "swapped_parties": Check("Swapped or changed parties", "hold"),
    "lost_condition": Check("Lost condition or exception", "hold"),
    "dropped_item": Check("Dropped item of a rule", "hold"),
    "added_item": Check("Invented item of a rule", "hold"),
    "added_condition": Check("Invented condition", "hold"),
}

CHECKS: dict[str, Check] = {
    "empty": Check("Empty", "exclude"),
    "garbage": Check("Garbage", "exclude"),
    "not_english": Check("Not English", "exclude"),
    **FACT_CHECKS,
    "contradiction": Check("Contradicts the original", "hold"),
    "low_meaning": Check("Meaning not kept", "hold"),
    "too_near": Check("Too near to the original", "hold"),
    "too_far": Check("Too far from the original", "hold"),
    "not_simpler": Check("Not simpler", "hold"),
    "grammar": Check("Broken grammar", "hold"),
    "wrapper": Check("Chatbot-style wrapper", "hold"),
    "outlier": Check("Unlike its peers", "hold"),
    "low_confidence": Check("Low confidence", "hold"),
    "too_fast": Check("Too fast", "hold"),
    "not_typed": Check("Not typed here", "hold"),
    "same_text": Check("Same text as another worker", "hold"),
    "always_unchanged": Check("Always returns the original", "hold"),
}
