"""The editor's pages. Once a draft is open, its scripts talk to the API."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.roles import signed_in
from corpus_text.briefs import SUGGESTION_LINES
from corpus_text.errors import InputError
from corpus_text.models.store import models_are_on
from documents.models import Document
from documents.views.lookups import visible_document
from readability.levels import HIGHEST_GRADE, LOWEST_GRADE
from simplify.editor.api.serializers import DraftSerializer, WordListSerializer
from simplify.editor.contributing import contribute_original
from simplify.editor.drafts import brief_for, open_document, open_text
from simplify.editor.loading import warm_up
from simplify.editor.lookups import own_draft
from simplify.editor.word_files import open_word_file
from simplify.models import Draft
from simplify.systems.catalogue import llm_is_on
from simplify.words.masked_model import has_masked_model
from simplify.words.terms import with_defined_words
from web.forms import errors_on
from web.paging import page_of
from web.rates import rate_limited

SUGGESTED_DOCUMENTS = 6


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Your text",
        strip=False,
        widget=forms.Textarea({"rows": 8}),
        help_text="Only you can see it, unless you choose to contribute it.",
    )
    title = forms.CharField(required=False, max_length=300)


class WordFileForm(forms.Form):
    file = forms.FileField(
        label="Your Word file",
        widget=forms.FileInput({"accept": ".docx"}),
        help_text="You get it back with your rewrites as tracked changes. Only you can see it.",
    )


@require_http_methods(["GET", "HEAD", "POST"])
@rate_limited("upload")
def start(request: HttpRequest) -> HttpResponse:
    """Anyone may look. Starting a draft needs an account."""
    if not request.user.is_authenticated:
        if request.method == "POST" or "document" in request.GET:
            return redirect_to_login(request.get_full_path())
        return render(request, "editor/start.html")
    warm_up()
    if "document" in request.GET:
        return _start_document(request, request.GET["document"])
    user = signed_in(request)
    has_file = "word" in request.POST
    file_form = WordFileForm(request.POST, request.FILES) if has_file else WordFileForm()
    if file_form.is_valid():
        with errors_on(file_form, "file"):
            return redirect(open_word_file(user, file_form.cleaned_data["file"]))
    form = PasteForm(None if has_file else request.POST or None)
    if form.is_valid():
        with errors_on(form, "text"):
            return redirect(open_text(user, **form.cleaned_data))
    drafts = Draft.objects.of(user).select_related("version").defer("totals")
    drafts = drafts.order_by("-edited_at", "-pk")
    documents = Document.objects.open_to(user).current().order_by("-pk")[:SUGGESTED_DOCUMENTS]
    context = {"form": form, "page": page_of(request, drafts, 20), "documents": documents}
    return render(request, "editor/start.html", context | {"file_form": file_form})


def _start_document(request: HttpRequest, name: str) -> HttpResponse:
    user = signed_in(request)
    if not name.isprintable():
        raise Http404
    document = visible_document(request, name)
    may_read = Document.objects.readable_by(user).filter(pk=document.pk).exists()
    if request.method == "POST" and may_read:
        try:
            return redirect(open_document(user, document))
        except InputError as error:
            messages.error(request, str(error))
    own = Draft.objects.of(user)
    draft = (own.filter(document=document) | own.filter(contributed_as=document)).first()
    context = {"document": document, "may_read": may_read, "draft": draft}
    return render(request, "editor/start_document.html", context)


@login_required
@require_safe
@never_cache
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    """The draft's owner."""
    draft = own_draft(request, pk)
    warm_up()
    lists = draft.owner.word_lists.defer("entries").order_by("name")
    brief = brief_for(draft)
    originals = draft.lines.order_by("number").values_list("original", flat=True)
    context = {
        "draft": draft,
        "brief": brief,
        "document": draft.corpus_document,
        "grades": range(LOWEST_GRADE, HIGHEST_GRADE + 1),
        "has_llm": llm_is_on(),
        "checks_meaning": models_are_on(),
        "has_masked_model": has_masked_model(),
        "opening": {
            "draft": DraftSerializer(draft).data,
            "lists": WordListSerializer(lists, many=True).data,
            "brief": brief._asdict(),
            "word_brief": with_defined_words(brief, originals[:SUGGESTION_LINES])._asdict(),
            "llm": llm_is_on(),
            "version_state": draft.version and draft.version.state,
        },
    }
    return render(request, "editor/draft.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    """The draft's owner. A GET asks first."""
    draft = own_draft(request, pk)
    if request.method != "POST":
        return render(request, "editor/delete.html", {"draft": draft})
    draft.delete()
    messages.success(request, f"Your draft of “{draft.title}” is deleted.")
    return redirect("simplify:editor")


@login_required
@require_POST
@rate_limited("upload")
def contribute(request: HttpRequest, pk: int) -> HttpResponse:
    """The draft's owner."""
    draft = own_draft(request, pk)
    try:
        return redirect("documents:preview", contribute_original(draft).name)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(draft)
