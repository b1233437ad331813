"""The forms of the contributor's pages."""

import re
from typing import Any

from django import forms
from django.core.files import File

from corpus_text.limits import MAX_LINE_CHARACTERS
from corpus_text.lines import Kind
from documents.intake.details import FACETS, LENGTHS
from documents.licences import RESTRICTED, licence_choices
from documents.models import Document, Version
from documents.publishing.facets import names_in_use
from documents.versions.files import DELETED, MERGED, Layout
from documents.versions.linking import MAX_LINES_PER_SENTENCE

MAX_TARGET_LEVEL = 18
MAX_NOTE_CHARACTERS = 5000
CONTRIBUTED_ORIGINS = [(Version.Origin.PERSON, "A person"), (Version.Origin.SYSTEM, "A system")]


def _text_area(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows})


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[File]:
        clean_one = super().clean
        return [clean_one(file) for file in data or []]


class DetailsForm(forms.Form):
    title = forms.CharField(max_length=LENGTHS["title"])
    licence = forms.ChoiceField(
        choices=licence_choices,
        initial=RESTRICTED,
        help_text="If it is not redistributable, everyone sees its statistics, but only those who "
        "accept the data licence see its text.",
    )
    domain = forms.CharField(
        required=False, max_length=LENGTHS["domain"], widget=forms.TextInput({"list": "domains"})
    )
    type = forms.CharField(
        required=False, max_length=LENGTHS["type"], widget=forms.TextInput({"list": "types"})
    )
    source = forms.CharField(
        required=False,
        max_length=LENGTHS["source"],
        help_text="A web address or a description. We record it, and never fetch it.",
    )
    accessed_on = forms.DateField(
        label="Date accessed",
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def suggestions(self) -> dict[str, list[str]]:
        """By the id of their <datalist>."""
        published = Document.objects.published()
        return {
            f"{facet}s": sorted({*usual, *names_in_use(published, facet)}, key=str.casefold)
            for facet, usual in FACETS.items()
        }


class UploadForm(DetailsForm):
    hide_optional = True
    files = _FilesField(  # type: ignore[assignment]  # Django moves it to `fields`.
        required=False,
        allow_empty_file=True,
        widget=_FilesInput,
        help_text="PDF, DOCX, ODT, RTF, EML, HTML, Markdown or text. Choose several, or a ZIP.",
    )
    text = forms.CharField(label="Or paste the text", required=False, widget=_text_area(5))
    one_per_line = forms.BooleanField(label="It is already one sentence per line", required=False)
    title = forms.CharField(
        required=False,
        max_length=LENGTHS["title"],
        help_text="Everyone sees it. Left empty, it is taken from the text, or from the file's "
        "name if the text is not redistributable.",
    )


class LineForm(forms.Form):
    """One line of the preview."""

    text = forms.CharField(required=False, widget=_text_area(1))
    kind = forms.ChoiceField(choices=[(kind.value, kind.replace("_", " ")) for kind in Kind])
    join = forms.BooleanField(required=False)
    drop = forms.BooleanField(required=False)
    was = forms.CharField(required=False)  # Recognises the line if the others have moved.


class DescriptionForm(forms.Form):
    hide_optional = True
    title = forms.CharField(max_length=200, help_text="Such as “Plain-language edition”.")
    origin = forms.ChoiceField(label="Written by", choices=CONTRIBUTED_ORIGINS)
    method = forms.CharField(
        max_length=MAX_NOTE_CHARACTERS, widget=_text_area(2), help_text="How it was simplified."
    )
    target_level = forms.IntegerField(
        label="Target level (optional)",
        required=False,
        min_value=1,
        max_value=MAX_TARGET_LEVEL,
        help_text="A US school grade.",
    )
    references = forms.CharField(
        label="References (optional)",
        required=False,
        max_length=MAX_NOTE_CHARACTERS,
        widget=_text_area(2),
    )
    comments = forms.CharField(
        label="Comments (optional)",
        required=False,
        max_length=MAX_NOTE_CHARACTERS,
        widget=_text_area(2),
    )


class VersionForm(DescriptionForm):
    """A file and pasted text are alternatives, and one is needed."""

    layout = forms.ChoiceField(
        label="How is it laid out?",
        choices=Layout.choices[::-1],
        initial=Layout.TEXT,
        widget=forms.RadioSelect,
        help_text=f"In a line-aligned file or a table, leave a line empty to skip it, write "
        f"{DELETED} if you dropped it, or {MERGED} if it joined the line before.",
    )
    file = forms.FileField(required=False)
    # The empty lines at the start of a line-aligned text keep the rest in place.
    text = forms.CharField(
        label="Or paste the text", required=False, strip=False, widget=_text_area(6)
    )
    is_partial = forms.BooleanField(
        label="It covers only part of the document, so lines with no match are not deletions",
        required=False,
    )
    first_line = forms.IntegerField(required=False, min_value=1)
    last_line = forms.IntegerField(required=False, min_value=1)


class RewriteForm(forms.Form):
    """One line or sentence of a version that is being mended."""

    text = forms.CharField(required=False, max_length=MAX_LINE_CHARACTERS)


class LinkForm(forms.Form):
    """The lines that one sentence came from, typed as "3", "3, 4" or "3-5"."""

    lines = forms.CharField(required=False, max_length=400)

    def __init__(self, *args: Any, line_count: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.line_count = line_count

    def clean_lines(self) -> list[int]:
        typed = re.sub(r"\s*[-–]\s*", "-", self.cleaned_data["lines"])
        numbers: set[int] = set()
        for part in re.findall(r"[^\s,;]+", typed):
            match = re.fullmatch(r"(\d{1,7})(?:-(\d{1,7}))?", part)
            span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
            if not 0 < len(span) <= MAX_LINES_PER_SENTENCE:
                raise forms.ValidationError("Give line numbers, such as 3 or 3, 4 or 3-5.")
            if span[0] < 1 or span[-1] > self.line_count:
                raise forms.ValidationError(f"The original has lines 1 to {self.line_count:,}.")
            numbers.update(span)
        return sorted(numbers)
