"""Turning accepted answers into line-aligned crowd versions.

A pool's first version of a document holds each line's best answer, its second the next best, and
so on. Each grade in `GRADES` also has a selection: every line's best answer that reaches it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from documents.models import Document, Line, Rewrite, Version
from documents.versions.rewrites import NewRewrite, score_later, store_rewrites
from quality.models import Item, Pool, Repeat

GRADES = (4, 6, 8)


class Accepted(NamedTuple):
    answer_id: int
    text: str
    level: float
    rank: float


class Place(NamedTuple):
    """Where an answer goes: the nth best version, or the selection for a grade."""

    number: int
    is_selection: bool = False

    def slug(self, pool: Pool) -> str:
        return f"{slug_prefix(pool)}{'grade-' if self.is_selection else ''}{self.number}"


def slug_prefix(pool: Pool) -> str:
    return f"crowd-{pool.pk}-"


def place_rewrites(accepted: Mapping[Item, Sequence[Accepted]]) -> None:
    """Make the items' rewrites match their accepted answers. The caller holds the items' locks."""
    by_pool: defaultdict[Pool, dict[Item, Sequence[Accepted]]] = defaultdict(dict)
    for item, answers in accepted.items():
        by_pool[item.pool][item] = answers
    for pool in sorted(by_pool, key=lambda pool: pool.pk):
        _place_in_pool(pool, by_pool[pool])


def _places(answers: Sequence[Accepted]) -> Iterator[tuple[Place, Accepted]]:
    best_first = sorted(answers, key=lambda answer: (-answer.rank, answer.answer_id))
    for number, answer in enumerate(best_first, 1):
        yield Place(number), answer
    for grade in GRADES:
        if reaching := next((a for a in best_first if round(a.level) <= grade), None):
            yield Place(grade, is_selection=True), reaching


def _place_in_pool(pool: Pool, accepted: Mapping[Item, Sequence[Accepted]]) -> None:
    items = {item.pk: item for item in accepted}
    item_of = {item.line_id: item for item in accepted if item.line_id}
    repeats = Repeat.objects.filter(item__in=items).values_list("line_id", "item_id")
    item_of |= {line_id: items[item_id] for line_id, item_id in repeats}
    lines = Line.objects.filter(pk__in=item_of).exclude(document__state=Document.State.WITHDRAWN)
    wanted = {
        (document_id, place, line_id): answer
        for line_id, document_id in lines.values_list("pk", "document_id")
        for place, answer in _places(accepted[item_of[line_id]])
    }
    versions = _versions(pool, {(document_id, place) for document_id, place, _ in wanted})
    new = {(versions[doc, place], line): answer for (doc, place, line), answer in wanted.items()}

    stale, touched = [], set()
    existing = Rewrite.objects.filter(line__in=item_of, answer_id__isnull=False)
    for pk, version_id, slug, line_id, answer_id in existing.values_list(
        "pk", "version_id", "version__slug", "line_id", "answer_id"
    ):
        if not slug.startswith(slug_prefix(pool)):
            continue
        answer = new.get((version_id, line_id))
        if answer and answer.answer_id == answer_id:
            del new[version_id, line_id]
        else:
            stale.append(pk)
            touched.add(version_id)
    Rewrite.objects.filter(pk__in=stale).delete()
    store_rewrites(
        [
            NewRewrite(version, line, item_of[line].text, answer.text, answer_id=answer.answer_id)
            for (version, line), answer in new.items()
        ]
    )
    score_later(touched | {version_id for version_id, _ in new})


def _versions(pool: Pool, needed: set[tuple[int, Place]]) -> dict[tuple[int, Place], int]:
    """Return the id of the version for each (document, place), creating those that are missing."""
    keys = {(document_id, place.slug(pool)): (document_id, place) for document_id, place in needed}
    stored = Version.objects.filter(
        document__in={document_id for document_id, _ in keys}, slug__in={slug for _, slug in keys}
    ).values_list("document_id", "slug", "pk")
    ids = {(document_id, slug): pk for document_id, slug, pk in stored}
    if missing := sorted(keys.keys() - ids.keys(), key=keys.__getitem__):
        new = [_new_version(pool, *keys[key]) for key in missing]
        Version.objects.bulk_create(new, ignore_conflicts=True)
        ids = {(document_id, slug): pk for document_id, slug, pk in stored.all()}
    return {place: ids[key] for key, place in keys.items()}


def _new_version(pool: Pool, document_id: int, place: Place) -> Version:
    who = "Sample" if pool.is_sample else "Crowd"
    if place.is_selection:
        title = f"{who} answers at grade {place.number} or below"
        choice = f"the best accepted answer that reads at grade {place.number} or below"
    else:
        title = f"{who} answers, " + ("best" if place.number == 1 else f"choice {place.number}")
        choice = f"the accepted answer in place {place.number}"
    source = "Model-written samples" if pool.is_sample else "Answers by trained crowd workers"
    return Version(
        document_id=document_id,
        slug=place.slug(pool),
        title=title,
        origin=Version.Origin.CROWD,
        target_level=place.number if place.is_selection else pool.target_level,
        method=(
            f"{source} in “{pool.name}”, checked and ranked by meaning, simplicity, agreement "
            f"and confidence. Each line has {choice}."
        ),
        state=Version.State.PUBLISHED,
        is_sample=pool.is_sample,
        is_selection=place.is_selection,
    )
