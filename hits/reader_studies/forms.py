"""The forms that set up a reader study."""

from collections.abc import Sequence
from typing import Any

from django import forms

from accounts.models import User
from documents.models import Document, Version
from hits.models import Campaign
from hits.models.campaigns import MAX_ANSWERS_PER_LINE
from hits.organiser.forms import CampaignForm
from hits.reader_studies import design
from hits.reader_studies.questions import MAX_CHARACTERS, NOT_SAID, NewQuestion, checked_question
from web.forms import errors_on

SHARED_FIELDS = ["name", "marketplace", "currency", "reward_cents", "hits_per_visit"]


def _readers_field() -> forms.IntegerField:
    return forms.IntegerField(
        label="Readers for each passage",
        help_text="They are shared out evenly between the original and the versions.",
        min_value=2,
        max_value=MAX_ANSWERS_PER_LINE,
        initial=design.DEFAULT_READERS,
    )


class DocumentsForm(forms.Form):
    documents = forms.ModelMultipleChoiceField(
        Document.objects.none(),
        to_field_name="name",
        widget=forms.CheckboxSelectMultiple,
        help_text="Those with a published version that you may read.",
    )

    def __init__(self, *args: Any, user: User) -> None:
        super().__init__(*args)
        field, versions = self.fields["documents"], design.testable_versions(user)
        assert isinstance(field, forms.ModelMultipleChoiceField)
        with_versions = Document.objects.filter(pk__in=versions.values("document"))
        field.queryset = with_versions.current().order_by("title")


class StudyForm(CampaignForm):
    """A campaign's pay and marketplace, with a box and a name for each version."""

    def __init__(self, *args: Any, user: User, documents: Sequence[Document]) -> None:
        super().__init__(*args, user=user)
        self.fields = {name: self.fields[name] for name in SHARED_FIELDS}
        self.fields["wanted"] = _readers_field()
        self.fields["reward_cents"].label = "Reward per passage"
        self.fields["reward_cents"].help_text = "Leave it empty for about 13.00 an hour."
        self.fields["hits_per_visit"].label = "Passages that one submission pays for"
        offered = design.testable_versions(user).filter(document__in=documents)
        self.versions = list(offered.order_by("document__title", "document", "pk"))
        for version in self.versions:
            self.fields[f"test_{version.pk}"] = forms.BooleanField(
                label=version.title, required=False
            )
            self.fields[f"name_{version.pk}"] = forms.CharField(
                label="Its name in the results",
                initial=version.title,
                max_length=200,
                required=False,
            )

    def choices(self) -> list[tuple[Version, forms.BoundField, forms.BoundField]]:
        return [(one, self[f"test_{one.pk}"], self[f"name_{one.pk}"]) for one in self.versions]

    def create(self) -> Campaign:
        given = self.cleaned_data
        study = design.create_study(
            self.user,
            versions={v: given[f"name_{v.pk}"] for v in self.versions if given[f"test_{v.pk}"]},
            marketplace_settings=self.markets[given["marketplace"]].cleaned_data,
            **{name: given[name] for name in (*SHARED_FIELDS, "wanted")},
        )
        return study.campaign


class ReadersForm(forms.Form):
    readers = _readers_field()


class TableForm(forms.Form):
    table = forms.FileField(
        label="Table of questions",
        help_text="A CSV file or workbook with the columns document, first_line, last_line, "
        "question, right, and wrong_1 to wrong_4. It replaces its passages' questions.",
    )


class RangeForm(forms.Form):
    first = forms.IntegerField(label="First line", min_value=1, max_value=10**8)
    last = forms.IntegerField(label="Last line", min_value=1, max_value=10**8)


class QuestionForm(forms.Form):
    """A draft is saved only if it is ticked. A blank form counts once it is filled in."""

    hide_optional = True

    use = forms.BooleanField(label="Ask this question", required=False)
    text = forms.CharField(
        label="Question",
        max_length=MAX_CHARACTERS,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    right = forms.CharField(
        label="Right answer", help_text=f"It may be “{NOT_SAID}”.", required=False
    )
    wrong = forms.CharField(
        label="Wrong answers, one on each line", required=False, widget=forms.Textarea({"rows": 3})
    )
    question: NewQuestion | None = None

    def clean(self) -> None:
        given = self.cleaned_data
        typed = [given.get(name, "") for name in ("text", "right", "wrong")]
        if given.get("use") and any(typed) and not self.errors:
            with errors_on(self):
                self.question = checked_question(typed[0], typed[1], typed[2].splitlines())


def question_forms(
    posted: Any, own: Sequence[NewQuestion], drafts: Sequence[NewQuestion]
) -> "forms.BaseFormSet[QuestionForm]":
    def filled(question: NewQuestion, use: bool) -> dict[str, Any]:
        return question._asdict() | {"wrong": "\n".join(question.wrong), "use": use}

    initial = [*(filled(one, True) for one in own), *(filled(one, False) for one in drafts)]
    formset = forms.formset_factory(QuestionForm, extra=0, max_num=50, absolute_max=50)
    return formset(posted, initial=[*initial, {"use": True}, {"use": True}])
