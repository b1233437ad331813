"""The demo: documents, sample answers, a release of those, and a campaign that anyone may join."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from django.db import transaction

from corpus_text.errors import InputError
from corpus_text.reading import read_document
from corpus_text.tables import Row, read_table
from documents.catalogue.scoring import score_document
from documents.models import Document, Line
from documents.models.documents import DEMO_SOURCE
from documents.publishing.originals import create_document, publish_document
from hits.campaigns.lifecycle import create_campaign, launch
from hits.campaigns.planning import prepare
from hits.models import Campaign
from hits.training.material import STANDARD, Training
from quality.judging import ModelUnavailable, Rules
from quality.models import Answer, Author
from quality.pools.answers import add_answers
from quality.pools.items import NewItem
from quality.verdicts.examining import examine_items
from releases.building import start_release
from releases.models import Release

# A wheel carries the folder inside this package, and a clone has it at the top.
_PACKAGED = Path(__file__).parent / "fixtures"
FIXTURES = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parent.parent / "fixtures"
ANSWERS_PER_LINE = 100  # Enough that the demo does not run out of work.
RELEASE = "demo"


@transaction.atomic
def load_demo() -> None:
    """Load it once. Later calls change nothing."""
    if Campaign.objects.filter(is_demo=True).exists():
        return
    documents = [_add_document(**row.cells) for row in _rows("documents.csv", "file")]
    _add_sample_answers(documents)
    release_samples()
    campaign = create_campaign(
        None,
        "Demo campaign",
        documents=documents,
        wanted=ANSWERS_PER_LINE,
        cap=ANSWERS_PER_LINE,
        reward_cents=0,
        rules=Rules(check_time=False),  # Someone who is only trying the site may well hurry.
        is_demo=True,
    )
    prepare(campaign)
    launch(campaign, budget_cents=0)


def release_samples() -> bool:
    """Start the demo's release once its answers are judged. On a first start, that waits for the
    meaning model's download. Return whether it still waits.
    """
    has_demo = Campaign.objects.filter(is_demo=True).exists()
    if not has_demo or Release.objects.filter(name=RELEASE).exists():
        return False
    if Answer.objects.filter(item__pool__is_sample=True, verdict=None).exists():
        return True
    with suppress(InputError):  # The samples were withdrawn, or another process was first.
        start_release(RELEASE, is_sample=True)
    return False


def _rows(name: str, column: str) -> list[Row]:
    return list(read_table((FIXTURES / name).read_bytes(), name, [column]).rows)


def _add_document(file: str, **fields: str) -> Document:
    reading = read_document((FIXTURES / "documents" / file).read_bytes(), file)
    name = f"demo-{Path(file).stem}"
    document = create_document(
        name, reading.title, reading.lines, "CC0-1.0", source=DEMO_SOURCE, is_sample=True, **fields
    )
    publish_document(document)
    score_document(document)
    return document


def _add_sample_answers(documents: list[Document]) -> None:
    """They have a campaign of their own, so that the first visitor has answers to check."""
    line_ids = dict(Line.objects.filter(document__in=documents).values_list("text", "pk"))
    rows = [row.cells for row in _rows("answers.csv", "answer")]
    originals = dict.fromkeys(row["original"] for row in rows)
    campaign = create_campaign(
        None,
        "Sample answers",
        items=[NewItem(text, line_ids[text]) for text in originals],
        wanted=0,
        cap=0,
        target_level=None,
        reward_cents=0,
        is_demo=True,
        training=Training(STANDARD.lessons, tests=[]).to_json(),
    )
    pool = campaign.pool
    pool.is_sample = True
    pool.save(update_fields=["is_sample"])
    launch(campaign, budget_cents=0)
    item_ids = dict(pool.items.values_list("text", "pk"))
    authors: defaultdict[str, Author] = defaultdict(lambda: Author.objects.create(pool=pool))
    answers = [
        Answer(
            item_id=item_ids[row["original"]],
            author=authors[row["worker"]],
            text=row["answer"],
            confidence=int(row["confidence"]),
        )
        for row in rows
    ]
    add_answers(answers)
    # Now if possible, so that the first page has something to show.
    with suppress(ModelUnavailable):
        examine_items(list(item_ids.values()))
