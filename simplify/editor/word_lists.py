"""A writer's own vocabulary lists and glossaries."""

from datetime import datetime
from functools import lru_cache
from pathlib import PurePath

from django.core.files.base import File
from django.db import transaction
from django.db.models import F

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.limits import MEGABYTE
from corpus_text.normalise import clean
from jobs.models import due_in
from simplify.models import Draft, WordList
from simplify.words.glossary import Glossary, read_glossary
from simplify.words.vocabulary import Vocabulary, default_vocabulary, read_vocabulary

MAX_LISTS = 50
MAX_BYTES = 5 * MEGABYTE


def add_word_list(owner: User, kind: str, file: File, name: str = "") -> WordList:
    file_name = clean(str(file.name))
    if file.size > MAX_BYTES:
        raise InputError(
            f"{file_name} is larger than {MAX_BYTES // MEGABYTE} MB. "
            "Keep only the words and their explanations."
        )
    if owner.word_lists.count() >= MAX_LISTS:
        raise InputError(f"You have {MAX_LISTS} lists and glossaries already. Delete one first.")
    entries: list[str] | dict[str, str]
    if kind == WordList.Kind.VOCABULARY:
        entries = list(read_vocabulary(file.read(), file_name))
    else:
        entries = read_glossary(file.read(), file_name)
    name = clean(name) or PurePath(file_name).stem
    return WordList.objects.create(
        owner=owner, kind=kind, name=name[:100], size=len(entries), entries=entries
    )


@transaction.atomic
def delete_word_list(word_list: WordList) -> None:
    """Drafts that used it go back to the default."""
    drafts = Draft.objects.filter(vocabulary=word_list)
    drafts.update(totals=None, revision=F("revision") + 1, **due_in())
    word_list.delete()


def vocabulary_of(word_list: WordList | None) -> Vocabulary:
    return _vocabulary(word_list.pk, word_list.added_at) if word_list else default_vocabulary()


def glossary_of(word_list: WordList | None) -> Glossary:
    return _glossary(word_list.pk, word_list.added_at) if word_list else {}


# The time is part of each key because a restored database may give an id to another list.
@lru_cache(maxsize=32)
def _vocabulary(pk: int, added_at: datetime) -> Vocabulary:
    return Vocabulary(WordList.objects.get(pk=pk).entries)


@lru_cache(maxsize=32)
def _glossary(pk: int, added_at: datetime) -> Glossary:
    return WordList.objects.get(pk=pk).entries
