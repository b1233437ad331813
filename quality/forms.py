"""The forms of the review pages."""

from typing import Any

from django import forms

from quality.audits.drawing import MAX_SIZE, USUAL_SIZE
from quality.checking.waiting import WAITING_LABELS
from quality.checks.catalogue import CHECKS
from quality.judging import Rules
from quality.models import Appraisal, Verdict
from quality.review.reviews import CHOICES, MAX_ID, Decision

ANY = "any"


class FilterForm(forms.Form):
    hide_optional = True

    verdict = forms.ChoiceField(choices=[*Verdict.State.choices, (ANY, "Any")])
    check = forms.ChoiceField(
        choices=[("", "Any"), *((name, check.title) for name, check in CHECKS.items())],
        required=False,
    )
    waiting = forms.ChoiceField(
        label="Checking", choices=[("", "Any"), *WAITING_LABELS.items()], required=False
    )
    author = forms.CharField(label="Worker", required=False, max_length=20)

    def filters(self) -> dict[str, str]:
        return {name: value for name, value in self.cleaned_data.items() if value != ANY}


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def clean(self, value: Any) -> list[int]:
        return [forms.IntegerField(min_value=1, max_value=MAX_ID).clean(pk) for pk in value or []]


class DecisionForm(forms.Form):
    answer = IdsField()
    decision = forms.ChoiceField(choices=[(c.value, c.label) for c in (*CHOICES, Decision.FIXED)])
    shown = IdsField()  # The page's cards, from its script. A decision can change its peers'.


class AppraisalForm(forms.Form):
    validity = forms.ChoiceField(
        label="Is it grammatical and valid?",
        help_text="It is invalid if it loses or adds something that matters, or is much more "
        "complex for no reason. If it is valid, also say how it compares with the original.",
        choices=Appraisal.Validity.choices,
        widget=forms.RadioSelect,
    )
    vocabulary = forms.ChoiceField(
        choices=Appraisal.Change.choices, widget=forms.RadioSelect, required=False
    )
    grammar = forms.ChoiceField(
        choices=Appraisal.Change.choices, widget=forms.RadioSelect, required=False
    )
    length = forms.ChoiceField(
        choices=Appraisal.Length.choices, widget=forms.RadioSelect, required=False
    )


class AuditForm(forms.Form):
    size = forms.IntegerField(
        label="Answers to draw",
        help_text="100 give a share to within 4 to 10 points.",
        initial=USUAL_SIZE,
        min_value=1,
        max_value=MAX_SIZE,
    )


class RulesForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for rule in Rules.thresholds():
            about = rule.metadata
            if rule.type is bool:
                field: forms.Field = forms.BooleanField(required=False, help_text=about["help"])
            else:
                number = forms.IntegerField if rule.type is int else forms.FloatField
                field = number(min_value=about["min"], max_value=about["max"])
                field.help_text = f"{about['help']} Default: {rule.default}."
            field.label = about["label"]
            self.fields[rule.name] = field


class StudyForm(forms.Form):
    file = forms.FileField(
        label="Results file",
        help_text="A Mechanical Turk batch results file, or a table with the columns original and "
        "answer, and perhaps worker, confidence and seconds. CSV, TSV or a workbook.",
    )
    name = forms.CharField(max_length=200, required=False, help_text="By default, the file's.")
    original_column = forms.CharField(
        label="Column of originals",
        max_length=200,
        required=False,
        help_text="Only if it is not found. For numbered columns, name one: Input.sentence1.",
    )
    answer_column = forms.CharField(label="Column of answers", max_length=200, required=False)
