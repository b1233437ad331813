"""Giving a simpler word for the hardest in a line."""

from collections import Counter, defaultdict

from corpus_text.normalise import clean
from corpus_text.words import STOP_WORDS, WORD, words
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
from quality.checks.garbage import check_garbage
from quality.models import Answer, Pool
from quality.pools.items import NewItem
from readability.word_difficulty import word_difficulty

MAX_SUBSTITUTE_WORDS = 4


class Substitute(Kind):
    name = Pool.Kind.SUBSTITUTE.value
    minutes_per_line = 0.35

    def from_lines(self, lines: list[NewItem]) -> list[NewItem]:
        return list(filter(None, map(_mark_hardest_word, lines)))

    def read(self, question: Question) -> Answer:
        text, word = clean(question.entered.get("text", "")), (question.item.details or {})["word"]
        if question.entered.get("simple") and not text:
            return Answer(item=question.item, text=word, already_simple=True)
        if words(text) == words(word):
            question.errors.append("That is the same word. If no word is easier, tick the box.")
        elif len(words(text)) > MAX_SUBSTITUTE_WORDS or len(text) > 100:
            question.errors.append("Write one word, or a very short phrase.")
        elif refusal := check_garbage(word, text):
            question.errors.append(refusal.message)
        return Answer(item=question.item, text=text)

    def results(self, campaign: Campaign) -> Results:
        given: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for line, details, text in accepted_texts(campaign):
            given[line, details["word"]][text.lower()] += 1
        rows = [[*key, *top] for key, counts in given.items() for top in counts.most_common()]
        shares = [counts.most_common(1)[0][1] / counts.total() for counts in given.values()]
        summary = [
            [len(given), sum(counts.total() for counts in given.values()), rounded_mean(shares)]
        ]
        return Results(
            summary_table(["words", "answers", "share who gave the top answer"], summary),
            details_table(["sentence", "word", "substitute", "workers"], rows),
        )


def _mark_hardest_word(item: NewItem) -> NewItem | None:
    common = (match for match in WORD.finditer(item.text) if match[0].islower())
    candidates = [match for match in common if match[0].isalpha() and match[0] not in STOP_WORDS]
    if not candidates:
        return None
    hardest = max(candidates, key=lambda match: word_difficulty(match[0]))
    return item._replace(details={"word": hardest[0], "start": hardest.start()})
