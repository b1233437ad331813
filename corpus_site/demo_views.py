"""The way into the demo campaign."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from hits.models import Campaign
from hits.work.enrolments import invite
from web.rates import rate_limited


def running_demo() -> QuerySet[Campaign]:
    return Campaign.objects.filter(is_demo=True, state=Campaign.State.RUNNING)


@require_POST
@rate_limited("sign_up")
def join_demo(request: HttpRequest) -> HttpResponse:
    """Anyone, while the demo campaign runs. A browser keeps its invitation."""
    if (campaign := running_demo().first()) is None:
        raise Http404
    if "demo_invitation" not in request.session:
        request.session["demo_invitation"] = invite(campaign, count=1)[0].token
    return redirect("work:join", request.session["demo_invitation"])
