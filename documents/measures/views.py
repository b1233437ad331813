"""The pages of measures."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.roles import signed_in
from corpus_text.errors import InputError
from documents.catalogue.queries import of_published
from documents.intake.flags import flags_for
from documents.measures import registry
from documents.measures.forms import MeasureForm, ScoreForm, TableForm
from documents.measures.score_tables import read_uploaded_scores
from documents.measures.scores import NewScore, add_scores
from documents.models import Measure
from documents.publishing.moderation import open_decisions
from readability.measures import MEASURES
from web.forms import errors_on
from web.paging import page_of
from web.rates import rate_limited


def visible_measure(request: HttpRequest, name: str) -> Measure:
    return get_object_or_404(registry.measures_visible_to(request.user), name=name)


@require_safe
def measure_list(request: HttpRequest) -> HttpResponseBase:
    """Anyone. Unpublished measures show to their contributors and to moderators."""
    contributed = registry.measures_visible_to(request.user).filter(is_computed=False)
    # In reverse order of their states, those that wait for a moderator come first.
    page = page_of(request, contributed.order_by("-state", "title", "pk"))
    return render(request, "measures/list.html", {"page": page, "ours": MEASURES})


@login_required
@require_http_methods(["GET", "POST"])
@rate_limited("upload")
def new_measure(request: HttpRequest) -> HttpResponseBase:
    """Anyone with an account."""
    form = MeasureForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form, "name"):
            measure = registry.register_measure(signed_in(request), **form.cleaned_data)
            return redirect("documents:measure", measure.name)
    return render(request, "measures/new.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@rate_limited("upload")
def one_measure(request: HttpRequest, name: str) -> HttpResponseBase:
    """Anyone who may see it. Its contributor or a moderator may add scores."""
    measure = visible_measure(request, name)
    one, table = ScoreForm(), TableForm()
    if request.method == "POST":
        registry.check_may_change(signed_in(request), measure)
        if "table" in request.POST:
            table = TableForm(request.POST, request.FILES)
            saved = _add_table(request, measure, table)
        else:
            one = ScoreForm(request.POST)
            saved = _add_one(request, measure, one)
        if saved:
            return redirect("documents:measure", name)
    scores = (
        of_published(measure.scores.all()).select_related("document", "version").order_by("-pk")
    )
    context = {
        "measure": measure,
        "page": page_of(request, scores),
        "may_change": registry.may_change(request.user, measure),
        "decisions": open_decisions(measure, request.user),
        "flags": flags_for(measure, request.user),
        "one": one,
        "table": table,
    }
    return render(request, "measures/measure.html", context)


def _add_one(request: HttpRequest, measure: Measure, form: ScoreForm) -> bool:
    if form.is_valid():
        with errors_on(form):
            add_scores(signed_in(request), measure, [NewScore("Not saved", **form.cleaned_data)])
            messages.success(request, "The score is saved.")
    return not form.errors


def _add_table(request: HttpRequest, measure: Measure, form: TableForm) -> bool:
    if form.is_valid():
        with errors_on(form, "file"):
            scores, blank = read_uploaded_scores(form.cleaned_data["file"])
            count = add_scores(signed_in(request), measure, scores, form.cleaned_data["signature"])
            skipped = f" Rows with no score: {blank:,}." if blank else ""
            messages.success(request, f"Scores saved: {count:,}.{skipped}")
    return not form.errors


@login_required
@require_POST
def delete(request: HttpRequest, name: str) -> HttpResponseBase:
    """Its contributor or a moderator, while it is not published."""
    measure = visible_measure(request, name)
    try:
        registry.delete_measure(signed_in(request), measure)
        messages.success(request, f"“{measure}” is deleted.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect("documents:measures")
