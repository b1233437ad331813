"""Writing a line again, more simply."""

from hits.kinds.base import (
    Kind,
    Question,
)
from quality.checks.facts import check_facts
from quality.checks.garbage import check_garbage
from quality.models import Answer, Pool

MAX_ANSWER_CHARACTERS = 3000
# Pellow and Eskenazi (2014), Table 7, in plainer words.
CONFIDENCE = {"1": "Not at all", "2": "A little", "3": "So-so", "4": "Sure", "5": "Very sure"}


class Simplify(Kind):
    name = Pool.Kind.SIMPLIFY.value
    minutes_per_line = 2.75 / 4  # Pellow and Eskenazi (2014), 5.2.4.
    has_standard_training = True
    confidence = CONFIDENCE

    def read(self, question: Question) -> Answer:
        entered, original = question.entered, question.item.text
        text = entered.get("text", "")
        if entered.get("simple") and text not in ("", original):
            question.errors.append(
                "You wrote a new line and also ticked “already simple”. Pick one."
            )
        elif entered.get("simple"):
            text = original
        elif text != original:
            question.note_on(text, *self.check(original, text))
        confidence = question.choice("confidence", CONFIDENCE, "Pick how sure you are.")
        typed = entered.get(
            "typed", ""
        )  # Empty in a browser with no scripts, where we cannot tell.
        return Answer(
            item=question.item,
            text=text,
            already_simple=text == original,
            confidence=confidence,
            typed=int(typed) if typed.isdecimal() and len(typed) < 9 else None,
        )

    def check(self, original: str, text: str) -> tuple[list[str], list[str]]:
        if len(text) > MAX_ANSWER_CHARACTERS:
            return [f"This is too long. Use at most {MAX_ANSWER_CHARACTERS:,} letters."], []
        if refusal := check_garbage(original, text):
            return [refusal.message], []
        return [], [finding.message for finding in check_facts(original, text)]
