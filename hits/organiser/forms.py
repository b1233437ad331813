"""The forms that create and steer a campaign."""

from typing import Any

from django import forms

from accounts.models import User
from corpus_text.normalise import clean, split_lines
from documents.models import Document
from hits.campaigns import lifecycle
from hits.kinds.define import definition_items
from hits.marketplaces import MARKETPLACES
from hits.models import Campaign
from hits.models.campaigns import MAX_ANSWERS_PER_LINE, MAX_BUDGET_CENTS, MAX_PAYMENT_CENTS
from hits.money.estimates import PAPER_ANSWERS_PER_LINE
from hits.work.enrolments import MAX_INVITATIONS_AT_ONCE
from quality.judging import Rules
from quality.models import Pool
from web.money_field import MoneyField


def _answers_field(label: str, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=MAX_ANSWERS_PER_LINE, **kwargs)


class CampaignForm(forms.ModelForm):
    name = forms.CharField(max_length=200, help_text="Workers may see it.")
    kind = forms.ChoiceField(
        label="What workers do",
        choices=[
            one for one in Pool.Kind.choices if one[0] != Pool.Kind.READ
        ],  # It has its own form.
        initial=Pool.Kind.SIMPLIFY,
    )
    definitions = forms.FileField(
        required=False,
        help_text="A CSV file or workbook with the columns “word” and “definition”.",
    )
    target_level = forms.IntegerField(
        label="Target reading level",
        help_text="A US school grade.",
        min_value=1,
        max_value=12,
        initial=lifecycle.DEFAULT_TARGET_LEVEL,
    )
    preset = forms.ChoiceField(
        label="Answers to buy",
        widget=forms.RadioSelect,
        initial="accepted",
        choices={
            "accepted": "Only as many as it takes to have enough accepted",
            "paper": f"Exactly {PAPER_ANSWERS_PER_LINE} for each line, accepted or not. "
            "Lines are asked one by one, with no checking",
        },
    )
    wanted = _answers_field("Answers wanted for each line", initial=lifecycle.DEFAULT_WANTED)
    checking = forms.BooleanField(
        label="Have other workers check each line's best answer",
        help_text="A line then gets the answers above, and more only if none of them is confirmed.",
        initial=True,
        required=False,
    )
    cap = _answers_field("Most answers to buy for a line", initial=lifecycle.DEFAULT_CAP)
    marketplace = forms.ChoiceField(
        widget=forms.RadioSelect,
        initial="local",
        choices={name: market.title for name, market in MARKETPLACES.items()},
    )
    reward_cents = MoneyField(
        label="Reward per HIT",
        help_text="Leave it empty for a fair rate: about 13.00 an hour, or 0.60 for four lines.",
        max_cents=MAX_PAYMENT_CENTS,
        required=False,
    )
    training_reward_cents = MoneyField(
        label="Pay for the training",
        help_text="Leave it empty for ten minutes at a fair rate.",
        max_cents=MAX_PAYMENT_CENTS,
        required=False,
    )
    check_time = forms.BooleanField(
        label="Hold answers that come too fast", initial=True, required=False
    )

    class Meta:
        model = Campaign
        fields = [
            *("documents", "sample_size", "skip_simple", "unit", "lines_per_hit", "currency"),
            *("hits_per_visit", "approve_after_hours", "seat_minutes", "block_paste"),
            *("show_suggestions", "splits_first"),
        ]
        widgets = {"documents": forms.CheckboxSelectMultiple}
        labels = {
            "sample_size": "Random sample of lines",
            "skip_simple": "Skip headings, labels, tables and lines already at the target level",
            "unit": "Ask for",
            "lines_per_hit": "Lines per HIT",
            "hits_per_visit": "HITs that one submission pays for",
            "approve_after_hours": "Hours until work is approved",
            "seat_minutes": "Minutes until an idle seat is freed",
            "block_paste": "Block paste",
            "show_suggestions": "Show workers the editor's suggestions",
            "splits_first": "Ask first for the lines most likely to need a split",
        }
        help_texts = {
            "documents": "For a sample from all the documents, tick none.",
            "sample_size": "How many lines to draw. Leave it empty to take every line.",
            "lines_per_hit": "A list or paragraph that is longer than this is asked in parts.",
            "approve_after_hours": "Until then you can refuse it, with a reason.",
        }

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        kwargs.setdefault("initial", {})["hits_per_visit"] = lifecycle.DEFAULT_HITS_PER_VISIT
        super().__init__(*args, **kwargs)
        self.user = user
        self.fields["unit"].required = False
        documents = self.fields["documents"]
        assert isinstance(documents, forms.ModelMultipleChoiceField)
        documents.queryset = Document.objects.readable_by(user).published().order_by("title")
        self.markets = {
            name: market.settings_form(
                self.data if self.data.get("marketplace") == name else None,
                prefix=name,
                use_required_attribute=False,
            )
            for name, market in MARKETPLACES.items()
        }

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if (market := self.markets.get(chosen.get("marketplace", ""))) and not market.is_valid():
            self.add_error("marketplace", "Check its settings below.")
        return chosen

    def create(self) -> Campaign:
        chosen = dict(self.cleaned_data)
        chosen["unit"] = chosen["unit"] or None
        if chosen.pop("preset") == "paper":
            chosen["wanted"] = chosen["cap"] = PAPER_ANSWERS_PER_LINE
            chosen["checking"], chosen["unit"] = False, Campaign.Unit.LINE
        if (table := chosen.pop("definitions")) and chosen["kind"] == Pool.Kind.DEFINE:
            chosen["items"] = definition_items(table.read(), table.name)
        return lifecycle.create_campaign(
            self.user,
            rules=Rules(check_time=chosen.pop("check_time")),
            marketplace_settings=self.markets[chosen["marketplace"]].cleaned_data,
            **chosen,
        )


class BudgetForm(forms.Form):
    budget_cents = MoneyField(
        label="Budget",
        help_text="Rewards, top-ups, bonuses and fees can never pass it.",
        max_cents=MAX_BUDGET_CENTS,
    )


class LaunchForm(BudgetForm):
    confirm = forms.BooleanField(label="I have read the preview, and I agree to pay for this work")


class ExtendForm(BudgetForm):
    wanted = _answers_field("Answers wanted for each line")
    cap = _answers_field("Most answers to buy for a line")


class InviteForm(forms.Form):
    hide_optional = True

    names = forms.CharField(
        label="Names or email addresses",
        help_text="One on each line. They label the payout file. We send no email.",
        widget=forms.Textarea({"rows": 3}),
        required=False,
    )
    count = forms.IntegerField(
        label="Or a number of links with no name",
        min_value=0,
        max_value=MAX_INVITATIONS_AT_ONCE,
        required=False,
    )

    def clean_names(self) -> list[str]:
        return [name[:200] for name in map(clean, split_lines(self.cleaned_data["names"])) if name]


class WorkFilterForm(forms.Form):
    hide_optional = True

    show = forms.ChoiceField(
        required=False,
        choices={
            "": "All work",
            "waiting": "Waiting for approval",
            "attention": "Needing a decision",
            "unconfirmed": "Not confirmed",
            "comments": "With a comment",
        },
    )
    worker = forms.CharField(label="Worker's name or pseudonym", max_length=200, required=False)


class RefusalForm(forms.Form):
    reason = forms.CharField(
        label="Reason, which the worker will read",
        max_length=1000,
        widget=forms.Textarea({"rows": 3}),
    )


class ReturnForm(forms.Form):
    reason = forms.CharField(
        label="Why, which the worker will read",
        max_length=1000,
        initial="Did not finish the study.",
    )


class ApproveAllForm(forms.Form):
    """What the page counted, so that work which comes in later is not approved unseen."""

    count = forms.IntegerField(widget=forms.HiddenInput)
    last_due_at = forms.DateTimeField(widget=forms.HiddenInput)


class BonusForm(forms.Form):
    cents = MoneyField(label="Amount", min_cents=1, max_cents=MAX_PAYMENT_CENTS)
    reason = forms.CharField(max_length=1000, initial="Thank you for your helpful comment.")
    # Fixed when the page is drawn, so sending the form twice grants one bonus.
    key = forms.SlugField(max_length=40, widget=forms.HiddenInput)


class ExportForm(forms.Form):
    file = forms.FileField(
        label="The platform's export",
        help_text="A CSV file or workbook with a column of workers' ids, and perhaps a status.",
    )


class ReconcileForm(forms.Form):
    confirm = forms.BooleanField(
        label="These are all the payout files made since the backup, or there were none",
        required=False,
    )
