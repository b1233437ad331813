"""Changing a document's brief, and judging again all that depended on it."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from accounts.models import User
from corpus_text.briefs import Brief
from corpus_text.errors import InputError
from documents.briefs import brief_of, may_edit_brief, not_in
from documents.models import Document
from jobs.models import due_in
from quality.models import Item, Pool, Verdict, VersionCheck
from quality.pools.parting import part_items
from quality.verdicts.passes import start_pass

MAY_NOT_EDIT = "Only its contributor, an organiser or a moderator can change a document's brief."


def edit_brief(document: Document, user: User, brief: Brief) -> None:
    if not may_edit_brief(document, user):
        raise PermissionDenied(MAY_NOT_EDIT)
    if unknown := not_in(document, brief.terms):
        raise InputError(f"The document never says “{unknown[0]}”. Copy each term from its text.")
    with transaction.atomic():
        present = Document.objects.present().filter(pk=document.pk)
        if not (locked := present.select_for_update(no_key=True).first()):
            raise InputError(f"Nothing was saved: “{document}” has been withdrawn.")
        present.update(brief=brief, brief_is_edited=True)
        if brief != brief_of(locked):
            part_items(locked, brief)
            judge_again(document)
    document.refresh_from_db()


@transaction.atomic
def judge_again(document: Document) -> None:
    """Outdate the evidence, as new checks would. That overrules nobody, and buys no answer."""
    items = Item.objects.filter(line__document=document, pool__kind=Pool.Kind.SIMPLIFY)
    list(items.select_for_update(no_key=True, of=["self"]).order_by("pk").values("pk"))
    Verdict.objects.filter(answer__item__in=items).update(signature="")
    for pool in Pool.objects.filter(pk__in=items.values("pool")):
        start_pass(pool)
    VersionCheck.objects.filter(version__document=document).update(signature="", **due_in())
