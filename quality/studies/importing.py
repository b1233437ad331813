"""Putting a study's answers into a pool of their own. No worker id is stored."""

import uuid
from collections import Counter
from collections.abc import Iterator, Sequence

from django.core.files.uploadedfile import UploadedFile
from django.db import connection, transaction
from django.utils.timezone import now

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.limits import MAX_UPLOAD_BYTES, MEGABYTE
from corpus_text.normalise import clean
from db.bulk import insert_rows
from db.states import transition
from jobs.claims import still_claimed
from jobs.models import due_in
from quality.checks.answer_rows import Group
from quality.models import Answer, Author, Pool, Study
from quality.pools.items import NewItem, add_items
from quality.studies.reading import read_study
from quality.verdicts.passes import start_pass

ANSWER_COLUMNS = [
    *("item_id", "author_id", "earlier", "row"),
    *("text", "already_simple", "confidence", "seconds", "created_at"),
]


def submit_study(
    owner: User,
    file: UploadedFile,
    name: str = "",
    original_column: str = "",
    answer_column: str = "",
) -> Study:
    """Keep an uploaded file for a job to read."""
    file_name = clean(file.name or "") or "The file"
    if (file.size or 0) > MAX_UPLOAD_BYTES:
        raise InputError(
            f"{file_name} is larger than the limit of {MAX_UPLOAD_BYTES // MEGABYTE} MB. Split it."
        )
    study = Study(
        owner=owner,
        name=(clean(name) or file_name)[:200],
        file_name=file_name,
        original_column=original_column,
        answer_column=answer_column,
        **due_in(),
    )
    study.content.save(f"studies/{uuid.uuid4().hex}", file)
    return study


def read_submitted(study: Study) -> None:
    if study.state == Study.State.READING:
        try:
            with study.content.open("rb") as file:
                data = file.read()
            groups = read_study(data, study.file_name, study.original_column, study.answer_column)
        except InputError as error:
            transition(study, Study.State.READING, Study.State.REFUSED, problem=str(error))
        else:
            with transaction.atomic():
                if transition(study, Study.State.READING, Study.State.IMPORTED):
                    pool = create_pool(study.name, study.owner, groups)
                    Study.objects.filter(pk=study.pk).update(pool=pool)
    study.content.delete(save=False)
    still_claimed([study]).update(content="")


@transaction.atomic
def create_pool(name: str, owner: User | None, groups: Sequence[Group]) -> Pool:
    """Store the answers, and start the pass that judges them."""
    pool = Pool.objects.create(name=name[:200], owner=owner)
    workers = {attempt.author for group in groups for attempt in group.attempts}
    authors = {worker: Author(pool=pool, is_unknown=not worker) for worker in workers}
    Author.objects.bulk_create(authors.values(), batch_size=1000)
    item_ids = add_items(pool, [NewItem(group.original) for group in groups])
    moment = connection.ops.adapt_datetimefield_value(now())

    def rows() -> Iterator[tuple]:
        for item_id, group in zip(item_ids, groups, strict=True):
            earlier: Counter[str] = Counter()
            for row, given in zip(group.numbers, group.attempts, strict=True):
                yield (
                    *(item_id, authors[given.author].pk, earlier[given.author], row),
                    *(given.text, given.already_simple, given.confidence, given.seconds, moment),
                )
                earlier[given.author] += 1

    insert_rows(Answer, ANSWER_COLUMNS, rows())
    start_pass(pool)
    return pool
