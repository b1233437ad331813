"""Turning accepted answers into line-aligned crowd versions.

A pool's first version of a document holds each line's best answer, its second the next best, and
so on. Each grade in `GRADES` also has a selection: every line's best answer that reaches it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from django.db import IntegrityError, transaction

from corpus_text.lines import TextLine
from db.bulk import insert_rows
from documents.models import Alignment, Line, Rewrite, Version, is_withdrawn
from documents.publishing.originals import free_slug
from documents.versions.linking import UNSURE
from documents.versions.rewrites import NewRewrite, score_later, store_rewrites
from quality.models import CrowdVersion, Item, Placement, Pool, Repeat
from quality.pools.passages import share_out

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


class _Passage(NamedTuple):
    """One of the places at which an item stands."""

    item: Item
    document_id: int
    number: int  # Of its first line.
    ids: list[int]
    lines: list[TextLine]


def _passages(items: Collection[Item]) -> list[_Passage]:
    by_id = {item.pk: item for item in items}
    item_of = {item.line_id: item for item in items if item.line_id}
    repeats = Repeat.objects.filter(item__in=by_id).values_list("line_id", "item_id")
    item_of |= {line_id: by_id[item_id] for line_id, item_id in repeats}
    standing = Line.objects.exclude(is_withdrawn("document"))
    rows = standing.values_list("document", "number", "pk", *TextLine._fields)
    firsts = list(rows.filter(pk__in=item_of))
    later: defaultdict[int, list[int]] = defaultdict(list)
    for document, number, pk, *_ in firsts:
        later[document] += range(number + 1, number + item_of[pk].span)
    found = {row[:2]: row for row in firsts}
    for document, numbers in later.items():
        found |= {row[:2]: row for row in rows.filter(document=document, number__in=numbers)}
    passages = []
    for document, first, pk, *_ in firsts:
        own = [found.get((document, first + n)) for n in range(item_of[pk].span)]
        if all(own):  # Or its document has just been withdrawn.
            ids, lines = zip(*((row[2], TextLine(*row[3:])) for row in own if row), strict=True)
            passages.append(_Passage(item_of[pk], document, first, list(ids), list(lines)))
    return passages


def _place_in_pool(pool: Pool, accepted: Mapping[Item, Sequence[Accepted]]) -> None:
    passages = _passages(accepted)
    on_lines = Rewrite.objects.filter(line__in=[pk for passage in passages for pk in passage.ids])
    columns = ["version__crowd__pool", "version", "line", "placement__answer", "checked_by", "pk"]
    placed, leaving = {}, set()
    rows = on_lines.annotate(is_gone=is_withdrawn("version")).values_list("is_gone", *columns)
    for is_gone, pool_id, version, line, answer_id, checked_by, pk in rows:
        if pool_id == pool.pk and is_gone:
            leaving.add(answer_id)  # Its withdrawal has yet to exclude it.
        elif pool_id == pool.pk:
            placed[version, line, answer_id, checked_by] = pk

    wanted = [
        ((passage.document_id, place), passage, answer)
        for passage in passages
        for place, answer in _places(
            [answer for answer in accepted[passage.item] if answer.answer_id not in leaving]
        )
    ]
    versions = _versions(pool, {where for where, _, _ in wanted})
    new: list[NewRewrite] = []
    sources: dict[tuple[int, int], int] = {}
    for where, passage, answer in wanted:
        # All of a passage's lines come and go together, so that two answers never mix.
        keys = [(versions[where], pk, answer.answer_id, answer.checked_by) for pk in passage.ids]
        if all(key in placed for key in keys):
            for key in keys:
                del placed[key]
        else:
            new += _rewrites(versions[where], passage, answer)
            sources |= {key[:2]: answer.answer_id for key in keys}
    Rewrite.objects.filter(pk__in=placed.values()).delete()
    if new:
        store_rewrites(new)
        stored = on_lines.values_list("version", "line", "pk")
        links = [(pk, sources[v, line]) for v, line, pk in stored if (v, line) in sources]
        insert_rows(Placement, ["rewrite_id", "answer_id"], links)
    score_later({key[0] for key in (*placed, *sources)})


def _rewrites(version_id: int, passage: _Passage, answer: Accepted) -> Iterator[NewRewrite]:
    shares = share_out(passage.lines, answer.text)
    for (first, *merged), text, confidence in shares:
        found = Alignment.DOUBTFUL if confidence < UNSURE else Alignment.AUTOMATIC
        alignment = found if len(shares) > 1 else Alignment.GIVEN
        rewrite = partial(NewRewrite, version_id, checked_by=answer.checked_by, alignment=alignment)
        yield rewrite(passage.ids[first], passage.lines[first].text, text, absorbs=bool(merged))
        for at in merged:
            into = passage.number + first
            yield rewrite(passage.ids[at], passage.lines[at].text, "", Rewrite.Action.MERGED, into)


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
