"""Setting up a reader study: its versions, its passages and their questions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import ceil
from statistics import fmean
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from corpus_text.writing import as_text
from documents.models import Document, Version
from documents.models.versions import VersionQuerySet
from hits.campaigns.lifecycle import DEFAULT_HITS_PER_VISIT, create_campaign
from hits.campaigns.planning import recount
from hits.marketplaces import marketplace_of
from hits.models import Campaign, Passage, PassageQuestion, PassageText, ReaderStudy, ShownLine
from hits.models.reader_studies import ORIGINAL
from hits.money.estimates import fair_cents
from hits.reader_studies.dealing import sharing_a_line
from hits.reader_studies.power import detectable
from hits.reader_studies.questions import LineRange, NewQuestion
from hits.reader_studies.texts import original_lines, version_lines
from quality.judging import Rules
from quality.models import Pool
from quality.pools.items import NewItem, add_items

DEFAULT_READERS = 20
MAX_VERSIONS, MAX_PASSAGES, MAX_QUESTIONS = 12, 200, 10
MAX_LINES, MAX_WORDS = 60, 600
WORDS_PER_MINUTE, MINUTES_PER_QUESTION = 150, 0.4  # Guesses, on the side of slow readers.
CONSENT = """\
You will read short parts of real papers, such as leases and tax forms. \
Then you will answer questions about them. We test the text, not you. \
A wrong answer does not change your pay.

We may share your answers with the public, for anyone to use. \
We may also share how long you took. We will not share your name or your worker ID.

Answer by yourself. Do not use a chatbot, and do not look things up.

You must be 18 or older. You can stop at any time."""


def testable_versions(user: User) -> VersionQuerySet:
    return Version.objects.readable_by(user).published().select_related("document")


@transaction.atomic
def create_study(
    owner: User,
    name: str,
    versions: Mapping[Version, str],
    *,
    wanted: int = DEFAULT_READERS,
    **fields: Any,
) -> ReaderStudy:
    """Return a draft with no passages. `versions` has each one's name, or "" for its title."""
    names = {version: clean(given) or version.title for version, given in versions.items()}
    _check_versions(names, wanted)
    campaign = create_campaign(
        owner,
        name,
        kind=Pool.Kind.READ,
        documents={version.document for version in names},
        items=[],
        wanted=wanted,
        cap=wanted,
        target_level=None,
        rules=Rules(check_time=False),  # Leaving out fast readers would bias the times.
        consent=CONSENT,
        block_paste=False,
        **fields,
    )
    study = ReaderStudy.objects.create(
        campaign=campaign,
        pays_fair_rate=fields.get("reward_cents") is None,
        most_per_visit=fields.get("hits_per_visit") or DEFAULT_HITS_PER_VISIT,
    )
    for version, arm in names.items():
        study.arms.create(version=version, name=arm)
    return study


def _check_versions(names: Mapping[Version, str], readers: int) -> None:
    if not names:
        raise InputError("Choose at least one version to compare with the original.")
    if len(set(names.values())) > MAX_VERSIONS:
        raise InputError(f"A reader study compares at most {MAX_VERSIONS} versions.")
    if any(name.casefold() == ORIGINAL.casefold() for name in names.values()):
        raise InputError(f"“{ORIGINAL}” is kept for the original. Give the version another name.")
    named = Counter((version.document, name) for version, name in names.items())
    (document, name), count = named.most_common(1)[0]
    if count > 1:
        raise InputError(f"Two versions of “{document}” are named “{name}”. Rename one.")
    most = max(Counter(version.document_id for version in names).values()) + 1
    if readers < most:
        raise InputError(f"Each passage needs at least {most} readers: one for each of its texts.")


@contextmanager
def _editing(study: ReaderStudy) -> Iterator[None]:
    campaign = study.campaign
    with transaction.atomic():
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
        if campaign.state != Campaign.State.DRAFT:
            raise InputError("Passages and questions can change only before the launch.")
        yield
        _fit_pay(study)


def set_passages(
    study: ReaderStudy,
    given: Mapping[LineRange, Sequence[NewQuestion] | None],
    *,
    only: bool = False,
) -> list[Passage]:
    """Add those that are new, and replace their questions unless None. `only` removes the rest."""
    if len(given) > MAX_PASSAGES:
        raise InputError(f"A reader study has at most {MAX_PASSAGES} passages.")
    with _editing(study):
        if only:
            for passage in study.passages.all():
                _remove(passage)
        asked: dict[Passage, list[NewQuestion]] = {}
        documents = documents_of(study)
        passages = [_passage(study, documents, wanted) for wanted in given]
        for passage, questions in zip(passages, given.values(), strict=True):
            if questions is not None:
                asked.setdefault(passage, []).extend(questions)
        for passage, questions in asked.items():
            if len(questions) > MAX_QUESTIONS:
                raise InputError(f"{passage}: ask at most {MAX_QUESTIONS} questions.")
            if len({one.text for one in questions}) < len(questions):
                raise InputError(f"{passage}: the same question is asked twice.")
            passage.questions.all().delete()
            PassageQuestion.objects.bulk_create(
                PassageQuestion(passage=passage, **one._asdict()) for one in questions
            )
        if study.passages.count() > MAX_PASSAGES:
            raise InputError(f"A reader study has at most {MAX_PASSAGES} passages.")
    return passages


def remove_passage(study: ReaderStudy, pk: int) -> None:
    with _editing(study):
        for passage in study.passages.filter(pk=pk):
            _remove(passage)


def _remove(passage: Passage) -> None:
    item = passage.item
    passage.delete()
    item.delete()


def documents_of(study: ReaderStudy) -> list[Document]:
    """Those that still have a version to test."""
    assert study.campaign.pool.owner
    tested = testable_versions(study.campaign.pool.owner).filter(
        pk__in=study.arms.values("version")
    )
    return list(Document.objects.filter(pk__in=tested.values("document")).order_by("title"))


def _passage(study: ReaderStudy, documents: Sequence[Document], wanted: LineRange) -> Passage:
    named = [one for one in documents if wanted.document.casefold() in ("", one.name.casefold())]
    if len(named) != 1:
        names = ", ".join(one.name for one in documents) or "none that you can still read"
        asked = (
            f"“{wanted.document[:100]}” is not in this study"
            if wanted.document
            else "Name the document"
        )
        raise InputError(f"{asked}. The study's documents are: {names}.")
    passage = Passage(study=study, document=named[0], first=wanted.first, last=wanted.last)
    same = study.passages.filter(document=passage.document, first=wanted.first, last=wanted.last)
    try:
        return same.first() or _add(passage)
    except InputError as error:
        raise InputError(f"{passage}: {error}") from None


def _add(passage: Passage) -> Passage:
    study, document, first, last = passage.study, passage.document, passage.first, passage.last
    if not 1 <= first <= last <= document.line_count:
        raise InputError(
            f"Its lines run from 1 to {document.line_count}. Give the first one first."
        )
    if last - first >= MAX_LINES:
        raise InputError(f"A passage has at most {MAX_LINES} lines.")
    lines = list(document.lines.filter(number__range=(first, last)).order_by("number"))
    overlapping = study.passages.filter(document=document, first__lte=last, last__gte=first)
    repeating = sharing_a_line(study.passages.all(), [line.text for line in lines])
    if other := overlapping.first() or repeating.first():
        raise InputError(
            f"It shares a line with {other}, so a reader might see two versions of it."
        )
    assert study.campaign.pool.owner
    versions = testable_versions(study.campaign.pool.owner).filter(document=document)
    texts = {None: original_lines(lines)} | {
        arm: version_lines(arm.version, lines) for arm in study.arms.filter(version__in=versions)
    }
    if max(map(_words, texts.values())) > MAX_WORDS:
        raise InputError(f"A passage has at most {MAX_WORDS} words in each version.")
    item = NewItem("A passage to read", details={"line": lines[0].pk})
    passage.item_id, passage.line = add_items(study.campaign.pool, [item])[0], lines[0]
    passage.save()
    for arm, shown in texts.items():
        uncovered = sum(line.is_original for line in shown)
        text = passage.texts.create(arm=arm, size=len(shown), uncovered=uncovered)
        for line in shown:
            line.of = text
        ShownLine.objects.bulk_create(shown)
    return passage


def _words(lines: Sequence[ShownLine]) -> int:
    return sum(len(line.text.split()) for line in lines)


def _fit_pay(study: ReaderStudy) -> None:
    """A reader study counts a HIT's room in minutes, and each passage fills a HIT."""
    campaign = study.campaign
    campaign.pool.items.filter(passage=None).delete()  # A takedown has erased their passages.
    minutes = [
        max(_words(list(text.lines.all())) for text in passage.texts.all()) / WORDS_PER_MINUTE
        + len(passage.questions.all()) * MINUTES_PER_QUESTION
        for passage in study.passages.prefetch_related("texts__lines", "questions")
    ]
    campaign.lines_per_hit = ceil(fmean(minutes or [1]))
    campaign.pool.items.update(size=campaign.lines_per_hit)
    if study.pays_fair_rate:
        campaign.reward_cents = fair_cents(campaign.lines_per_hit)
    if not marketplace_of(campaign).pays_per_hit:
        campaign.hits_per_visit = min(study.most_per_visit, len(minutes) or 1)
    campaign.save(update_fields=["lines_per_hit", "reward_cents", "hits_per_visit"])
    recount(campaign)


def set_readers(study: ReaderStudy, readers: int) -> None:
    with _editing(study):
        _check_versions({arm.version: arm.name for arm in study.arms.all()}, readers)
        pool = study.campaign.pool
        pool.wanted = pool.cap = readers
        pool.save(update_fields=["wanted", "cap"])


def detectable_gain(study: ReaderStudy, readers: int | None = None) -> float | None:
    """For the version that has the fewest passages. Every passage needs a question first."""
    campaign, counts, widest = study.campaign, defaultdict(list), 2
    for passage in study.passages.prefetch_related("texts__arm", "questions"):
        widest = max(widest, len(passage.texts.all()))
        for text in passage.texts.all():
            if text.arm and (asked := len(passage.questions.all())):
                counts[text.name].append(asked)
    if not counts:
        return None
    # Someone who is paid for each HIT may stop after one.
    each = 1 if marketplace_of(campaign).pays_per_hit else campaign.hits_per_visit
    fewest = min(counts.values(), key=len)
    return detectable(fewest, readers or campaign.pool.wanted, widest, each, len(counts))


class TextState(NamedTuple):
    name: str
    uncovered: int
    is_unchanged: bool
    is_showable: bool


def overview(study: ReaderStudy) -> list[tuple[Passage, list[TextState]]]:
    """Each passage, with what its organiser should know of each version of it."""
    texts = PassageText.objects.filter(passage__study=study)
    showable = set(texts.showable().values_list("pk", flat=True))
    passages = study.passages.select_related("document")

    def states(passage: Passage) -> Iterator[TextState]:
        original, *versions = passage.texts.all()
        for text in versions:
            is_same = as_text(original.written()) == as_text(text.written())
            yield TextState(text.name, text.uncovered, is_same, text.pk in showable)

    found = passages.prefetch_related("texts__arm", "texts__lines", "questions")
    return [(passage, list(states(passage))) for passage in found]
