"""The review queue."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.licence import has_accepted_licence
from accounts.roles import signed_in
from corpus_text.errors import InputError
from quality.forms import DecisionForm, FilterForm
from quality.models import Answer, Pool, Review, Verdict
from quality.review.reviews import fix, in_queue_order, review, verdicts_for
from quality.views.access import pool_page
from quality.views.cards import cards_of
from web.paging import page_of

PAGE_SIZE = 20
LAST_DECISION = "last_decision"


@pool_page("GET")
def queue(request: HttpRequest, pool: Pool) -> HttpResponseBase:
    """Reviewers, and the pool's organiser. Each sees the answers that they may read."""
    user = signed_in(request)
    form = FilterForm({"verdict": Verdict.State.HELD} | request.GET.dict())
    found = in_queue_order(verdicts_for(user, pool, **form.filters())) if form.is_valid() else []
    page = page_of(request, found, PAGE_SIZE)
    last = request.session.get(LAST_DECISION, {})
    context = {
        "pool": pool,
        "form": form,
        "page": page,
        "cards": cards_of(page),
        "is_filtered": bool(request.GET.keys() & form.fields.keys()),
        "undoable": last["answers"] if last.get("pool") == pool.pk else [],
        "has_restricted": not has_accepted_licence(user)
        and pool.items.filter(line__document__redistributable=False).exists(),
    }
    return render(request, "quality/queue.html", context)


@pool_page("POST")
def decide(request: HttpRequest, pool: Pool) -> HttpResponseBase:
    """Reviewers, and the pool's organiser. The page's script gets the new cards back."""
    user, from_script = signed_in(request), "X-Cards" in request.headers
    back = f"{reverse('quality:queue', args=[pool.pk])}?{request.GET.urlencode()}"
    try:
        ids, decision, shown = _read_decision(request)
        if decision == Review.Decision.FIXED:
            touched = [ids[0], fix(user, pool, ids[0], request.POST.get(f"text-{ids[0]}", ""))]
        else:
            touched = review(user, pool, ids, decision)
    except InputError as error:
        if from_script:
            return HttpResponse(str(error), "text/plain; charset=utf-8", status=400)
        messages.error(request, str(error))
        return redirect(back)
    if from_script:
        request.session.pop(LAST_DECISION, None)
        items = Answer.objects.filter(pk__in=touched).values("item")
        changed = verdicts_for(user, pool).filter(pk__in=touched + shown, answer__item__in=items)
        cards = cards_of(changed.order_by("pk"))
        return render(request, "quality/cards.html", {"pool": pool, "cards": cards})
    is_undo = decision == Review.Decision.UNDONE
    request.session[LAST_DECISION] = {"pool": pool.pk, "answers": [] if is_undo else ids}
    noun = "answer" if len(ids) == 1 else "answers"
    messages.success(request, f"{decision.title()}: {len(ids)} {noun}.")
    return redirect(back)


def _read_decision(request: HttpRequest) -> tuple[list[int], str, list[int]]:
    """A card's own button is named after its decision, and outranks whatever is ticked."""
    data = request.POST.copy()
    for decision in Review.Decision.values:
        if decision in data:
            data.setlist("answer", request.POST.getlist(decision))
            data["decision"] = decision
    form = DecisionForm(data)
    if not form.is_valid() or (data["decision"] == "fixed" and len(data.getlist("answer")) != 1):
        raise InputError("That decision could not be read. Reload the page and try again.")
    return form.cleaned_data["answer"], form.cleaned_data["decision"], form.cleaned_data["shown"]
