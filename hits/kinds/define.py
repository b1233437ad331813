"""Picking a word's definition, as in Kauchak's study of familiarity."""

import random
from collections import defaultdict

from corpus_text.errors import InputError
from corpus_text.frequency import zipf
from corpus_text.tables import read_table
from hits.kinds.base import (
    Kind,
    Question,
    Results,
    accepted_texts,
    details_table,
    rounded_mean,
    summary_table,
)
from hits.models import Campaign
from quality.models import Answer, Pool
from quality.pools.items import NewItem

OPTIONS = 4


class Define(Kind):
    """Its items come from the organiser's table."""

    name = Pool.Kind.DEFINE.value
    minutes_per_line = 0.25
    asks_lines = False

    def read(self, question: Question) -> Answer:
        options = (question.item.details or {})["options"]
        numbers = {str(number): option for number, option in enumerate(options, 1)}
        chosen = question.choice("choice", numbers, "Pick one meaning.")
        return Answer(item=question.item, text=numbers.get(str(chosen), ""))

    def results(self, campaign: Campaign) -> Results:
        right: defaultdict[str, list[bool]] = defaultdict(list)
        for word, details, text in accepted_texts(campaign):
            right[word].append(text == details["definition"])
        frequency = {word: zipf(word) for word in right}
        bands: defaultdict[int, list[bool]] = defaultdict(list)
        for word, answers in right.items():
            bands[int(frequency[word])] += answers
        summary = [
            [f"{n} to {n + 1}", len(bands[n]), rounded_mean(bands[n])] for n in sorted(bands)
        ]
        rows = [
            [word, frequency[word], len(answers), rounded_mean(answers)]
            for word, answers in right.items()
        ]
        return Results(
            summary_table(["frequency band (Zipf)", "answers", "share right"], summary),
            details_table(["word", "frequency (Zipf)", "answers", "share right"], rows),
        )


def definition_items(data: bytes, name: str) -> list[NewItem]:
    """Read a table of words and definitions. The wrong options are other words' definitions."""
    definitions: dict[str, str] = {}
    for row in read_table(data, name, ["word", "definition"]).rows:
        word, definition = row.cells["word"], row.cells["definition"]
        if not word or not definition:
            raise InputError(f"{name}, row {row.number}: give both a word and its definition.")
        if definitions.setdefault(word, definition) != definition:
            raise InputError(f"{name}, row {row.number}: “{word}” already has a definition.")
    distinct = list(dict.fromkeys(definitions.values()))
    if len(distinct) < OPTIONS:
        raise InputError(f"{name} needs at least {OPTIONS} different definitions.")
    items = []
    for word, right in definitions.items():
        options = random.sample(distinct, OPTIONS)
        if right not in options:
            options[random.randrange(OPTIONS)] = right
        items.append(NewItem(word, details={"options": options, "definition": right}))
    return items
