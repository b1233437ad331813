"""Asking for access, choosing what to export, and making releases."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from accounts.licence import DATA_LICENCE
from documents.licences import licence_choices
from documents.models import CheckedBy, Document, Version
from documents.operations import Operation
from releases.building import MAX_NAME_LENGTH, NAME_RULE, WITH_ANSWERS
from releases.citing import AUTHOR_RULE


class AccessForm(forms.Form):
    name = forms.CharField(label="Name or affiliation", max_length=200)
    intended_use = forms.CharField(
        max_length=2000,
        help_text="A sentence is enough. Only this site's administrators see it.",
        widget=forms.Textarea({"rows": 3}),
    )
    accept_licence = forms.BooleanField(
        label="I accept the data licence, which opens restricted documents (optional)",
        help_text=DATA_LICENCE,
        required=False,
    )


class FilterForm(forms.Form):
    """The filters of the data page, which has one value for each."""

    hide_optional = True

    domain = forms.ChoiceField(required=False)
    type = forms.ChoiceField(required=False)
    part = forms.ChoiceField(required=False)
    licence = forms.ChoiceField(required=False)
    origin = forms.ChoiceField(required=False)
    target_level = forms.ChoiceField(required=False)
    operation = forms.ChoiceField(required=False)
    checked_by = forms.ChoiceField(required=False)
    samples = forms.BooleanField(label="Include the demo's sample answers", required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        published = Document.objects.published()
        levels = Version.objects.published().exclude(target_level=None)
        for name, choices in {
            "domain": _distinct(published, "domain"),
            "type": _distinct(published, "type"),
            "part": Document.Part.choices,
            "licence": licence_choices(),
            "origin": Version.Origin.choices,
            "target_level": _distinct(levels, "target_level"),
            "operation": [(name.value, name.title()) for name in Operation],
            "checked_by": [(who, who.title()) for who in CheckedBy.values],
        }.items():
            self.fields[name].choices = [("", "Any"), *choices]  # type: ignore[attr-defined]
        if not Version.objects.filter(is_sample=True).exists():
            del self.fields["samples"]


def _distinct(rows: QuerySet, field: str) -> list[tuple[Any, Any]]:
    values = rows.order_by(field).values_list(field, flat=True).distinct()
    return [(value, value) for value in values]


class ReleaseForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, help_text=NAME_RULE)
    notes = forms.CharField(
        max_length=2000,
        required=False,
        help_text="What is new. This goes in the dataset card.",
        widget=forms.Textarea({"rows": 3}),
    )
    authors = forms.CharField(
        required=False,
        help_text=f"One on each line. {AUTHOR_RULE}",
        widget=forms.Textarea({"rows": 3}),
    )
    homepage = forms.CharField(
        label="Home address", required=False, help_text="If it is not the release's page here."
    )
    doi = forms.CharField(
        label="DOI", required=False, help_text="If it has one. Sending it to Zenodo gets it one."
    )
    with_answers = forms.BooleanField(
        label="Include every answer and vote", required=False, help_text=WITH_ANSWERS
    )

    def clean_authors(self) -> list[str]:
        return self.cleaned_data["authors"].splitlines()


class WithdrawalForm(forms.Form):
    reason = forms.CharField(max_length=500, help_text="Everyone can read it.")
