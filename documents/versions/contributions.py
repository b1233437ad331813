"""Versions that people and systems contribute."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from accounts.roles import Visitor
from corpus_text.errors import InputError
from corpus_text.limits import MAX_LINE_CHARACTERS
from corpus_text.normalise import clean
from corpus_text.rewrites import clean_rewrite
from documents.alignment import LineRewrite
from documents.models import Alignment, Document, Rewrite, Version
from documents.models.moderated import WITH_CONTRIBUTOR
from documents.publishing.originals import free_slug
from documents.versions.rewrites import NewRewrite, store_rewrites
from jobs.models import due_in


@transaction.atomic
def create_version(
    document: Document,
    rewrites: Sequence[LineRewrite],
    *,
    contributor: User | None,
    origin: str,
    title: str,
    method: str,
    state: str = Version.State.SUBMITTED,
    slug: str = "",
    **fields: Any,
) -> Version:
    """Store a whole or partial version. Its scores and findings follow in jobs.

    A `LineRewrite` counts lines from 0: `LineRewrite(line.number - 1, "rewritten", text)`. `fields`
    are the version's others, such as `target_level`, `references` and `comments`.
    """
    if not Document.objects.published().filter(pk=document.pk).exists():
        raise InputError("Only a published document can have versions.")
    if not rewrites and state != Version.State.READING:
        raise InputError("A version must rewrite at least one line.")
    version = Version.objects.create(
        document=document,
        slug=free_slug(document.versions.all(), "slug", slug or title, "version"),
        contributor=contributor,
        origin=origin,
        title=clean(title)[:200],
        method=method,
        state=state,
        **fields,
    )
    if rewrites:
        replace_rewrites(version, rewrites)
    return version


@transaction.atomic
def replace_rewrites(
    version: Version, rewrites: Sequence[LineRewrite], alignments: Mapping[int, str] | None = None
) -> None:
    """Make these the version's rewrites, and have it scored and checked again.

    `alignments` go by the index of a line. Any other rewrite was written for its line.
    """
    document = version.document
    _check(rewrites, document.line_count)
    indexes = [rewrite.line for rewrite in rewrites]
    span = (min(indexes, default=0) + 1, max(indexes, default=0) + 1)
    stored = document.lines.filter(number__range=span).values_list("number", "pk", "text")
    lines = {number - 1: (pk, text) for number, pk, text in stored}
    absorbing = {rewrite.merged_into for rewrite in rewrites}
    version.checked_at, version.signature, version.covered = None, "", len(rewrites)
    version.flags = None
    Version.objects.filter(pk=version.pk).update(
        checked_at=None, flags=None, signature="", covered=len(rewrites), **due_in()
    )
    version.rewrites.all().delete()
    store_rewrites(
        [
            NewRewrite(
                version.pk,
                *lines[index],
                text=clean_rewrite(text),
                action=action,
                merged_into=None if into is None else into + 1,
                absorbs=index in absorbing,
                alignment=(alignments or {}).get(index, Alignment.GIVEN),
            )
            for index, action, text, into in rewrites
        ]
    )


def stored_rewrites(rewrites: QuerySet[Rewrite]) -> list[LineRewrite]:
    rows = rewrites.order_by("line").values_list("line__number", "action", "text", "merged_into")
    return [
        LineRewrite(number - 1, cast(Any, action), text, into and into - 1)
        for number, action, text, into in rows
    ]


def has_rewrites(version: Version, rewrites: Sequence[LineRewrite]) -> bool:
    """Would a version made of these be a copy of this one?"""
    as_stored = sorted(rewrite._replace(text=clean_rewrite(rewrite.text)) for rewrite in rewrites)
    return stored_rewrites(version.rewrites.all()) == as_stored


def has_text(version: Version) -> bool:
    """It has none while its file is being read, or if that failed."""
    return version.rewrites.exists() or version.own_sentences.exists()


def may_edit(version: Version, visitor: Visitor) -> bool:
    return version.state in WITH_CONTRIBUTOR and version.is_contributed_by(visitor)


def _check(rewrites: Sequence[LineRewrite], line_count: int) -> None:
    rewritten = {rewrite.line for rewrite in rewrites if rewrite.action == "rewritten"}
    seen = set()
    for index, action, text, into in rewrites:
        if not 0 <= index < line_count:
            fault = f"is not in the original, which has {line_count:,} lines"
        elif index in seen:
            fault = "has two rewrites. Put the parts of a split in one"
        elif bool(clean(text)) != (action == "rewritten"):
            fault = "must have text if it is rewritten, and none if it is deleted or merged"
        elif len(text) > MAX_LINE_CHARACTERS:
            fault = f"has a rewrite of more than {MAX_LINE_CHARACTERS:,} characters"
        elif into not in (rewritten if action == "merged" else {None}):
            fault = "must name a rewritten line if it is merged, and none otherwise"
        else:
            seen.add(index)
            continue
        raise InputError(f"Line {index + 1:,} {fault}.")
