"""The forms of the operations pages."""

from typing import Any

from django import forms

from accounts.models import User


class RetryForm(forms.Form):
    queue = forms.CharField(required=False)
    id = forms.IntegerField(required=False)


class ConfirmRestoreForm(forms.Form):
    confirm = forms.BooleanField(
        label="Whatever was withdrawn, erased or revoked after the backup has been removed again"
    )


class EraseOwnForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    confirm = forms.BooleanField(label="I understand that this cannot be undone")

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user
        if not user.email:  # A researcher who has only a token.
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class PersonForm(forms.Form):
    email = forms.EmailField(label="An account's email address", required=False)
    account = forms.IntegerField(
        label="Or an account's number",
        required=False,
        help_text="For a researcher with no address. The People page shows it.",
    )
    worker = forms.CharField(
        label="Or a worker's id", required=False, help_text="For an invited worker, their name."
    )
    marketplace = forms.CharField(
        required=False, help_text="Only if the same id is known on several."
    )
    with_answers = forms.BooleanField(
        label="Also erase the worker's answers",
        required=False,
        help_text="Releases that hold them are withdrawn, and replaced by ones without them.",
    )
    keep_releases = forms.BooleanField(
        label="Keep those releases, with the answers in them", required=False
    )
    confirm = forms.BooleanField(label="I mean to erase this person's data", required=False)
