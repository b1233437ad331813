"""The page of a document's brief."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from accounts.roles import signed_in
from corpus_text.briefs import MAX_CHARACTERS, Brief, clean_brief
from documents.briefs import brief_of, may_edit_brief, suggestion_for
from documents.views.lookups import visible_document
from quality.pools.briefs import MAY_NOT_EDIT, edit_brief
from web.forms import errors_on


class BriefForm(forms.Form):
    reader = forms.CharField(
        label="The reader, called “you”",
        required=False,
        max_length=MAX_CHARACTERS,
        help_text="As the text names them, such as “the tenant”. Put commas between several names.",
    )
    sender = forms.CharField(
        label="The sender, called “we”",
        required=False,
        max_length=MAX_CHARACTERS,
        help_text="Such as “the landlord”. Leave either empty if you are not sure.",
    )
    terms = forms.CharField(
        label="Terms to keep",
        required=False,
        widget=forms.Textarea({"rows": 6}),
        help_text="One on each line: words that readers need again, such as a programme's name.",
    )

    def brief(self) -> Brief:
        typed = self.cleaned_data
        return clean_brief(typed["reader"], typed["sender"], typed["terms"].splitlines())


@login_required
@require_http_methods(["GET", "POST"])
def brief(request: HttpRequest, name: str) -> HttpResponse:
    """Its contributor, an organiser or a moderator, if they may read the document."""
    document, user = visible_document(request, name), signed_in(request)
    if not may_edit_brief(document, user):
        raise PermissionDenied(MAY_NOT_EDIT)
    current = brief_of(document)
    initial = current._asdict() | {"terms": "\n".join(current.terms)}
    form = BriefForm(request.POST or None, initial=initial)
    if form.is_valid():
        with errors_on(form):
            edit_brief(document, user, form.brief())
            messages.success(request, "The brief is saved.")
            back = request.GET.get("next", "")
            is_own = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
            return redirect(back if is_own else document)
    suggested = suggestion_for(document)
    context = {"document": document, "form": form, "differs": suggested != current}
    return render(request, "quality/brief.html", context | {"brief": suggested})
