"""Entering a system, and choosing entries to be rated."""

from typing import Any

from django import forms

from evaluation.leaderboard.ratings import DEFAULT_LINES, MAX_LINES
from evaluation.models import Board, Entry


class EntryForm(forms.Form):
    name = forms.CharField(label="System name", max_length=80)
    description = forms.CharField(
        max_length=2000,
        required=False,
        help_text="How it works, and what it was trained on.",
        widget=forms.Textarea({"rows": 2}),
    )
    file = forms.FileField(
        label="Outputs",
        help_text="A text file with one line for each line to simplify, in the same order.",
    )


class RatingForm(forms.Form):
    entries = forms.ModelMultipleChoiceField(
        Entry.objects.none(), widget=forms.CheckboxSelectMultiple
    )
    lines = forms.IntegerField(
        min_value=1,
        max_value=MAX_LINES,
        initial=DEFAULT_LINES,
        help_text="Every entry is rated on the same random sample of this many lines.",
    )

    def __init__(self, board: Board, *args: Any) -> None:
        super().__init__(*args)
        self.fields["entries"].queryset = board.entries.ranked()  # type: ignore[attr-defined]
