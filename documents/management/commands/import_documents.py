"""`corpus import_documents`: files, folders and ZIP archives into the corpus."""

import uuid
from argparse import ArgumentParser
from pathlib import Path, PurePosixPath
from typing import Any

from django.core.management import call_command
from tqdm import tqdm

from corpus_text.archives import is_hidden
from corpus_text.errors import InputError
from corpus_text.files import read_file
from corpus_text.isolation import read_isolated
from corpus_text.normalise import clean
from corpus_text.scratch import scratch_folder
from documents.catalogue.scoring import score_document
from documents.intake.bundles import Member, open_bundle
from documents.intake.details import clean_details
from documents.intake.file_accounts import keep_pictures
from documents.intake.flags import text_flags
from documents.intake.similarity import digest
from documents.intake.storing import take_in
from documents.licences import LICENCES
from documents.models import Document, Indexing
from documents.search.index import index_next_batch
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = (
        "Import and publish files, folders or ZIP archives. A metadata table among them describes "
        "the others. A flagged file waits for a moderator."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--lines", action="store_true", help="Already one sentence per line.")
        parser.add_argument(
            "--licence",
            "--license",
            metavar="ID",
            help=f"One of {', '.join(LICENCES)}. With none, a document is not redistributable.",
        )
        parser.add_argument("--domain", help="Such as Leasing or Banking.")
        parser.add_argument("--type", help="Such as Form or Manual.")

    def handle(self, *args: Any, paths: list[Path], lines: bool, **options: Any) -> None:
        details = clean_details(options)
        call_command("migrate", verbosity=0, skip_checks=True)
        imported, refused = [], 0
        with scratch_folder() as scratch:
            for member in _members(paths, scratch):
                try:
                    imported.append(self._import(member, details | member.details, lines))
                except InputError as error:
                    self.stderr.write(str(error))
                    refused += 1
        for pk in tqdm(imported, "Indexing and scoring", disable=None, leave=False):
            while index_next_batch(Indexing.objects.filter(document=pk)):
                pass
            # A job of a running server may have been first.
            if document := Document.objects.filter(pk=pk, signature="").first():
                score_document(document)
        if refused:
            raise InputError(f"{refused} of {refused + len(imported)} could not be imported.")

    def _import(self, member: Member[Path], details: dict[str, str], one_per_line: bool) -> int:
        if member.refusal:
            raise InputError(member.refusal)
        with tqdm(desc=member.name, unit="page", disable=None, leave=False, delay=1) as bar:

            def progress(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            reading = read_isolated(
                member.place, member.name, one_per_line=one_per_line, progress=progress
            )
        texts = [line.text for line in reading.lines]
        same_file = {"digest": digest(texts), "file_name": PurePosixPath(member.name).name}
        if document := Document.objects.filter(contributor=None, **same_file).first():
            outcome = f"already imported and {document.state}, so left as it is"
            if details.get("licence", document.licence) != document.licence:
                raise InputError(
                    f"{member.name} is already in the corpus as {document.licence}, and is left "
                    f"so. A moderator can change that at {document.get_absolute_url()}."
                )
        else:
            flags = text_flags(texts)
            document = take_in(reading, flags, member.name, details, submit=True, publish=True)
            keep_pictures(document.pk, member.place)
            outcome = _outcome(document)
            self.warn_of(reading, member.name)
        self.stdout.write(f"{member.name}: {document.name}, {len(texts):,} lines, {outcome}")
        return document.pk


def _outcome(document: Document) -> str:
    if document.flags:
        return f"waits for a moderator. {document.flags[0]['message']}"
    return "published" if document.redistributable else "published, not redistributable"


def _members(paths: list[Path], scratch: Path) -> list[Member[Path]]:
    def keep(data: bytes) -> Path:
        (path := scratch / uuid.uuid4().hex).write_bytes(data)
        return path

    sent = []
    for path in paths:
        name = clean(str(path))
        if not path.is_dir():
            sent.append(Member(name, path))
        elif files := [file for file in sorted(path.rglob("*")) if _is_wanted(file, path)]:
            sent += [Member(clean(str(file)), file, within=name) for file in files]
        else:
            sent.append(Member(name, path, refusal=f"{name} has no files in it."))
    return open_bundle({member.name: member for member in sent}.values(), read_file, keep)


def _is_wanted(path: Path, folder: Path) -> bool:
    return path.is_file() and not is_hidden(path.relative_to(folder))
