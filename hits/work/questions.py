"""A HIT's questions, and the server's check of every value that comes back."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from corpus_text.normalise import clean
from corpus_text.words import words
from db.prepared import Given, Select
from documents.models import Line, is_withdrawn
from hits.campaigns.ratings import ASPECTS, SCALE
from hits.models import Advice, Campaign
from quality.checks.facts import check_facts
from quality.checks.garbage import check_garbage
from quality.models import Answer, Item, Pool, Repeat

MAX_ANSWER_CHARACTERS = 3000
MAX_SUBSTITUTE_WORDS = 4
# Pellow and Eskenazi (2014), Table 7, in plainer words.
CONFIDENCE = {"1": "Not at all", "2": "A little", "3": "So-so", "4": "Sure", "5": "Very sure"}


@dataclass
class Question:
    """An item as the page shows it, with whatever the worker has entered."""

    item: Item
    before: str | None
    after: str | None
    suggestions: Sequence[str] = ()
    entered: dict[str, str] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    warned: str = ""  # A digest of the text that the warnings are about.

    @property
    def marked(self) -> tuple[str, str, str]:
        """The text before the marked word, the word, and the text after it."""
        text, details = self.item.text, self.item.details or {}
        start, word = details["start"], details["word"]
        return text[:start], word, text[start + len(word) :]

    @property
    def aspects(self) -> list[tuple[str, str, str]]:
        return [(name, asked, self.entered.get(name, "")) for name, asked in ASPECTS.items()]


def _neighbour(offset: int) -> Subquery:
    number = OuterRef("line__number") + offset
    lines = Line.objects.filter(document=OuterRef("line__document"), number=number)
    return Subquery(lines.exclude(is_withdrawn("document")).values("text"))


def _in_context(items: QuerySet[Item]) -> QuerySet[Any]:
    """Add the lines on either side of each item. Those that only withdrawn documents have go."""
    repeats = Repeat.objects.filter(item=OuterRef("pk")).exclude(is_withdrawn("line__document"))
    present = items.exclude(~Exists(repeats), is_withdrawn("line__document"))
    return present.annotate(before=_neighbour(-1), after=_neighbour(1)).order_by("pk")


_HIT_ITEMS = Select(lambda: _in_context(Item.objects.filter(entries__hit=Given("hit"))))


def hit_questions(hit_id: int) -> list[Question]:
    return [Question(item, item.before, item.after) for item in _HIT_ITEMS.rows(hit=hit_id)]


def sample_questions(campaign: Campaign) -> list[Question]:
    items = _in_context(campaign.pool.items.all())[: campaign.lines_per_hit]
    return [Question(item, item.before, item.after) for item in items]


def add_suggestions(questions: Sequence[Question]) -> None:
    advice = Advice.objects.in_bulk([question.item.pk for question in questions])
    for question in questions:
        if question.item.pk in advice:
            question.suggestions = advice[question.item.pk].suggestions


def read_answers(
    questions: Sequence[Question], posted: Mapping[str, str], campaign: Campaign
) -> list[Answer] | None:
    """Return the answers, or None after noting on each question what the worker should fix."""
    answers = []
    for question in questions:
        suffix = f"-{question.item.pk}"
        question.entered = {
            name.removesuffix(suffix): clean(posted[name])
            for name in posted
            if name.endswith(suffix)
        }
        answers.append(_READERS[campaign.pool.kind](question))
    if not campaign.block_paste:
        for answer in answers:
            answer.typed = None
    unseen = (q.warnings and q.warned != q.entered.get("warned") for q in questions)
    return None if any(q.errors for q in questions) or any(unseen) else answers


def check_text(original: str, text: str) -> tuple[list[str], list[str]]:
    """Return the errors, which refuse a rewrite, and the warnings, which do not."""
    if len(text) > MAX_ANSWER_CHARACTERS:
        return [f"This is too long. Use at most {MAX_ANSWER_CHARACTERS:,} letters."], []
    if refusal := check_garbage(original, text):
        return [refusal.message], []
    return [], [finding.message for finding in check_facts(original, text)]


def _simplification(question: Question) -> Answer:
    entered, original = question.entered, question.item.text
    text = entered.get("text", "")
    if entered.get("simple") and text not in ("", original):
        question.errors.append("You wrote a new line and also ticked “already simple”. Pick one.")
    elif entered.get("simple"):
        text = original
    elif text != original:
        question.errors, question.warnings = check_text(original, text)
        question.warned = hashlib.sha256(text.encode()).hexdigest()[:16]
    confidence = _choice(question, "confidence", CONFIDENCE, "Pick how sure you are.")
    typed = entered.get("typed", "")  # Empty in a browser with no scripts, where we cannot tell.
    return Answer(
        item=question.item,
        text=text,
        already_simple=text == original,
        confidence=confidence,
        typed=int(typed) if typed.isdecimal() and len(typed) < 9 else None,
    )


def _rating(question: Question) -> Answer:
    ratings = {
        name: _choice(question, name, SCALE, "Pick an answer in each row.") for name in ASPECTS
    }
    return Answer(item=question.item, ratings=ratings)


def _substitute(question: Question) -> Answer:
    text, word = question.entered.get("text", ""), question.marked[1]
    if question.entered.get("simple") and not text:
        return Answer(item=question.item, text=word, already_simple=True)
    if words(text) == words(word):
        question.errors.append("That is the same word. If no word is easier, tick the box.")
    elif len(words(text)) > MAX_SUBSTITUTE_WORDS or len(text) > 100:
        question.errors.append("Write one word, or a very short phrase.")
    elif refusal := check_garbage(word, text):
        question.errors.append(refusal.message)
    return Answer(item=question.item, text=text)


def _definition(question: Question) -> Answer:
    options = (question.item.details or {})["options"]
    numbers = {str(number): option for number, option in enumerate(options, 1)}
    chosen = _choice(question, "choice", numbers, "Pick one meaning.")
    return Answer(item=question.item, text=numbers.get(str(chosen), ""))


def _choice(question: Question, name: str, allowed: Mapping[str, str], error: str) -> int | None:
    if (value := question.entered.get(name, "")) in allowed:
        return int(value)
    if error not in question.errors:
        question.errors.append(error)
    return None


_READERS: dict[str, Callable[[Question], Answer]] = {
    Pool.Kind.SIMPLIFY: _simplification,
    Pool.Kind.RATE: _rating,
    Pool.Kind.SUBSTITUTE: _substitute,
    Pool.Kind.DEFINE: _definition,
}
