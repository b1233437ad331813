"""The forms of the simplifiers' pages."""

import re

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from documents.models import Document
from releases.models import Release
from simplify.runs.requests import MAX_CHARACTERS
from simplify.systems.catalogue import MAX_LEVEL, SYSTEMS

_SUGGESTED_DOCUMENTS = 200


class TrialForm(forms.Form):
    text = forms.CharField(
        label="A few sentences", max_length=MAX_CHARACTERS, widget=forms.Textarea({"rows": 4})
    )

    def __init__(self, systems: list[str], data: QueryDict | None) -> None:
        super().__init__(data)
        choices = [(name, name) for name in systems]
        self.fields["system"] = forms.ChoiceField(label="Simplifier", choices=choices)


class _DocumentField(forms.ModelChoiceField):
    def to_python(self, value: str | None) -> Document | None:
        """Take the document's address as well as its name."""
        address = re.search(r"/documents/([^/?#]+)", value or "")
        return super().to_python(address[1] if address else (value or "").strip())


class RunForm(forms.Form):
    system = forms.ChoiceField(label="Simplifier", choices=[(name, name) for name in SYSTEMS])
    release = forms.ModelChoiceField(
        Release.objects.available().order_by("-pk"),
        required=False,
        empty_label="None",
        help_text="Learn from its train part, and enter its leaderboard.",
    )
    document = _DocumentField(
        Document.objects.published(),
        required=False,
        to_field_name="name",
        widget=forms.TextInput({"list": "documents", "autocomplete": "off"}),
        help_text="Add a version of this document. Choose a recent one, or paste its address.",
        error_messages={"invalid_choice": "No published document has this name or address."},
    )
    target_level = forms.IntegerField(
        required=False, min_value=1, max_value=MAX_LEVEL, help_text="A school grade, for llm only."
    )

    def recent_documents(self) -> QuerySet[Document]:
        return (
            Document.objects.published()
            .order_by("-pk")
            .only("name", "title")[:_SUGGESTED_DOCUMENTS]
        )
