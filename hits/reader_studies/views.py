"""Setting up a reader study, and its results. All but the first page are for its own organiser."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from accounts.models import Role
from accounts.roles import role_required, signed_in
from corpus_text.errors import InputError
from documents.models import Rewrite
from hits.kinds.read import as_html
from hits.marketplaces import MARKETPLACES
from hits.models import Campaign, Passage, PassageText, ReaderStudy
from hits.organiser.access import campaign_page
from hits.reader_studies import design, forms, results
from hits.reader_studies.drafts import draft_questions
from hits.reader_studies.questions import LineRange, read_questions
from hits.reader_studies.texts import paragraphs
from web.forms import errors_on
from web.paging import page_of

PARAGRAPHS_PER_PAGE, HARDER_PER_PAGE, MAX_DRAFTS = 50, 25, 8


def _study(campaign: Campaign) -> ReaderStudy:
    if not hasattr(campaign, "reader_study"):
        raise Http404
    return campaign.reader_study


def _show(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    return render(request, f"hits/reader_studies/{template}.html", context)


@role_required(Role.ORGANISER)
@require_http_methods(["GET", "POST"])
def new_study(request: HttpRequest) -> HttpResponse:
    """Organisers: first the documents, and then their versions."""
    user = signed_in(request)
    chosen = forms.DocumentsForm(request.GET or None, user=user)
    if not chosen.is_valid():
        return _show(request, "documents", form=chosen)
    form = forms.StudyForm(request.POST or None, user=user, **chosen.cleaned_data)
    if form.is_valid():
        with errors_on(form):
            return redirect("hits:passages", form.create().pk)
    per_visit = " ".join(name for name, market in MARKETPLACES.items() if not market.pays_per_hit)
    return _show(request, "new", form=form, per_visit=per_visit)


@campaign_page("GET", "POST", tab="passages")
def passages(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    study = _study(campaign)
    table = forms.TableForm(
        request.POST if "upload" in request.POST else None, request.FILES or None
    )
    readers = forms.ReadersForm(
        request.POST if "readers" in request.POST else None,
        initial={"readers": campaign.pool.wanted},
    )
    if table.is_valid():
        with errors_on(table, "table"):
            file = table.cleaned_data["table"]
            added = design.set_passages(study, read_questions(file.read(), file.name))
            messages.success(request, f"Passages with questions from the table: {len(added):,}.")
            return redirect("hits:passages", campaign.pk)
    if readers.is_valid():
        with errors_on(readers, "readers"):
            design.set_readers(study, **readers.cleaned_data)
            return redirect("hits:passages", campaign.pk)
    return _show(
        request,
        "passages",
        campaign=campaign,
        passages=design.overview(study),
        documents=design.documents_of(study),
        table=table,
        readers=readers,
    )


@campaign_page("GET", "POST", tab="passages")
def choose(request: HttpRequest, campaign: Campaign, name: str) -> HttpResponse:
    """A document's paragraphs to tick, or any lines in a row."""
    study = _study(campaign)
    if not (document := next((d for d in design.documents_of(study) if d.name == name), None)):
        raise Http404
    lines = forms.RangeForm(request.POST if "first" in request.POST else None)
    found = {str(numbers[0]): numbers for numbers in paragraphs(document)}
    chosen = [found[key] for key in request.POST.getlist("paragraph") if key in found]
    ranges = [LineRange(name, numbers[0], numbers[-1]) for numbers in chosen]
    if lines.is_valid():
        ranges = [LineRange(name, **lines.cleaned_data)]
    if ranges:
        try:
            added = design.set_passages(study, dict.fromkeys(ranges))
            return redirect("hits:passage", campaign.pk, added[0].pk)
        except InputError as error:
            messages.error(request, str(error))
    page = page_of(request, list(found.values()), PARAGRAPHS_PER_PAGE)
    shown = document.lines.filter(number__range=(page[0][0], page[-1][-1]) if page else (0, 0))
    texts = dict(shown.values_list("number", "text"))
    arms = study.arms.filter(version__in=design.testable_versions(signed_in(request)))
    covering = Rewrite.objects.filter(line__in=shown, version__in=arms.values("version"))
    covered = set(covering.values_list("version", "line__number"))
    own = list(arms.filter(version__document=document))
    taken = study.passages.filter(document=document).values_list("first", "last")
    rows = [
        {
            "numbers": numbers,
            "lines": [(number, texts[number]) for number in numbers],
            "covered": [(a.name, sum((a.version_id, n) in covered for n in numbers)) for a in own],
            "is_taken": any(first <= numbers[-1] and numbers[0] <= last for first, last in taken),
            "is_ticked": numbers in chosen,
        }
        for numbers in page
    ]
    context = {"campaign": campaign, "document": document, "form": lines, "page": page}
    return _show(request, "choose", rows=rows, **context)


@campaign_page("GET", "POST", tab="passages")
def passage(request: HttpRequest, campaign: Campaign, passage_id: int) -> HttpResponse:
    """One passage's texts and questions."""
    study = _study(campaign)
    if "remove" in request.POST:
        design.remove_passage(study, passage_id)
        return redirect("hits:passages", campaign.pk)
    own = get_object_or_404(Passage.objects.quotable(study), pk=passage_id)
    texts = list(PassageText.objects.showable().filter(passage=own).select_related("arm"))
    asked = own.asked
    drafts = [
        one for one in draft_questions(own.original()) if one.text not in {q.text for q in asked}
    ]
    formset = forms.question_forms(request.POST or None, asked, drafts[:MAX_DRAFTS])
    if formset.is_valid():
        given = [form.question for form in formset if form.question]
        try:
            design.set_passages(study, {LineRange(own.document.name, own.first, own.last): given})
        except InputError as error:
            messages.error(request, str(error))
        else:
            messages.success(request, f"Saved the questions on {own}.")
            later = study.passages.filter(questions=None).exclude(pk=own.pk).first()
            if following := own if "more" in request.POST else later:
                return redirect("hits:passage", campaign.pk, following.pk)
            return redirect("hits:passages", campaign.pk)
    return _show(
        request,
        "passage",
        campaign=campaign,
        passage=own,
        texts=[(text, as_html(text, marked=True)) for text in texts],
        asked=asked,
        formset=formset,
    )


def results_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    study = campaign.reader_study
    found, left = results.study_findings(study), results.given_up(study)
    return _show(
        request,
        "results",
        campaign=campaign,
        findings=found,
        counts=[(one, left.get(one.version, 0)) for one in found],
        page=page_of(request, results.made_harder(study), HARDER_PER_PAGE),
    )
