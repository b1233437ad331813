from django import template

from operations.backups.hold import is_on_hold

register = template.Library()
register.simple_tag(is_on_hold)
