"""Tags and filters that every template has without loading them."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django import template
from django.core.paginator import Page
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html

from web.paging import KeyPage

register = template.Library()
register.simple_tag(cache(static), name="static")

CURRENCY_SIGNS = {"USD": "$", "GBP": "£", "EUR": "€"}


@register.filter
def money(cents: int, currency: str = "USD") -> str:
    whole, part = divmod(abs(cents), 100)
    sign = CURRENCY_SIGNS.get(currency, f"{currency} ")
    return f"{'-' if cents < 0 else ''}{sign}{whole:,}.{part:02}"


@register.filter
def figure(value: float | None, places: int = 1) -> str:
    """A number for a table, or a dash where there is none."""
    return f"{value:z,.{places}f}" if isinstance(value, int | float) else "–"


@register.filter
def percent(share: float | None) -> str:
    return f"{share:.0%}" if isinstance(share, int | float) else "–"


@register.inclusion_tag("web/pager.html", takes_context=True)
def pager(context: template.RequestContext, page: Page | KeyPage) -> dict[str, Any]:
    links: dict[str, Any] = {"page": page, "request": context.request}
    if isinstance(page, KeyPage):
        return links | {"previous": page.previous, "next": page.next}
    return links | {
        "numbers": page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1),
        "previous": page.has_previous() and page.number - 1,
        "next": page.has_next() and page.number + 1,
    }


@register.inclusion_tag("web/bar_chart.html")
def bar_chart(
    caption: str, bars: Iterable[tuple[Any, float | None]], places: int = 0
) -> dict[str, Any]:
    """Draw (label, value) pairs as a table with bars, which a screen reader can read too."""
    bars = list(bars)
    longest = max((value or 0 for _, value in bars), default=0) or 1
    rows = [(label, value, f"{max(value or 0, 0) / longest:.1%}") for label, value in bars]
    return {"caption": caption, "rows": rows, "places": places}


@register.simple_tag(takes_context=True)
def nav_link(context: template.RequestContext, view: str, text: str, section: str = "") -> str:
    """Link to a view, marked as current on the pages under its address, or under `section`."""
    path = reverse(view)
    here = context.request.path
    current = here == path or here.startswith(section or path)
    return format_html('<a href="{}" aria-current="{}">{}</a>', path, str(current).lower(), text)
