"""Changing a pool's thresholds."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render

from accounts.roles import signed_in
from quality.forms import RulesForm
from quality.judging import Rules
from quality.models import Pool
from quality.review.reviews import verdicts_for
from quality.verdicts.settling import pool_rules
from quality.verdicts.thresholds import change_rules, preview_rules
from quality.views.access import pool_page
from web.forms import errors_on


@pool_page("GET", "POST")
def thresholds(request: HttpRequest, pool: Pool) -> HttpResponseBase:
    """Reviewers may preview. The pool's owner and administrators may apply."""
    user = signed_in(request)
    form = RulesForm(request.POST or None, initial=pool_rules(pool).to_json())
    context: dict[str, Any] = {"pool": pool, "form": form, "may_apply": pool.is_run_by(user)}
    if form.is_valid():
        with errors_on(form):
            rules = Rules(**form.cleaned_data)
            if "apply" in request.POST:
                change_rules(user, pool, rules)
                messages.success(request, "The new thresholds are saved.")
                return redirect(pool)
            preview = preview_rules(pool, rules)
            examples = verdicts_for(user, pool).filter(pk__in=preview.examples)
            context |= {"preview": preview, "examples": examples}
    return render(request, "quality/thresholds.html", context)
