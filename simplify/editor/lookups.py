"""Finding a writer's own draft, or telling them where it has gone."""

from django.http import HttpRequest
from django.urls import reverse
from rest_framework.request import Request

from accounts.roles import signed_in
from documents.models import Document
from simplify.models import Draft
from web.error_pages import Gone


def own_draft(request: HttpRequest | Request, pk: int) -> Draft:
    user = signed_in(request)
    if draft := Draft.objects.of(user).filter(pk=pk).first():
        return draft
    others = ("See your drafts", reverse("simplify:editor"))
    if not (hidden := user.drafts.filter(pk=pk).first()):
        raise Gone(
            "You have no such draft. It may have been deleted, or its text withdrawn.", others
        )
    if hidden.document and hidden.document.state == Document.State.PUBLISHED:
        licence = reverse("releases:access", query={"next": hidden.get_absolute_url()})
        message = "This draft's document is restricted. Accept the data licence to go on with it."
        raise Gone(message, ("Read the licence", licence))
    raise Gone("This draft's document was withdrawn, and the draft went with it.", others)
