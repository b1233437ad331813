from django import template

from operations.backups.hold import is_held

register = template.Library()
register.simple_tag(is_held)
