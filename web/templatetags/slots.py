"""How a page shows what a higher package adds to it, without naming that package."""

from django import template
from django.conf import settings
from django.template import Engine
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.RequestContext, name: str, **given: object) -> str:
    """Draw the templates that the setting `SLOTS` lists under the name, in the page's context."""
    find = Engine.get_default().get_template
    with context.push(given):
        return SafeString("".join(find(path).render(context) for path in settings.SLOTS[name]))
