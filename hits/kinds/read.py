"""Reading a passage, and answering questions about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils.safestring import SafeString, mark_safe

from corpus_text.errors import InputError
from corpus_text.writing import blocks, html_of
from hits.kinds.base import Kind, Question, Results, details_table, summary_table
from hits.models import Assignment, Campaign, Hit, Passage, PassageText, Reading, Visit
from hits.reader_studies import dealing, results
from quality.models import Answer, Item, Pool


class Asked(NamedTuple):
    """A question as a reader has it. Nothing in it says which option is right."""

    text: str
    options: list[str]


@dataclass
class Sheet(Question):
    """A passage in the reader's version. Its questions come once they have read it."""

    html: str = ""
    asked: Sequence[Asked] = ()
    is_read: bool = True


class Marks(NamedTuple):
    answer: Answer
    choices: list[str]


def as_html(text: PassageText, *, marked: bool = False) -> SafeString:
    """A reader is never shown which lines are the original's."""
    return mark_safe(html_of(blocks(text.written(marked=marked))))  # It escapes the text.


class Read(Kind):
    """Its items stand for the passages of a reader study."""

    name = Pool.Kind.READ.value
    minutes_per_line = 1  # See hits.reader_studies.design.
    asks_lines = False
    picks_hits = True

    def check_ready(self, campaign: Campaign) -> None:
        passages = Passage.objects.filter(study=campaign.pk)
        if not passages.exists():
            raise InputError("Add a passage and its questions first.")
        if bare := passages.filter(questions=None).first():
            raise InputError(f"{bare} has no question. Give it one, or remove it.")
        texts = PassageText.objects.filter(passage__in=passages)
        whole = passages.comparable().quotable(campaign.reader_study)
        gone = passages.filter(texts__in=texts.exclude(pk__in=texts.showable()))
        if broken := gone.first() or passages.exclude(pk__in=whole).first():
            raise InputError(f"A text of {broken} can no longer be shown. Remove that passage.")

    def still_asked(self, campaign: Campaign, items: QuerySet[Item]) -> QuerySet[Item]:
        return items.filter(passage__in=Passage.objects.comparable().filter(study=campaign.pk))

    def open_hits(self, visit: Visit, hits: QuerySet[Hit]) -> QuerySet[Hit]:
        return dealing.open_hits(visit, hits)

    def as_dealt(self, seat: Assignment, questions: list[Question]) -> list[Question]:
        if not (reading := dealing.reading_of(seat)):
            return []
        return [_sheet(reading.text, reading.token, reading.read_at is not None)]

    def as_sample(self, campaign: Campaign, questions: list[Question]) -> list[Question]:
        passages = Passage.objects.quotable(campaign.reader_study)
        text = PassageText.objects.showable().filter(passage__in=passages).first()
        return [_sheet(text, campaign.token, True)] if text else []

    def read(self, question: Question) -> Marks:
        assert isinstance(question, Sheet)
        choices = []
        for place, (_, options) in enumerate(question.asked, 1):
            numbers = {str(number): option for number, option in enumerate(options, 1)}
            chosen = question.choice(f"q{place}", numbers, f"Pick an answer to question {place}.")
            choices.append(numbers.get(str(chosen), ""))
        return Marks(Answer(item=question.item, text="Read, and answered."), choices)

    def store(self, seat: Assignment, replies: Sequence[Marks], seconds: float) -> None:
        if not replies:  # Its text was withdrawn. The passage must not wait for this answer.
            Item.objects.filter(entries__hit=seat.hit_id).update(judged=F("judged") + 1)
        for answer, choices in replies:
            super().store(seat, [answer], seconds)
            Reading.objects.filter(seat=seat).update(answer=answer, choices=choices)

    def results(self, campaign: Campaign) -> Results:
        study = campaign.reader_study
        return Results(
            summary_table(results.SUMMARY_COLUMNS, results.summary_rows(study)),
            details_table(results.ANSWER_COLUMNS, results.answer_rows(study)),
        )


def _sheet(text: PassageText, token: str, is_read: bool) -> Sheet:
    passage = text.passage
    asked = [Asked(one.text, dealing.options_of(one, token)) for one in passage.questions.all()]
    return Sheet(passage.item, html=as_html(text), asked=asked if is_read else [], is_read=is_read)
