"""Turning accepted answers into line-aligned crowd versions.

A pool's first version of a document holds each line's best answer, its second the next best, and
so on. Each grade in `GRADES` also has a selection: every line's best answer that reaches it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import IntegrityError, transaction

from db.bulk import insert_rows
from documents.models import Line, Rewrite, Version, is_withdrawn
from documents.publishing.originals import free_slug
from documents.versions.rewrites import NewRewrite, score_later, store_rewrites
from quality.models import CrowdVersion, Item, Placement, Pool, Repeat

GRADES = (4, 6, 8)


class Accepted(NamedTuple):
    """A reviewer's fix has no `level` until a job has examined it."""

    answer_id: int
    text: str
    level: float | None
    checked_by: str


class Place(NamedTuple):
    """Where an answer goes: the nth best version, or the selection for a grade."""

    number: int
    is_selection: bool = False


def place_rewrites(best_first: Mapping[Item, Sequence[Accepted]]) -> None:
    """Make the items' rewrites match their accepted answers. The caller holds the items' locks."""
    by_pool: defaultdict[Pool, dict[Item, Sequence[Accepted]]] = defaultdict(dict)
    for item, answers in best_first.items():
        by_pool[item.pool][item] = answers
    for pool in sorted(by_pool, key=lambda pool: pool.pk):
        _place_in_pool(pool, by_pool[pool])


def _places(best_first: Sequence[Accepted]) -> Iterator[tuple[Place, Accepted]]:
    for number, answer in enumerate(best_first, 1):
        yield Place(number), answer
    for grade in GRADES:
        reaching = (a for a in best_first if a.level is not None and round(a.level) <= grade)
        if best := next(reaching, None):
            yield Place(grade, is_selection=True), best


def _place_in_pool(pool: Pool, accepted: Mapping[Item, Sequence[Accepted]]) -> None:
    items = {item.pk: item for item in accepted}
    item_of = {item.line_id: item for item in accepted if item.line_id}
    repeats = Repeat.objects.filter(item__in=items).values_list("line_id", "item_id")
    item_of |= {line_id: items[item_id] for line_id, item_id in repeats}

    on_lines = Rewrite.objects.filter(line__in=item_of)
    columns = ["version__crowd__pool", "version", "line", "placement__answer", "checked_by", "pk"]
    placed, leaving = {}, set()
    rows = on_lines.annotate(is_gone=is_withdrawn("version")).values_list("is_gone", *columns)
    for is_gone, pool_id, version, line, answer_id, checked_by, pk in rows:
        if pool_id == pool.pk and is_gone:
            leaving.add(answer_id)  # Its withdrawal has yet to exclude it.
        elif pool_id == pool.pk:
            placed[version, line, answer_id, checked_by] = pk

    lines = Line.objects.filter(pk__in=item_of).exclude(is_withdrawn("document"))
    wanted = [
        ((document_id, place), line, answer)
        for line, document_id in lines.values_list("pk", "document_id")
        for place, answer in _places(
            [answer for answer in accepted[item_of[line]] if answer.answer_id not in leaving]
        )
    ]
    versions = _versions(pool, {where for where, _, _ in wanted})
    new = {
        (versions[where], line): answer
        for where, line, answer in wanted
        if not placed.pop((versions[where], line, answer.answer_id, answer.checked_by), None)
    }
    Rewrite.objects.filter(pk__in=placed.values()).delete()
    if new:
        store_rewrites(
            [
                NewRewrite(version, line, item_of[line].text, a.text, checked_by=a.checked_by)
                for (version, line), a in new.items()
            ]
        )
        stored = on_lines.values_list("version", "line", "pk")
        sources = [(pk, new[v, line].answer_id) for v, line, pk in stored if (v, line) in new]
        insert_rows(Placement, ["rewrite_id", "answer_id"], sources)
    score_later({key[0] for key in (*placed, *new)})


def _versions(pool: Pool, needed: set[tuple[int, Place]]) -> dict[tuple[int, Place], int]:
    """Return the id of the version for each (document, place), creating those that are missing."""
    stored = pool.crowd_versions.filter(document__in={document for document, _ in needed})

    def standing() -> dict[tuple[int, Place], int]:
        rows = stored.exclude(is_withdrawn("version"))
        columns = rows.values_list("document", "number", "is_selection", "pk")
        return {(document, Place(n, is_selection)): pk for document, n, is_selection, pk in columns}

    ids = standing()
    if missing := sorted(needed - ids.keys()):
        stored.filter(is_withdrawn("version")).delete()  # Its place goes to a new version.
        for where in missing:
            # A judge of the document's other lines may be first.
            with suppress(IntegrityError), transaction.atomic():
                _add_version(pool, *where)
        ids = standing()
    return ids


def _add_version(pool: Pool, document_id: int, place: Place) -> None:
    who = "Sample" if pool.is_sample else "Crowd"
    if place.is_selection:
        title = f"{who} answers at grade {place.number} or below"
        choice = f"the best accepted answer that reads at grade {place.number} or below"
    else:
        title = f"{who} answers, " + ("best" if place.number == 1 else f"choice {place.number}")
        choice = f"the accepted answer in place {place.number}"
    source = "Model-written samples" if pool.is_sample else "Answers by trained crowd workers"
    slug = f"crowd-{pool.pk}-{'grade-' if place.is_selection else ''}{place.number}"
    version = Version.objects.create(
        document_id=document_id,
        slug=free_slug(Version.objects.filter(document=document_id), "slug", slug, "crowd"),
        title=title,
        origin=Version.Origin.CROWD,
        target_level=place.number if place.is_selection else pool.target_level,
        method=(
            f"{source} in “{pool.name}”, checked for meaning and then ranked by simplicity. "
            f"Each line has {choice}. A reviewer may have fixed or chosen it."
            + (" Answers that other workers confirmed come first." if pool.checking else "")
        ),
        state=Version.State.PUBLISHED,
        is_sample=pool.is_sample,
        is_selection=place.is_selection,
    )
    CrowdVersion.objects.create(
        version=version, pool=pool, document_id=document_id, **place._asdict()
    )
