from django import template

from corpus_site.demo_views import running_demo

register = template.Library()


@register.simple_tag
def demo_is_running(to_check: bool = False) -> bool:
    return running_demo(to_check=to_check).exists()
