"""Showing a board's lines to those who may read them."""

from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, QuerySet

from accounts.roles import Visitor
from evaluation.models import Board, BoardLine, Entry, Output
from releases.editions import NEEDS_LICENCE


def hidden_from(board: Board, visitor: Visitor) -> int:
    """Return how many of the lines are restricted, if the visitor may not read those."""
    return board.line_count - board.lines.open_to(visitor).count()


def lines_to_simplify(board: Board, visitor: Visitor) -> str:
    if hidden_from(board, visitor):
        raise PermissionDenied(NEEDS_LICENCE)
    return "".join(f"{original}\n" for original in board.originals())


def side_by_side(board: Board, visitor: Visitor, *, failed: bool) -> QuerySet[BoardLine]:
    """Return the lines, each with the systems' outputs as `systems`, best first."""
    outputs = (
        Output.objects.filter(entry__kind=Entry.Kind.SYSTEM, fails__isnull=False)
        .select_related("entry")
        .defer("counts", "entry__report", "entry__breakdown")
        .order_by("-sari", "entry")
    )
    lines = board.lines.open_to(visitor)
    return (
        (lines.failed_by_all() if failed else lines)
        .select_related("line__document")
        .prefetch_related(Prefetch("outputs", outputs, to_attr="systems"))
        .order_by("position")
    )
