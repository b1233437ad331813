"""`corpus import_study FILE`: an old study's answers into a pool, judged."""

import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from tqdm import tqdm

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.files import read_file
from corpus_text.models.store import fetch_meaning_models
from corpus_text.normalise import clean
from quality.models import Pass, Pool
from quality.review.judged_table import judged_table
from quality.studies.importing import create_pool
from quality.studies.reading import read_study
from quality.verdicts.model_work import RETRY, why_answers_wait
from quality.verdicts.passes import work_on_passes
from web.commands import CorpusCommand


class Command(CorpusCommand):
    help = (
        "Import a Mechanical Turk batch results file, or a table of answers, into a new pool. "
        "Judge it, and print the judged table as CSV."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", default="", help="Default: the file's name.")
        parser.add_argument("--owner", metavar="EMAIL", help="Who may change the pool's rules.")
        parser.add_argument("--original-column", default="", help="Such as Input.sentence1.")
        parser.add_argument("--answer-column", default="", help="Such as Answer.simple1.")

    def handle(self, *args: Any, file: Path, name: str, owner: str | None, **options: Any) -> None:
        columns = options["original_column"], options["answer_column"]
        groups = read_study(read_file(file), str(file), *columns)
        call_command("migrate", verbosity=0, skip_checks=True)
        user = User.objects.filter(email=owner.lower()).first() if owner else None
        if owner and not user:
            raise InputError(f"Nobody has signed up as {owner}. Check --owner, or leave it out.")
        fetch_meaning_models()
        pool = create_pool(clean(name or file.name), user, groups)
        _judge(pool, len(groups))
        for line in judged_table(pool.verdicts.all()):
            self.stdout.write(line, ending="")
        count = pool.verdicts.count()
        self.stderr.write(
            f"Judged {count:,} answers. Review them at {pool.get_absolute_url()}", str
        )


def _judge(pool: Pool, items: int) -> None:
    passes = Pass.objects.filter(pool=pool)
    with tqdm(desc="Judging", total=items, unit="line", disable=None, leave=False) as bar:
        while current := passes.first():
            if problem := current.error or why_answers_wait(RETRY):
                raise CommandError(f"The answers are stored, but not all are judged: {problem}")
            bar.update(current.done - bar.n)
            if not work_on_passes(passes):
                time.sleep(0.2)  # A running server's job has this batch.
