"""The leaderboard's pages."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from rest_framework.exceptions import Throttled

from accounts.models import Role
from accounts.roles import View, role_required, signed_in
from evaluation.forms import EntryForm, RatingForm
from evaluation.leaderboard.boards import moved_entry
from evaluation.leaderboard.entries import enter_system, may_remove, read_outputs, remove_entry
from evaluation.leaderboard.lines import hidden_from, side_by_side
from evaluation.leaderboard.ratings import human_scores, rate_entries
from evaluation.leaderboard.results import compare_entries
from evaluation.metrics import METRICS
from evaluation.models import Board
from releases.access import access_of
from releases.editions import is_available, why_unavailable
from releases.models import Release
from web.forms import errors_on
from web.links import public_url
from web.paging import page_of
from web.rates import address, rate_limited, too_many

LINES_PER_PAGE = 20


def _of_a_board(view: View) -> View:
    """Give the view the board in place of its release's name. A closed one's page says why."""

    @wraps(view)
    def with_board(request: HttpRequest, name: str, **kwargs: int) -> HttpResponseBase:
        if board := Board.objects.available().filter(release__name=name).first():
            return view(request, board, **kwargs)
        release = get_object_or_404(Release, name=name)
        if request.method == "POST":
            messages.error(request, "This leaderboard is closed, so nothing was changed.")
        if "entry_id" in kwargs and (moved := moved_entry(release, kwargs["entry_id"])):
            messages.info(
                request,
                f"Release {release} has been withdrawn, so this entry has moved to "
                f"{moved.board.release}. It is scored there on the lines that remain.",
            )
            return redirect(moved)
        return redirect("evaluation:board", name)

    return with_board


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    """Anyone. The board of the newest release, or of the demo's if there is no other."""
    is_replacing = Q(state=Release.State.BUILDING, replaces__isnull=False)
    standing = Release.objects.filter(Q(state=Release.State.PUBLISHED) | is_replacing)
    if not (releases := standing.newest_first()):
        return render(
            request, "evaluation/no_board.html", {"has_had_one": Release.objects.exists()}
        )
    return board(request, releases[0].name)


@require_safe
def board(request: HttpRequest, name: str) -> HttpResponse:
    """Anyone. It quotes no document."""
    release = get_object_or_404(Release, name=name)
    context: dict[str, Any] = {
        "release": release,
        "others": Release.objects.available().exclude(pk=release.pk).newest_first(),
    }
    board = Board.objects.available().filter(release=release).first()
    if board is None:
        context["unavailable"] = "" if is_available(release) else why_unavailable(release)
        empty = Board.objects.filter(release=release, state=Board.State.EMPTY)
        context["is_empty"] = empty.exists()
        return render(request, "evaluation/no_board.html", context)
    entries = list(board.entries.ranked().prefetch_related("rating_campaigns"))
    scored = [entry for entry in entries if entry.report]
    rated = human_scores(entries)
    context |= {
        "board": board,
        "rows": [(entry, rated.get(entry.pk)) for entry in entries],
        "is_rated": bool(rated),
        "scored": scored,
        # A row for each group of lines, with a cell for each entry.
        "breakdowns": {
            facet: list(zip(*(entry.breakdown[facet] for entry in scored), strict=True))
            for facet in ("domain", "level")
        },
    }
    return render(request, "evaluation/board.html", context)


@require_safe
@_of_a_board
def lines(request: HttpRequest, board: Board) -> HttpResponse:
    """Anyone. Restricted lines show only to those who have accepted the data licence."""
    failed = "failed" in request.GET
    context = {
        "board": board,
        "release": board.release,
        "failed": failed,
        "hidden": hidden_from(board, request.user),
        "page": page_of(request, side_by_side(board, request.user, failed=failed), LINES_PER_PAGE),
    }
    return render(request, "evaluation/lines.html", context)


@require_safe
@_of_a_board
def entry(request: HttpRequest, board: Board, entry_id: int) -> HttpResponse:
    """Anyone. `?against=` names another entry, for a paired test."""
    entry = get_object_or_404(board.entries, pk=entry_id)
    report = entry.report or {}
    others = entry.board.entries.ranked().filter(report__isnull=False).exclude(pk=entry.pk)
    against = next((other for other in others if str(other.pk) == request.GET.get("against")), None)
    differences = compare_entries(entry, against) if report and against else {}
    context = {
        "entry": entry,
        "release": entry.board.release,
        "others": others,
        "against": against,
        "metrics": [
            (title, report[key], report["intervals"].get(key), differences.get(key))
            for key, title in METRICS.items()
            if key in report
        ],
        "erased": entry.outputs.filter(is_erased=True).count(),
        "may_remove": may_remove(entry, request.user),
    }
    return render(request, "evaluation/entry.html", context)


@require_http_methods(["GET", "POST"])
@rate_limited("upload")
@_of_a_board
def enter(request: HttpRequest, board: Board) -> HttpResponse:
    """Anyone who has asked for access. Others are sent to ask."""
    if access_of(request.user) is None:
        return redirect(reverse("releases:access", query={"next": request.path}))
    form = EntryForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on(form, "file"):
            outputs = read_outputs(board, form.cleaned_data.pop("file"))
            with errors_on(form, "name"):
                sent = form.cleaned_data | {"outputs": outputs}
                try:
                    return redirect(
                        enter_system(board, signed_in(request), address(request), **sent)
                    )
                except Throttled as error:
                    return too_many(request, error.wait)  # type: ignore[attr-defined]
    context = {
        "board": board,
        "release": board.release,
        "form": form,
        "hidden": hidden_from(board, request.user),
        "entries_a_day": settings.RATE_LIMITS["entry"][0],
        "api": public_url(request, reverse("api:board", args=[board.release.name])),
    }
    return render(request, "evaluation/enter.html", context)


@require_POST
@_of_a_board
def remove(request: HttpRequest, board: Board, entry_id: int) -> HttpResponse:
    """The entry's owner, and moderators."""
    entry = get_object_or_404(board.entries, pk=entry_id)
    remove_entry(entry, request.user)
    messages.success(request, f"Removed {entry.name}.")
    return redirect(entry.board)


@role_required(Role.ORGANISER)
@require_http_methods(["GET", "POST"])
@_of_a_board
def rate(request: HttpRequest, board: Board) -> HttpResponse:
    """Organisers."""
    form = RatingForm(board, request.POST or None)
    if form.is_valid():
        with errors_on(form, "entries"):
            return redirect(rate_entries(board, owner=signed_in(request), **form.cleaned_data))
    return render(request, "evaluation/rate.html", {"release": board.release, "form": form})
