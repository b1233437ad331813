"""The forms of withdrawal."""

from typing import Any

from django import forms

from operations.withdrawal.consequences import Consequences

READERS_OF_REASON = (
    "The moderators can read this, and so can whoever contributed it or a correction of it. "
    "Do not name anyone who complained."
)


class WithdrawalForm(forms.Form):
    hide_optional = True

    reason = forms.CharField(
        label="Reason for withdrawing",
        max_length=2000,
        help_text=READERS_OF_REASON,
    )
    keep_releases = forms.BooleanField(
        label="Keep these releases available",
        help_text="It goes from the live corpus alone, and nothing is erased.",
        required=False,
    )
    erase_answers = forms.BooleanField(
        label="Erase the workers' answers too",
        help_text="Only if the text itself must go, as when it names a person. They are paid for.",
        required=False,
    )

    def __init__(self, going: Consequences, is_moderator: bool, *args: Any) -> None:
        super().__init__(*args)
        self.releases = " ".join(release.name for release in going.releases)
        if not (is_moderator and going.releases):
            del self.fields["keep_releases"]
        if not going.is_crowd:
            del self.fields["erase_answers"]

    def clean(self) -> None:
        if self.data.get("releases", self.releases) != self.releases:
            raise forms.ValidationError("The releases that hold it have changed. Read this again.")
