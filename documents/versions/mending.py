"""Changing a version's text and description, while it is a draft or after it was rejected."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from corpus_text.rewrites import clean_rewrite
from db.bulk import update_rows
from documents.models import Sentence, Version
from documents.models.moderated import WITH_CONTRIBUTOR
from documents.versions.contributions import has_text, replace_rewrites, stored_rewrites
from documents.versions.files import from_typed
from documents.versions.linking import derive_rewrites

DESCRIPTION = ("title", "origin", "method", "references", "comments", "target_level")


@transaction.atomic
def mend_version(version: Version, user: User, texts: Mapping[int, str], **given: Any) -> None:
    """Change the texts and the `DESCRIPTION` that are given, and have it all screened again.

    `texts` go by line number, or by sentence number if it came unaligned. An empty one is removed.
    """
    given["title"] = clean(given.get("title", "")) or version.title
    own = Version.objects.filter(pk=version.pk, contributor=user, state__in=WITH_CONTRIBUTOR)
    if not own.update(**given):
        raise PermissionDenied("Only its contributor edits a version, until it is submitted.")
    version.refresh_from_db()
    if not has_text(version):
        raise InputError(f"“{version}” has no text to edit. Send its text again.")
    if version.own_sentences.exists():
        _edit_sentences(version, {number: clean(text) for number, text in texts.items()})
        derive_rewrites(version)
    else:
        typed = {number: clean_rewrite(text) for number, text in texts.items()}
        earlier = stored_rewrites(version.rewrites.all())
        replace_rewrites(version, from_typed(typed, f"“{version}”", earlier))


def _edit_sentences(version: Version, texts: Mapping[int, str]) -> None:
    sentences = version.own_sentences.all()
    ids = dict(sentences.order_by("number").values_list("number", "pk"))
    if unknown := texts.keys() - ids.keys():
        raise InputError(f"There is no sentence {min(unknown)}. The last is {len(ids)}.")
    update_rows(Sentence, ["text"], [(text, ids[number]) for number, text in texts.items()])
    kept = [pk for number, pk in ids.items() if texts.get(number) != ""]
    if not kept:
        raise InputError("That would remove every sentence. Keep one, or discard the version.")
    if len(kept) < len(ids):
        sentences.filter(text="").delete()
        sentences.update(number=F("number") + len(ids))  # Out of the way, as numbers are unique.
        update_rows(Sentence, ["number"], enumerate(kept, 1))
