"""The way into the demo campaign."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from hits.models import Campaign
from hits.work.enrolments import invite
from web.rates import rate_limited
from web.receipts import resumes


def running_demo(*, to_check: bool = False) -> QuerySet[Campaign]:
    running = Campaign.objects.filter(is_demo=True, state=Campaign.State.RUNNING)
    return running.filter(pool__is_sample=to_check)


@resumes
@require_POST
@rate_limited("sign_up")
def join_demo(request: HttpRequest) -> HttpResponse:
    """Anyone, while the demo campaign runs. A browser keeps its invitation."""
    to_check = "check" in request.POST
    if (campaign := running_demo(to_check=to_check).first()) is None:
        raise Http404
    key = "demo_checker" if to_check else "demo_invitation"
    if key not in request.session:
        request.session[key] = invite(campaign, count=1)[0].token
    return redirect("work:join", request.session[key])
