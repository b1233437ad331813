"""The forms of the measure pages."""

from typing import Any

from django import forms

from documents.measures.registry import MAX_TEXT_CHARACTERS
from documents.measures.scores import MAX_SIGNATURE_CHARACTERS

SIGNATURE_HELP = "How it was made: the tool, its version and its settings."


class MeasureForm(forms.Form):
    title = forms.CharField(max_length=200)
    name = forms.CharField(
        label="Short name",
        max_length=60,
        required=False,
        help_text="Its permanent name in exports and the API. By default, made from the title.",
    )
    description = forms.CharField(
        max_length=MAX_TEXT_CHARACTERS,
        widget=forms.Textarea({"rows": 5}),
        help_text="What it measures, its scale, and whether higher means harder.",
    )
    references = forms.CharField(
        max_length=MAX_TEXT_CHARACTERS,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Papers or code, one on each line.",
    )


class ScoreForm(forms.Form):
    document = forms.CharField(max_length=100, help_text="The name in its address.")
    version = forms.CharField(max_length=100, required=False, help_text="Empty for the original.")
    value = forms.FloatField(label="Score")
    signature = forms.CharField(max_length=MAX_SIGNATURE_CHARACTERS, help_text=SIGNATURE_HELP)


class TableForm(forms.Form):
    file = forms.FileField(
        label="Table",
        help_text="CSV, TSV or a workbook with the columns document and value, and perhaps "
        "version and signature.",
    )
    signature = forms.CharField(
        max_length=MAX_SIGNATURE_CHARACTERS,
        required=False,
        help_text=f"{SIGNATURE_HELP} Needed unless each row has its own.",
    )

    def __init__(self, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, auto_id="table_%s")
