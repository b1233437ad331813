"""The leaderboard's pages."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from rest_framework.exceptions import Throttled

from accounts.models import Role
from accounts.roles import role_required, signed_in
from evaluation.forms import EntryForm, RatingForm
from evaluation.leaderboard.entries import enter_system, may_remove, read_outputs, remove_entry
from evaluation.leaderboard.lines import hidden_from, side_by_side
from evaluation.leaderboard.ratings import human_scores, rate_entries
from evaluation.leaderboard.results import compare_entries
from evaluation.metrics import METRICS
from evaluation.models import Board, Entry
from releases.access import access_of
from releases.editions import is_available, why_unavailable
from releases.models import Release
from web.forms import errors_on
from web.links import public_url
from web.paging import page_of
from web.rates import address, rate_limited, too_many

LINES_PER_PAGE = 20


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    """Anyone. The board of the newest release, or of the demo's if there is no other."""
    newest = Release.objects.available().order_by("is_sample", "-pk").first()
    if newest is None:
        return render(request, "evaluation/no_board.html")
    return board(request, newest.name)


@require_safe
def board(request: HttpRequest, name: str) -> HttpResponse:
    """Anyone. It quotes no document."""
    release = get_object_or_404(Release, name=name)
    context: dict[str, Any] = {
        "release": release,
        "others": Release.objects.available().exclude(pk=release.pk).order_by("-pk"),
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
def lines(request: HttpRequest, name: str) -> HttpResponse:
    """Anyone. Restricted lines show only to those who have accepted the data licence."""
    board, failed = _board(name), "failed" in request.GET
    context = {
        "board": board,
        "release": board.release,
        "failed": failed,
        "hidden": hidden_from(board, request.user),
        "page": page_of(request, side_by_side(board, request.user, failed=failed), LINES_PER_PAGE),
    }
    return render(request, "evaluation/lines.html", context)


@require_safe
def entry(request: HttpRequest, name: str, entry_id: int) -> HttpResponse:
    """Anyone. `?against=` names another entry, for a paired test."""
    entry = _entry(name, entry_id)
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
def enter(request: HttpRequest, name: str) -> HttpResponse:
    """Anyone who has asked for access. Others are sent to ask."""
    board = _board(name)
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
        "api": public_url(request, reverse("api:board", args=[name])),
    }
    return render(request, "evaluation/enter.html", context)


@require_POST
def remove(request: HttpRequest, name: str, entry_id: int) -> HttpResponse:
    """The entry's owner, and moderators."""
    entry = _entry(name, entry_id)
    remove_entry(entry, request.user)
    messages.success(request, f"Removed {entry.name}.")
    return redirect(entry.board)


@role_required(Role.ORGANISER)
@require_http_methods(["GET", "POST"])
def rate(request: HttpRequest, name: str) -> HttpResponse:
    """Organisers."""
    board = _board(name)
    form = RatingForm(board, request.POST or None)
    if form.is_valid():
        with errors_on(form, "entries"):
            return redirect(rate_entries(board, owner=signed_in(request), **form.cleaned_data))
    return render(request, "evaluation/rate.html", {"release": board.release, "form": form})


def _board(name: str) -> Board:
    return get_object_or_404(Board.objects.available(), release__name=name)


def _entry(name: str, entry_id: int) -> Entry:
    return get_object_or_404(_board(name).entries, pk=entry_id)
