"""Giving a correction the contributed rewrites of the lines that it left unchanged."""

from collections import defaultdict, deque
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from documents.alignment import LineRewrite
from documents.models import Document, Rewrite, Version
from documents.publishing.lineage import lock_lineage
from documents.publishing.originals import free_slug
from documents.versions.contributions import replace_rewrites

# Not its comments or its unlinked sentences, which may repeat what the correction took out.
INHERITED = ("title", "origin", "target_level", "method", "references", "is_sample", "is_selection")
CREDITED = ("contributor_id", "decided_by_id", "decided_at")


def unchanged_lines(old: Document, new: Document) -> dict[int, int]:
    """Map the numbers of the old lines to those of the new lines that have the very same text."""
    places: defaultdict[str, deque[int]] = defaultdict(deque)
    for number, text in new.lines.order_by("number").values_list("number", "text").iterator():
        places[text].append(number)
    lines = old.lines.order_by("number").values_list("number", "text").iterator()
    return {number: places[text].popleft() for number, text in lines if places.get(text)}


def uncarried_versions() -> QuerySet[Version]:
    """Those that a correction of their document has yet to inherit."""
    return Version.objects.standing().filter(carried_to=None)


@transaction.atomic
def carry_version(version: Version, correction: Document, unchanged: Mapping[int, int]) -> None:
    """A copy with no rewrite is never shown. It only records that there was nothing to carry."""
    lock_lineage(correction)
    is_published = Document.objects.published().filter(pk=correction.pk).exists()
    if not (is_published and uncarried_versions().filter(pk=version.pk).exists()):
        return
    copy = Version.objects.create(
        document=correction,
        carried_from=version,
        slug=free_slug(correction.versions.all(), "slug", version.slug, "version"),
        state=Version.State.PUBLISHED,
        **{name: getattr(version, name) for name in (*INHERITED, *CREDITED)},
    )
    aligned = version.rewrites.values_list("line__number", "alignment")
    alignments = {unchanged[number] - 1: how for number, how in aligned if number in unchanged}
    replace_rewrites(copy, _renumbered(version, unchanged, correction), alignments)
    # Its text has been screened and published once, so it does not rejoin the moderators' queue.
    Version.objects.filter(pk=copy.pk).update(added_at=version.added_at, flags=[])


def _renumbered(
    version: Version, unchanged: Mapping[int, int], correction: Document
) -> list[LineRewrite]:
    """A rewrite of several merged lines holds only if all of them are unchanged."""
    own = Version.objects.standing().filter(document=correction, contributor=version.contributor)
    again = Rewrite.objects.filter(version__in=own.filter(carried_from=None, origin=version.origin))
    sent_again = set(again.exclude(text="").values_list("line__number", "text"))
    groups: defaultdict[int, list[tuple[Any, ...]]] = defaultdict(list)
    rows = version.rewrites.order_by("line")
    for number, action, text, into in rows.values_list(
        "line__number", "action", "text", "merged_into"
    ):
        groups[into or number].append((number, action, text, into))
    return [
        LineRewrite(unchanged[number] - 1, action, text, into and unchanged[into] - 1)
        for group in groups.values()
        if all(n in unchanged and (unchanged[n], text) not in sent_again for n, _, text, _ in group)
        for number, action, text, into in group
    ]
