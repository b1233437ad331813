"""The page that scores pasted text."""

from collections import Counter
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from corpus_text.kinds import has_letters
from readability.levels import CEFR_BANDS
from readability.measures import MEASURES
from readability.pasted import MAX_CHARACTERS, ScoredText, score_pasted
from readability.scoring import MIN_GRADED_WORDS
from web.forms import errors_on
from web.rates import rate_limited
from web.receipts import stores_nothing


class TextForm(forms.Form):
    # It has no `maxlength`, with which a browser would silently cut a long paste short.
    text = forms.CharField(
        widget=forms.Textarea({"rows": 10}),
        help_text=f"English, up to {MAX_CHARACTERS:,} characters. It is not stored.",
    )
    one_per_line = forms.BooleanField(label="It already has one sentence per line", required=False)


@stores_nothing
@require_http_methods(["GET", "HEAD", "POST"])
@rate_limited("score")
def score(request: HttpRequest) -> HttpResponse:
    """Anyone."""
    form = TextForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with errors_on(form, "text"):
            context |= _results(score_pasted(**form.cleaned_data))
    return render(request, "readability/score.html", context)


def _results(result: ScoredText) -> dict[str, Any]:
    bands = Counter(line.band for line in result.lines)
    values = [(info, getattr(result.scores, name)) for name, info in MEASURES.items()]
    return {
        "result": result,
        "measures": [(info, value, 0 if isinstance(value, int) else 1) for info, value in values],
        "bands": [(band, bands[band]) for band in CEFR_BANDS],
        "foreign_lines": sum(
            line.level is None and has_letters(line.text) for line in result.lines
        ),
        "least_words": MIN_GRADED_WORDS,
    }
