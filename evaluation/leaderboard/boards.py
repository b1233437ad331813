"""Giving each release a board, and closing the boards of withdrawn releases."""

from django.db import transaction

from db.states import transition
from documents.models import Line
from evaluation.leaderboard.entries import add_entry
from evaluation.leaderboard.held_out import HeldOut, HeldOutLine, held_out, still_held_out
from evaluation.models import Board, BoardLine, Entry
from evaluation.scoring import hold_out_references
from jobs.models import due_in
from releases.frozen.reading import open_release
from releases.models import Edition, HeldBack, Release

COPY = "Copy the input"
REFERENCES = "Human references"
SAMPLE_REFERENCES = "Sample references"  # No person wrote the demo's.


def add_missing_boards() -> None:
    for release in list(Release.objects.filter(state=Release.State.PUBLISHED, board=None)):
        Board.objects.get_or_create(release=release, defaults=due_in())


def delete_withdrawn_boards() -> None:
    """They wait, closed, until no replacement could still need their entries."""
    withdrawn = Board.objects.filter(release__state=Release.State.WITHDRAWN)
    replacements = Release.objects.filter(
        replaces__isnull=False, state__in=[Release.State.BUILDING, Release.State.PUBLISHED]
    )
    settled = Board.objects.exclude(state=Board.State.PREPARING)
    if withdrawn.exists() and not replacements.exclude(board__in=settled).exists():
        withdrawn.delete()


def prepare_board(board: Board) -> None:
    if board.state != Board.State.PREPARING or board.release.state != Release.State.PUBLISHED:
        return
    editions = {edition.kind: edition for edition in board.release.editions.all()}
    edition = editions.get(Edition.Kind.FULL) or editions[Edition.Kind.OPEN]
    old = _replaced_board(board.release)
    held_back = HeldBack.objects.filter(release=board.release).values_list("pairs", flat=True)
    hidden = held_back.first() or []
    with edition.file.open("rb") as file, open_release(file) as files:
        # A replacement keeps to what remains of the old board, so that its entries still count.
        chosen = still_held_out(files, _held_out_on(old), hidden) if old else None
        if not (chosen and chosen.lines):
            old, chosen = None, held_out(files, hidden)
    part, found, also_in_train, is_held_back = chosen
    lines = _with_ids(found)
    state = Board.State.READY if lines else Board.State.EMPTY
    facts = {"part": part, "line_count": len(lines), "also_in_train": also_in_train}
    with transaction.atomic():
        if (
            transition(board, Board.State.PREPARING, state, is_held_back=is_held_back, **facts)
            and lines
        ):
            _add_lines(board, lines)
            if old:
                _carry_entries(old, board)


def _held_out_on(board: Board) -> HeldOut:
    rows = board.lines.order_by("position").values_list(
        "line__document__name", "line__number", "original", "references", "domain", "level"
    )
    lines = list(map(HeldOutLine._make, rows))
    return HeldOut(board.part, lines, board.also_in_train, board.is_held_back)


def _with_ids(lines: list[HeldOutLine]) -> dict[int, HeldOutLine]:
    stored = Line.objects.filter(document__name__in={line.document for line in lines})
    ids = {(name, n): pk for name, n, pk in stored.values_list("document__name", "number", "pk")}
    return {ids[line.document, line.number]: line for line in lines}


def _replaced_board(release: Release) -> Board | None:
    earlier = release.replaces
    if earlier is None:
        return None
    ready = Board.objects.filter(release=earlier, state=Board.State.READY)
    return ready.first() or _replaced_board(earlier)


def _add_lines(board: Board, lines: dict[int, HeldOutLine]) -> None:
    BoardLine.objects.bulk_create(
        BoardLine(
            board=board,
            position=position,
            line_id=pk,
            original=line.original,
            references=line.references,
            domain=line.domain,
            level=line.level,
        )
        for position, (pk, line) in enumerate(lines.items(), 1)
    )
    originals = [line.original for line in lines.values()]
    add_entry(board, COPY, originals, kind=Entry.Kind.COPY, description="Changes nothing.")
    add_entry(
        board,
        SAMPLE_REFERENCES if board.release.is_sample else REFERENCES,
        hold_out_references([line.references for line in lines.values()])[0],
        kind=Entry.Kind.REFERENCES,
        description="One reference of each line, scored against the line's other references.",
    )


def _carry_entries(old: Board, new: Board) -> None:
    originals = new.originals()
    for entry in old.entries.filter(kind=Entry.Kind.SYSTEM).order_by("pk"):
        # The lock makes a takedown erase an output before it is copied, or else find the copy.
        stored = entry.outputs.select_for_update(of=["self"]).order_by("pk")
        rows = list(stored.values_list("line__original", "text", "is_erased"))
        texts = {original: text for original, text, _ in rows}
        outputs = [texts[original] for original in originals]
        carried = add_entry(
            new, entry.name, outputs, owner=entry.owner, description=entry.description
        )
        erased = [original for original, _, is_erased in rows if is_erased]
        carried.outputs.filter(line__original__in=erased).update(is_erased=True)
        carried.rating_campaigns.set(entry.rating_campaigns.all())
        Entry.objects.filter(pk=carried.pk).update(created_at=entry.created_at)
    for entry in old.entries.all():
        new.entries.filter(name=entry.name).update(earlier_ids=[*entry.earlier_ids, entry.pk])


def moved_entry(release: Release, entry_id: int) -> Entry | None:
    """Find an entry of a withdrawn release on the board that has taken its place."""
    entries = Entry.objects.filter(
        board__in=Board.objects.available(), board__release=release.successor
    )
    return next((entry for entry in entries if entry_id in entry.earlier_ids), None)
