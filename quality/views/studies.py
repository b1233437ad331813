"""Importing an old study."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.roles import role_required, signed_in
from quality.forms import StudyForm
from quality.models import Study
from quality.studies.importing import submit_study
from quality.views.access import ROLES
from web.forms import errors_on
from web.rates import rate_limited


@role_required(*ROLES)
@require_http_methods(["GET", "POST"])
@rate_limited("upload")
def new_study(request: HttpRequest) -> HttpResponseBase:
    """Reviewers and organisers."""
    form = StudyForm(request.POST, request.FILES) if request.method == "POST" else StudyForm()
    if form.is_valid():
        with errors_on(form, "file"):
            study = submit_study(signed_in(request), **form.cleaned_data)
            return redirect("quality:study", study.pk)
    return render(request, "quality/study.html", {"form": form})


@role_required(*ROLES)
@require_safe
def study_progress(request: HttpRequest, study_id: int) -> HttpResponseBase:
    """Whoever uploaded the file."""
    study = get_object_or_404(Study, owner=signed_in(request), pk=study_id)
    if study.pool:
        return redirect(study.pool)
    typed = {
        # A name that came from the refused file must not pass to the next one.
        "name": "" if study.name == study.file_name else study.name,
        "original_column": study.original_column,
        "answer_column": study.answer_column,
    }
    return render(request, "quality/study.html", {"study": study, "form": StudyForm(initial=typed)})
