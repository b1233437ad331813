"""The optional questionnaire, and reporting it so that nobody can be picked out.

Each reply is counted once, in a batch whose groups all have five people or more. Every report is a
sum of whole batches, so the difference between two reports is one too.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from hits.models import Background, Tally, Worker

SMALLEST_GROUP = 5
REST = "Pooled, or not said"  # Stored tallies hold these words.


class Question(NamedTuple):
    title: str
    asked: str
    options: list[str]


_LANGUAGES = """
    English Arabic Bengali Chinese Dutch French German Greek Hindi Italian Japanese Korean Persian
    Polish Portuguese Punjabi Romanian Russian Spanish Swahili Tagalog Tamil Telugu Turkish
    Ukrainian Urdu Vietnamese Yoruba Zulu
""".split()  # noqa: SIM905
QUESTIONS = {
    "first_language": Question(
        "First language", "What language did you learn first?", [*_LANGUAGES, "Some other language"]
    ),
    "age": Question("Age", "How old are you?", ["18 to 29", "30 to 44", "45 to 59", "60 or more"]),
    "education": Question(
        "Education",
        "How far did you go in school?",
        ["Did not finish high school", "High school", "Some college or a trade", "A degree"],
    ),
}


def count_replies(workers: QuerySet[Worker]) -> None:
    """Make a batch of these workers' new replies, once there are enough to say something."""
    with transaction.atomic():
        waiting = Background.objects.filter(worker__in=workers, tally=None)
        replies = list(waiting.select_for_update().order_by("pk"))
        groups = {name: _groups(getattr(one, name) for one in replies) for name in QUESTIONS}
        if any(found.keys() - {REST} for found in groups.values()):
            tally = Tally.objects.create(groups=groups)
            waiting.filter(pk__in=[one.pk for one in replies]).update(tally=tally)


def reported_groups(workers: QuerySet[Worker]) -> list[dict[str, Any]]:
    """Add up the batches that any of these workers were counted in."""
    batches = Background.objects.filter(worker__in=workers).values("tally")
    tallies = list(Tally.objects.filter(pk__in=batches))
    rows = []
    for name, question in QUESTIONS.items():
        total = sum((Counter(tally.groups[name]) for tally in tallies), Counter())
        rows += [
            {"question": question.title, "group": group, "workers": total[group]}
            for group in sorted(total, key=lambda group: (group == REST, group))
        ]
    return rows


def _groups(replies: Iterable[str]) -> dict[str, int]:
    """Pool the small groups. If the pool is small too, it takes in the smallest of the others."""
    counts = Counter(replies)
    shown = sorted((n, reply) for reply, n in counts.items() if reply and n >= SMALLEST_GROUP)
    rest = counts.total() - sum(n for n, _ in shown)
    if 0 < rest < SMALLEST_GROUP and shown:
        rest += shown.pop(0)[0]
    return {reply: n for n, reply in shown} | ({REST: rest} if rest else {})
