"""Writing a line or a passage again, more simply."""

from hits.kinds.base import Kind, Question
from quality.checks.brief import check_with_brief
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
            question.note_on(text, *self.check(question, text))
        confidence = question.choice("confidence", CONFIDENCE, "Pick how sure you are.")
        first_key, away = (question.count(name) for name in ("first_key_ms", "away_ms"))
        return Answer(
            item=question.item,
            text=text,
            already_simple=text == original,
            confidence=confidence,
            typed=question.count("typed"),
            first_key_seconds=first_key and round(first_key / 1000, 1),
            corrections=question.count("corrections"),
            away_seconds=away and round(away / 1000, 1),
        )

    def check(self, question: Question, text: str) -> tuple[list[str], list[str]]:
        original = question.item.text
        if len(text) > MAX_ANSWER_CHARACTERS:
            return [f"This is too long. Use at most {MAX_ANSWER_CHARACTERS:,} letters."], []
        if refusal := check_garbage(original, text):
            return [refusal.message], []
        return [], [found.message for found in check_with_brief(original, text, question.brief)]
