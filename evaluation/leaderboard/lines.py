"""Showing a board's lines to those who may read them."""

from collections.abc import Iterator

from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, QuerySet

from accounts.licence import has_accepted_licence
from accounts.roles import Visitor
from documents.models import Rewrite, is_withdrawn
from evaluation.models import Board, BoardLine, Entry, Output
from releases.editions import NEEDS_LICENCE
from releases.exports.parallel_text import zip_parallel


def hidden_from(board: Board, visitor: Visitor) -> int:
    """Return how many of the lines are restricted, if the visitor may not read those."""
    restricted = board.lines.filter(line__document__redistributable=False)
    return 0 if has_accepted_licence(visitor) else restricted.count()


def lines_to_simplify(board: Board, visitor: Visitor) -> str:
    _require_every_line(board, visitor)
    return "".join(f"{original}\n" for original in board.originals())


def parallel_files(board: Board, visitor: Visitor) -> Iterator[bytes]:
    """Return a zip file of the lines and their references, for `corpus evaluate`."""
    if board.is_held_back:
        raise PermissionDenied("These references are held back. Enter the outputs to be scored.")
    _require_every_line(board, visitor)
    rows = board.lines.order_by("position").values_list(
        "line__document__name", "line__number", "original", "references"
    )
    return zip_parallel(
        (board.part, f"{document}\t{number}", original, *references)
        for document, number, original, references in rows
    )


def _require_every_line(board: Board, visitor: Visitor) -> None:
    if hidden_from(board, visitor):
        raise PermissionDenied(NEEDS_LICENCE)


def side_by_side(board: Board, visitor: Visitor, *, failed: bool) -> QuerySet[BoardLine]:
    """Return the lines, each with its `shown_references` and its `shown_outputs`, best first."""
    outputs = (
        Output.objects.filter(entry__kind=Entry.Kind.SYSTEM, fails__isnull=False)
        .select_related("entry")
        .defer("counts", "entry__report", "entry__breakdown")
        .order_by("-sari", "entry")
    )
    withdrawn = Rewrite.objects.filter(is_withdrawn("version"))
    lines = board.lines.open_to(visitor)
    return (
        (lines.failed_by_all() if failed else lines)
        .select_related("line__document")
        .prefetch_related(Prefetch("outputs", outputs))
        .prefetch_related(Prefetch("line__rewrites", withdrawn, to_attr="withdrawn_rewrites"))
        .order_by("position")
    )
