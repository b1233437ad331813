"""The optional questionnaire."""

from django.http import HttpRequest, HttpResponse

from hits.backgrounds import QUESTIONS
from hits.models import Background, Visit
from hits.work.pages import go, show, visit_page
from hits.work.stages import stage_of


@visit_page("GET", "POST")
def about(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The visit's worker, after consent. A reply is never shown again, as a link can be shared."""
    if not visit.enrolment.consented_at or visit.enrolment.blocked_at:
        return go("home", visit)
    worker = visit.enrolment.worker_id
    if request.method == "POST":
        given = {
            name: reply
            for name, question in QUESTIONS.items()
            if (reply := request.POST.get(name)) in question.options
        }
        if not given:
            return go("home", visit)
        _, is_new = Background.objects.get_or_create(worker_id=worker, defaults=given)
        return go("about", visit, news="" if is_new else "again")
    return show(
        "about",
        visit.campaign,
        visit=visit,
        stage=stage_of(visit),
        questions=QUESTIONS,
        has_replied=Background.objects.filter(worker=worker).exists(),
        is_repeat=request.GET.get("news") == "again",
    )
