"""Hands suggestions and priorities down to the campaigns that ask for them."""

from collections.abc import Sequence
from itertools import islice

from django.db.models import Max, Q, QuerySet
from django.utils.timezone import now

from corpus_text.words import words
from hits.models import Advice, Campaign
from simplify.decisions.model import predict
from simplify.editor.loading import using_masked_model, using_parser
from simplify.editor.suggestions import help_with_sentences
from simplify.words.marking import Mark, MarkKind, mark
from simplify.words.substitutes import substitutes
from simplify.words.vocabulary import default_vocabulary

BATCH_ITEMS = 100
MAX_WORD_SUGGESTIONS = 4


def awaiting_advice() -> QuerySet[Campaign]:
    wanted = Q(show_suggestions=True) | Q(splits_first=True)
    return Campaign.objects.filter(wanted, state=Campaign.State.DRAFT, advised_at=None)


def advise(campaign: Campaign) -> bool:
    """Advise on the campaign's next few items, or record that none is left and return False."""
    advised = Advice.objects.filter(item__pool=campaign.pool_id)
    last = advised.aggregate(last=Max("pk"))["last"] or 0
    items = list(campaign.pool.items.filter(pk__gt=last).order_by("pk")[:BATCH_ITEMS])
    if not items:
        awaiting_advice().filter(pk=campaign.pk).update(advised_at=now())
        return False
    priorities = _priorities([item.text for item in items])
    rows = [
        Advice(
            item=item,
            priority=priority,
            suggestions=_suggestions(item.text) if campaign.show_suggestions else [],
        )
        for item, priority in zip(items, priorities, strict=True)
    ]
    Advice.objects.bulk_create(rows, ignore_conflicts=True)
    return True


def _priorities(texts: Sequence[str]) -> list[float]:
    with using_parser():
        decisions = predict(texts)
    if decisions is None:
        return [len(words(text)) for text in texts]
    return [decision.split for decision in decisions]


def _suggestions(text: str) -> list[str]:
    (sentence,) = help_with_sentences([text])
    on_words = filter(None, (_on_mark(text, found) for found in mark(text, default_vocabulary())))
    lines = list(dict.fromkeys(islice(on_words, MAX_WORD_SUGGESTIONS)))
    if any(len(step.sentences) > 1 for step in sentence.suggestions) or "split" in sentence.hints:
        lines.append("Try splitting this into shorter sentences.")
    return lines


def _on_mark(text: str, found: Mark) -> str | None:
    """Return a line of advice on a mark, if there is any to give."""
    with using_masked_model(wait=True):
        offered = substitutes(text, found.start, found.end, default_vocabulary())
    if offered and offered[0].is_likely:
        edit = offered[0].edit
        return f"“{text[edit.start : edit.end]}” → {edit.replacement}"
    return found.message if found.kind in (MarkKind.DOUBLE_NEGATIVE, MarkKind.HIDDEN_VERB) else None
