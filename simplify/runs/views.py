"""The pages of the automatic simplifiers."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.licence import has_accepted_licence
from accounts.models import Role
from accounts.roles import has_role, role_required, signed_in
from corpus_text.errors import InputError
from documents.differences import differences
from documents.models import Version
from simplify.models import Run
from simplify.runs.browsing import KINDS, find_rules, with_evidence
from simplify.runs.forms import RunForm, TrialForm
from simplify.runs.requests import RUN_ROLES, listed_runs, simplify_now, start_run, statuses
from simplify.systems.catalogue import LLM, SYSTEMS, notice
from web.forms import errors_on
from web.paging import page_of
from web.rates import rate_limited
from web.receipts import stores_nothing


@stores_nothing
@require_http_methods(["GET", "HEAD", "POST"])
@rate_limited("score")
def systems(request: HttpRequest) -> HttpResponse:
    """Anyone. A POST tries a simplifier on the visitor's own text, and stores nothing."""
    found = statuses()
    may_pay = has_role(request.user, Role.ORGANISER)
    usable = [s.name for s in found if s.state == "ready" and (s.name != LLM or may_pay)]
    form = TrialForm(usable, request.POST or None)
    context: dict[str, Any] = {
        "systems": [s for s in found if not SYSTEMS[s.name].is_baseline],
        "baselines": [s for s in found if SYSTEMS[s.name].is_baseline],
        "form": form,
        "may_run": has_role(request.user, *RUN_ROLES),
    }
    if form.is_valid():
        from corpus_text.reading import read_text  # Slow to import.

        with errors_on(form, "text"):
            lines = [line.text for line in read_text(form.cleaned_data["text"])]
            outputs = simplify_now(form.cleaned_data["system"], lines, request.user)
            context["results"] = list(map(differences, lines, outputs))
            context["is_baseline"] = SYSTEMS[form.cleaned_data["system"]].is_baseline
            context["notice"] = notice(form.cleaned_data["system"])
            context["is_unchanged"] = lines == outputs
    return render(request, "simplify/runs/systems.html", context)


@require_safe
def rules(request: HttpRequest, system: str) -> HttpResponse:
    """Anyone. Evidence is restricted with the document that it quotes."""
    search, kind = request.GET.get("search", ""), request.GET.get("kind", "")
    context: dict[str, Any] = {"system": system, "search": search, "kind": kind}
    try:
        present = {rule.kind for rule in find_rules(system, request.user)}
    except InputError as error:
        return render(request, "simplify/runs/rules.html", context | {"problem": error})
    page = page_of(request, find_rules(system, request.user, search, kind), 30)
    shown = with_evidence(page.object_list, request.user)
    for rule in shown:
        rule["title"] = KINDS[rule["kind"]]
        for example in rule["evidence"]:
            example["sides"] = differences(example["original"], example["simplified"])
    context |= {
        "page": page,
        "rules": shown,
        "kinds": [(name, title) for name, title in KINDS.items() if name in present],
        "has_licence": has_accepted_licence(request.user),
    }
    return render(request, "simplify/runs/rules.html", context)


@role_required(*RUN_ROLES)
@require_http_methods(["GET", "HEAD", "POST"])
def runs(request: HttpRequest) -> HttpResponse:
    """Moderators and organisers."""
    form = RunForm(request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        with errors_on(form):
            start_run(signed_in(request), **form.cleaned_data)
            return redirect("simplify:runs")
    page = page_of(request, listed_runs().order_by("-pk"), 20)
    is_busy = any(run.state == Run.State.WAITING for run in page)
    visible = Version.objects.visible_to(request.user).filter(pk__in=[r.version_id for r in page])
    context = {"form": form, "page": page, "is_busy": is_busy, "visible": set(visible)}
    return render(request, "simplify/runs/runs.html", context)
