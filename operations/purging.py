"""Deleting rows for good, with all that refers to them."""

from collections.abc import Iterator

from django.core.files.storage import default_storage
from django.db import models
from django.db.models import FileField, ForeignObjectRel, Model, QuerySet

from jobs.removals import note_removals
from quality.census import discard_counts
from quality.checking.ballots import leave_to_twins
from quality.models import Answer
from quality.verdicts.settling import settle


def references_to(model: type[Model]) -> Iterator[ForeignObjectRel]:
    """Every foreign key to the model, from any package, even one with no reverse name."""
    for field in model._meta.get_fields(include_hidden=True):
        if isinstance(field, ForeignObjectRel) and not field.many_to_many:
            yield field


def stored_files(rows: QuerySet) -> Iterator[str]:
    for field in rows.model._meta.concrete_fields:
        if isinstance(field, FileField):
            yield from filter(None, rows.values_list(field.name, flat=True).iterator())


def purge(rows: QuerySet) -> None:
    """Delete the rows, their files and whatever depends on them, even where it is protected.

    Following the keys means that a table added later cannot keep a copy of erased text.
    Never give it rows that the ledger depends on.
    """
    if not rows.exists():
        return
    for reference in references_to(rows.model):
        if reference.on_delete in (models.CASCADE, models.PROTECT):
            dependants = reference.related_model._base_manager
            purge(dependants.filter(**{f"{reference.field.name}__in": rows}))
    for name in list(stored_files(rows)):
        default_storage.delete(name)
    rows.delete()


def purge_answers(ids: list[int]) -> None:
    """Their rewrites go too, and the items' other answers move up in the crowd versions."""
    answers = Answer.objects.filter(pk__in=ids)
    items = set(answers.values_list("item", flat=True))
    note_removals("erased_answer", answers)
    discard_counts(set(answers.values_list("item__pool", flat=True)))
    leave_to_twins(ids)
    purge(answers)
    settle(items)
