"""The personal data of someone with an account."""

from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import models, transaction
from django.db.models import ForeignObjectRel, QuerySet
from django.utils.timezone import now

from accounts.models import User
from corpus_text.errors import InputError
from documents.models import Document, Measure, Upload, UploadFile, Version
from documents.publishing.originals import withdraw_document
from operations.personal_data.records import records
from operations.purging import purge, references_to
from quality.models import Study
from releases.models import Download
from simplify.models import DraftLine

ERASED_NAME = "Erased account"
REASON = "Its contributor's account was erased."


def _linked(user: User, reference: ForeignObjectRel) -> QuerySet:
    return reference.related_model._base_manager.filter(**{reference.field.name: user})


def account_data(user: User) -> dict[str, Any]:
    data: dict[str, Any] = {"account": records(User.objects.filter(pk=user.pk))[0]}
    for reference in references_to(User):
        if rows := records(_linked(user, reference)):
            data[f"{reference.related_model._meta.label} as {reference.field.name}"] = rows
    for parts in (
        DraftLine.objects.filter(draft__owner=user),
        UploadFile.objects.filter(upload__contributor=user),
        Download.objects.filter(access__user=user),
    ):
        if rows := records(parts):
            data[parts.model._meta.label] = rows
    return data


@transaction.atomic
def erase_account(user: User) -> None:
    """The row stays, emptied, because published work and decisions refer to it."""
    administrators = User.objects.administrators().select_for_update()
    if list(administrators) == [user]:
        raise InputError("This is the only administrator. Give someone else that role first.")
    for reference in references_to(User):
        if reference.on_delete is models.CASCADE:
            purge(_linked(user, reference))
    purge(Upload.objects.filter(contributor=user))
    purge(Measure.objects.filter(contributor=user).exclude(state=Measure.State.PUBLISHED))
    purge(Study.objects.filter(owner=user, pool=None))
    Study.objects.filter(owner=user).update(file_name="")

    # The takedown job erases the text of whatever is withdrawn here.
    documents = Document.objects.filter(contributor=user)
    for document in documents.exclude(state=Document.State.PUBLISHED):
        withdraw_document(document, REASON)
    documents.update(file_name="")
    Version.objects.filter(contributor=user).exclude(
        state__in=[Version.State.PUBLISHED, Version.State.WITHDRAWN]
    ).update(state=Version.State.WITHDRAWN, reason=REASON, withdrawn_at=now())

    User.objects.filter(pk=user.pk).update(
        name=ERASED_NAME,
        email=None,
        password=make_password(None),
        roles=[],
        is_active=False,
        last_login=None,
        accepted_licence_at=None,
    )
