"""Choosing a document's part."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.models import Role
from accounts.roles import role_required
from documents.models import Document
from documents.publishing.parts import choose_part
from documents.views.lookups import visible_document
from web.forms import errors_on


class PartForm(forms.Form):
    part = forms.ChoiceField(choices=Document.Part.choices)
    held_back = forms.BooleanField(
        label="Hold back its references",
        required=False,
        help_text="For a test document. Its simplifications then leave the pages, exports and "
        "releases, and only score the leaderboard. Whatever was read or downloaded before cannot "
        "be called back, so do this before anyone simplifies it.",
    )


@role_required(Role.ADMINISTRATOR)
@require_http_methods(["GET", "POST"])
def part(request: HttpRequest, name: str) -> HttpResponse:
    """Administrators."""
    document = visible_document(request, name)
    now = {"part": document.part, "held_back": document.is_held_back}
    form = PartForm(request.POST or None, initial=now)
    if form.is_valid():
        with errors_on(form):
            others = choose_part(document, **form.cleaned_data)
            also = f" The same goes for {', '.join(others)}." if others else ""
            messages.success(request, f"It is in the {document.part} part.{also}")
            return redirect(document)
    return render(request, "documents/part.html", {"document": document, "form": form})
