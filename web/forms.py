"""Every form is drawn the same way: label, help, errors, then the field."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting

from corpus_text.errors import InputError


class Renderer(TemplatesSetting):
    form_template_name = "web/form.html"
    field_template_name = "web/field.html"


@contextmanager
def errors_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a service's refusal beside a field, or above the form."""
    try:
        yield
    except InputError as error:
        form.add_error(field, str(error))
