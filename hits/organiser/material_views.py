"""Previewing and editing what workers will read. Each page is for the campaign's own organiser."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from hits.campaigns.lifecycle import edit_material
from hits.checking.questions import CHECKING, practice_questions
from hits.models import Campaign
from hits.organiser.access import campaign_page
from hits.training.material import (
    CONSENT,
    SHARING,
    TEST_INSTRUCTIONS,
    Lesson,
    Test,
    Training,
    training_of,
)
from hits.work.hit_views import hit_page, sample_hit_page
from hits.work.pages import show
from hits.work.training_views import consent_page, test_page
from web.forms import errors_on

PREVIEW = "This is a preview. Nothing can be sent from it."


def _text(label: str | None = None, **kwargs: Any) -> forms.CharField:
    return forms.CharField(
        label=label, max_length=1000, widget=forms.Textarea({"rows": 2}), **kwargs
    )


class ConsentForm(forms.Form):
    consent = forms.CharField(
        label="Consent text",
        help_text="The counts that are kept, the data licence and the pay are added after it. A "
        f"release may hold a worker's answers and votes only if the text says: “{SHARING}”",
        max_length=10_000,
        widget=forms.Textarea({"rows": 9}),
    )


class LessonForm(forms.Form):
    title = forms.CharField(max_length=200)
    explanation = _text()
    original = _text()
    good = _text("Good example")
    bad = _text("Counter-example")
    why_bad = _text("Why it is bad")


class TestForm(forms.Form):
    kind = forms.ChoiceField(choices={"": "Choose", **TEST_INSTRUCTIONS})
    sentence = _text()
    focus = _text("The hard words, or the clause", required=False)

    def clean(self) -> None:
        if self.errors:
            return
        if fault := Test(*(self.cleaned_data[field] for field in Test._fields)).fault():
            self.add_error("focus", fault)


def _formset(form: type[forms.Form]) -> Any:
    return forms.formset_factory(
        form, can_delete=True, can_delete_extra=False, max_num=30, validate_max=True
    )


def _kept(formset: Any, fields: tuple[str, ...]) -> list[list[str]]:
    rows = [form.cleaned_data for form in formset if form not in formset.deleted_forms]
    return [[row[field] for field in fields] for row in rows if row]


@campaign_page("GET", "POST")
def material(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    posted, current = request.POST or None, training_of(campaign).to_json()
    form = ConsentForm(posted, initial={"consent": campaign.consent or CONSENT})
    lessons = _formset(LessonForm)(posted, prefix="lessons", initial=current["lessons"])
    tests = _formset(TestForm)(posted, prefix="tests", initial=current["tests"])
    if form.is_valid() and lessons.is_valid() and tests.is_valid():
        training = Training(
            [Lesson(*row) for row in _kept(lessons, Lesson._fields)],
            [Test(*row) for row in _kept(tests, Test._fields)],
        )
        with errors_on(form):
            edit_material(campaign, form.cleaned_data["consent"], training)
            messages.success(request, "Saved the consent text and the training.")
            return redirect(campaign)
    parts = [("Lesson", lessons), ("Test", tests)]
    return render(
        request, "hits/material.html", {"campaign": campaign, "form": form, "parts": parts}
    )


@campaign_page("GET")
def preview(request: HttpRequest, campaign: Campaign, step: str) -> HttpResponse:
    training = training_of(campaign)
    if step == "consent":
        return consent_page(campaign, preview=PREVIEW)
    if step == "lessons":
        return show("lessons", campaign, training=training, preview=PREVIEW)
    if step == "test" and training.tests:
        return test_page(campaign, 1, preview=PREVIEW)
    if step == "check":
        return hit_page(campaign, practice_questions(), CHECKING, preview=PREVIEW)
    if step == "hit":
        return sample_hit_page(campaign, PREVIEW)
    raise Http404
