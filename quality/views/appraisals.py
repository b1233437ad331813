"""Recording the judgements of Table 9."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from accounts.roles import signed_in
from corpus_text.words import words
from quality.audits.drawing import next_in_audit
from quality.forms import AppraisalForm
from quality.models import Answer, Appraisal, Pool, Verdict
from quality.review.appraisals import appraise, next_in_sample
from quality.review.marking import marked_differences
from quality.review.reviews import verdicts_for
from quality.views.access import pool_page
from web.forms import errors_on


@pool_page("GET")
def sample(request: HttpRequest, pool: Pool) -> HttpResponseBase:
    """Reviewers, and the pool's organiser."""
    user, in_audit = signed_in(request), "audit" in request.GET
    following = next_in_audit(user, pool) if in_audit else next_in_sample(user, pool)
    if in_audit and not following:
        return redirect("quality:audit", pool.pk)
    verdict = verdicts_for(user, pool).filter(pk=following).first()
    initial = {"length": _length(verdict.answer)} if verdict else {}
    return _page(request, pool, verdict, AppraisalForm(initial=initial), is_sample=not in_audit)


@pool_page("GET", "POST")
def appraisal(request: HttpRequest, pool: Pool, answer_id: int) -> HttpResponseBase:
    """Reviewers, and the pool's organiser."""
    user, is_sample = signed_in(request), "sample" in request.GET
    verdict = get_object_or_404(verdicts_for(user, pool), answer__id=answer_id)
    earlier = getattr(verdict.answer, "appraisal", None)
    initial = model_to_dict(earlier) if earlier else {"length": _length(verdict.answer)}
    form = AppraisalForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with errors_on(form):
            appraise(user, verdict, **form.cleaned_data)
            if "audit" in request.GET:
                return redirect(reverse("quality:sample", args=[pool.pk]) + "?audit=1")
            if is_sample:
                return redirect("quality:sample", pool.pk)
            messages.success(request, "Your judgements are saved.")
            queue = reverse("quality:queue", args=[pool.pk])
            return redirect(f"{queue}?{request.GET.urlencode()}#answer-{answer_id}")
    return _page(request, pool, verdict, form, is_sample)


def _page(
    request: HttpRequest, pool: Pool, verdict: Verdict | None, form: AppraisalForm, is_sample: bool
) -> HttpResponseBase:
    """The verdict and findings are not shown, so that they cannot sway the judgement."""
    context = {
        "pool": pool,
        "form": form,
        "is_sample": is_sample,
        "sampled": Appraisal.objects.filter(answer__verdict__pool=pool, is_sampled=True).count(),
    }
    if verdict:
        before, after = marked_differences(verdict.answer.item.text, verdict.answer.text, [])
        context |= {"answer_id": verdict.pk, "before": before, "after": after}
    return render(request, "quality/appraisal.html", context)


def _length(answer: Answer) -> str:
    gained = len(words(answer.text)) - len(words(answer.item.text))
    if not gained:
        return Appraisal.Length.SAME
    return Appraisal.Length.LONGER if gained > 0 else Appraisal.Length.SHORTER
