"""Keeping the account of a file beside its draft, until the document is published."""

from pathlib import Path
from zlib import crc32

from django.db import transaction
from django.db.models import Max

from corpus_text.account import Account, Doubt, Reason
from corpus_text.errors import InputError
from corpus_text.isolation import page_pictures
from corpus_text.reading import Reading
from documents.models import Document, FileAccount, PagePicture

_CONCERNS = {
    Reason.UNREAD: "Part of its file could not be read.",
    Reason.COVERED: "Its file has text under a box or a picture, which was left out.",
    Doubt.OVERLAID: "Its file has a shape that may cover some of its text.",
}


def checksum(text: str) -> int:
    return crc32(text.encode())


def keep_account(document: Document, reading: Reading) -> None:
    account = reading.account
    if any(account):
        gaps = {omission.line for omission in account.left_out if omission.column is not None}
        FileAccount.objects.create(
            document=document,
            account=account,
            checksums=[checksum(line.text) for line in reading.lines],
            gapped={line: reading.lines[line].text for line in gaps},
            concerns=[_CONCERNS[concern] for concern in account.concerns],
        )


def concerns_of(document: Document) -> list[str]:
    stored = FileAccount.objects.filter(document=document)
    return stored.values_list("concerns", flat=True).first() or []


def keep_pictures(document_id: int, path: Path) -> None:
    """Draw the pages of a PDF that its account still lacks, for as long as it has an account."""
    stored = FileAccount.objects.filter(document=document_id)
    found = stored.annotate(drawn=Max("pictures__number", default=0)).first()
    if found is None:
        return
    drawn, last = found.drawn, Account.from_json(found.account).last_page
    while drawn < last:
        try:
            pictures = page_pictures(path, drawn + 1)
        except InputError:
            return  # The preview says that the picture is missing, and the lines are still there.
        with transaction.atomic():
            if not (pictures and stored.select_for_update().values_list("pk")):
                return
            rows = [PagePicture(account=found, number=n, webp=pictures[n]) for n in pictures]
            PagePicture.objects.bulk_create(rows, ignore_conflicts=True)
        drawn = max(pictures)
