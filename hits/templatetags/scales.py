from django import template
from django.utils.html import format_html_join

register = template.Library()

_POINT = '<label><input type="radio" name="{}-{}" value="{}" required{}> {}</label>'


@register.simple_tag
def scale_points(labels: dict[str, str], name: str, item_id: str, chosen: str) -> str:
    """Draw a five-point scale. As a template loop, this took half of the HIT page's time."""
    points = ((name, item_id, n, " checked" * (n == chosen), label) for n, label in labels.items())
    return format_html_join("", _POINT, points)
