"""The list of pools, and each one's overview, report and downloads."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.roles import role_required, signed_in
from quality.checks.catalogue import CHECKS
from quality.judging import signature
from quality.models import Pool, Study, Verdict
from quality.pools.items import ask_again, excused_items
from quality.review.judged_table import judged_table
from quality.review.kept_reports import report_of
from quality.review.reports import finding_counts, report_download, verdict_counts
from quality.review.reviews import with_held_counts
from quality.verdicts.model_work import why_answers_wait
from quality.verdicts.version_checks import outdated_versions
from quality.views.access import ROLES, pool_page
from web.downloads import download
from web.paging import page_of


@role_required(*ROLES)
@require_safe
def pool_list(request: HttpRequest) -> HttpResponseBase:
    """Reviewers see every pool, and organisers their own."""
    user = signed_in(request)
    pools = with_held_counts(Pool.objects.reviewed_by(user)).select_related("owner")
    context = {
        "page": page_of(request, pools.order_by("-pk"), 25),
        "why_answers_wait": why_answers_wait(),
        "outdated_versions": outdated_versions().count(),
        "reading": Study.objects.filter(owner=user, state=Study.State.READING),
    }
    return render(request, "quality/pools.html", context)


@pool_page("GET")
def overview(request: HttpRequest, pool: Pool) -> HttpResponseBase:
    """Reviewers, and the pool's organiser."""
    verdicts = pool.present_verdicts()
    reasons = finding_counts(verdicts.filter(state=Verdict.State.HELD))
    context = {
        "pool": pool,
        "counts": verdict_counts(verdicts),
        "reasons": [(check, CHECKS[check].title, count) for check, count in reasons],
        "excused": excused_items(pool).count(),
        "may_ask": pool.is_run_by(signed_in(request)),
        "signature": signature(),
    }
    return render(request, "quality/pool.html", context)


@pool_page("POST")
def ask_for_more(request: HttpRequest, pool: Pool) -> HttpResponseBase:
    """The pool's owner, and administrators."""
    ask_again(signed_in(request), pool)
    messages.success(request, "Those lines are short again. A running campaign will buy more.")
    return redirect(pool)


@pool_page("GET")
def report(request: HttpRequest, pool: Pool) -> HttpResponseBase:
    """Reviewers, and the pool's organiser."""
    if request.GET.get("format") == "csv":
        return report_download(report_of(pool).tables, f"pool-{pool.pk}")
    found = report_of(pool, may_lag=True)
    return render(request, "quality/report.html", {"pool": pool, **found._asdict()})


@pool_page("GET")
def answers_csv(request: HttpRequest, pool: Pool) -> HttpResponseBase:
    """Reviewers, and the pool's organiser. Each gets the answers that they may read."""
    verdicts = Verdict.objects.readable_by(signed_in(request)).filter(pool=pool)
    return download(judged_table(verdicts), f"pool-{pool.pk}-answers.csv", "text/csv")
