"""The steps of a study that build on its documents and answers, and the order of them all."""

import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.data import Asset
from benchmarks.in_site.meter import Meter
from benchmarks.in_site.study import RULES, Study, finish_jobs
from corpus_text.lines import Kind
from corpus_text.writing import Written, as_docx
from documents.versions.whole import FORMATS
from hits.campaigns.supply import supply
from hits.models import Campaign
from hits.reader_studies.design import MAX_PASSAGES
from quality.tasks import judge_answers
from simplify.editor.api.serializers import MAX_CHANGES
from tests.access.world import World
from tests.hits import checkers
from tests.hits.crowd import Person
from tests.hits.readers import Reader

ANSWER_PAGES = 10  # HITs that a checker or a reader does.
PASSAGE_LINES = 4
READERS = 4


def brief(study: Study) -> None:
    fields = {"reader": "the city", "terms": ["the"]}
    study.write("moderator", "/api/v1/documents/lease/brief/", fields, "PATCH")


def plan_passages(study: Study) -> None:
    """A draft that asks for whole paragraphs, on the long document read as running text."""
    name = f"running-{study.name}"
    texts = [line.partition(": ")[2] for line in study.long]
    running = "\n\n".join(" ".join(texts[n : n + 3]) for n in range(0, len(texts), 3))
    file = SimpleUploadedFile(f"{name}.txt", running.encode())
    study.send("moderator", "/api/v1/uploads/", {"file": file, "licence": "CC0-1.0"})
    finish_jobs()
    for action in ("submit", "publish"):
        study.send("moderator", f"/api/v1/documents/{name}/{action}/", {"accept_flags": True})
    finish_jobs()
    fields = {"name": name, "documents": [name], "unit": "paragraph", "skip_simple": False}
    draft = study.write("organiser", "/api/v1/campaigns/?passages", fields)
    study.names["passages"] = draft["id"]
    study.time("organiser", "/campaigns/{passages}/")
    study.time("organiser", "/campaigns/{passages}/lines/")


def vote(study: Study) -> None:
    """A second campaign, on the short documents, whose workers check each other's answers."""
    names = list(study.documents.exclude(name=study.name).values_list("name", flat=True))
    quota = {"wanted": 1, "cap": 1, "skip_simple": False, "checking": True, "rules": RULES}
    fields = {"name": f"checked-{study.name}", "documents": names} | quota
    study.names["checked"] = study.send("organiser", "/api/v1/campaigns/", fields).json()["id"]
    finish_jobs()
    study.send("organiser", "/api/v1/campaigns/{checked}/launch/", {"budget_cents": 10**8})
    finish_jobs()
    campaign = Campaign.objects.get(pk=study.names["checked"])
    study.names["checked_pool"] = campaign.pool_id
    study.fill_seats(campaign)
    study.meter.once("  jobs that judge answers and open ballots", finish_jobs)
    _time_hit(study, "checking", checker := Person.invited(campaign).take(), checkers.filled)
    study.meter.once("Pages: send every vote", lambda: _check_all(campaign, checker))
    study.write("organiser", "/api/v1/pools/{checked_pool}/audit/", {"size": 100})
    study.meter.once("Pages: judge the audit", lambda: _check_all(campaign))
    study.watch("/campaigns/{checked}/")
    for page in ("campaigns/{checked}", "campaigns/{checked}/report"):
        study.time("organiser", f"/{page}/")
    for page in ("", "queue/", "audit/", "workers/"):
        study.time("organiser", "/review/{checked_pool}/" + page)


def _time_hit(study: Study, kind: str, person: Person, form: Callable[..., dict]) -> None:
    path, body = person.path, form(person)
    study.meter.repeated(f"GET a {kind} HIT", lambda: study.send("worker", path))
    study.meter.repeated(f"POST a {kind} HIT", lambda: study.send("worker", path, body))


def _check_all(campaign: Campaign, person: Person | None = None) -> None:
    while True:
        person = person or Person.invited(campaign)
        if not sum(checkers.check(person) is not None for _ in range(ANSWER_PAGES)):
            return
        person = None
        while judge_answers.step() or supply(campaign):
            pass


def read(study: Study) -> None:
    """A reader study of the long document's first crowd version."""
    versions = [{"document": study.name, "version": study.crowd_version}]
    fields = {"name": study.name, "wanted": READERS, "versions": versions}
    study.names["reader_study"] = study.write("organiser", "/api/v1/reader-studies/", fields)["id"]
    question = {"text": "Is it about a city?", "right": "Yes", "wrong": ["No"]}
    firsts = range(1, len(study.long) - PASSAGE_LINES, 2 * PASSAGE_LINES)[:MAX_PASSAGES]
    passages = [
        {"first_line": n, "last_line": n + PASSAGE_LINES - 1, "questions": [question]}
        | {"document": study.name}
        for n in firsts
    ]
    address = "/api/v1/reader-studies/{reader_study}/passages/"
    study.write("organiser", address, {"passages": passages}, "PUT")
    study.time("organiser", address)
    study.write("organiser", "/api/v1/campaigns/{reader_study}/launch/", {"budget_cents": 10**8})
    campaign = Campaign.objects.get(pk=study.names["reader_study"])
    study.names["read_passage"] = campaign.reader_study.passages.earliest("pk").pk
    choices = count()

    def pick(*shown: str) -> str:
        return "Yes" if next(choices) % 3 else "No"

    def read_all(reader: Reader) -> int:
        return sum(bool(reader.take().passage and reader.answer(pick)) for _ in range(ANSWER_PAGES))

    reader = Reader.invited(campaign).take().post({"read": ""})
    _time_hit(study, "reading", reader, lambda reader: reader.picks(pick))
    while read_all(Reader.invited(campaign)):
        pass
    study.meter.once("  jobs after those readings", finish_jobs)


def whole_text(study: Study) -> None:
    for extension in FORMATS:
        study.time("member", f"/api/v1/documents/lease/versions/published/text.{extension}")


def track_changes(study: Study) -> None:
    lines = [Written(text, Kind.SENTENCE, number) for number, text in enumerate(study.long)]
    file = SimpleUploadedFile("own.docx", as_docx(lines, study.name))
    study.names["draft"] = study.write("contributor", "/api/v1/drafts/?file", {"file": file})["id"]
    listed = study.send("contributor", "/api/v1/drafts/{draft}/lines/?page_size=1000").json()
    changes = [
        {"number": line["number"], "revision": 0, "work": {"parts": [f"So {line['original']}"]}}
        for line in listed["results"]
    ]
    for start in range(0, len(changes), MAX_CHANGES):
        some = {"changes": changes[start : start + MAX_CHANGES]}
        study.send("contributor", "/api/v1/drafts/{draft}/lines/", some)
    study.time("contributor", "/api/v1/drafts/{draft}/warnings/", {})


def correct(study: Study) -> None:
    """The long document, whose answers and versions are carried over."""
    made = study.write("moderator", "/api/v1/documents/lease/correct/", {})
    study.names["correction"] = made["name"]
    edit = {
        "revision": made["revision"],
        "edits": [{"number": 1, "text": "The first line was wrong."}],
    }
    study.write("moderator", "/api/v1/documents/{correction}/edits/", edit)
    study.send("moderator", "/api/v1/documents/{correction}/submit/", {})
    finish_jobs()
    study.write("moderator", "/api/v1/documents/{correction}/publish/", {"accept_flags": True})


def take_down(study: Study) -> None:
    """The jobs erase its text, and replace the release that held it."""
    study.write("moderator", "/api/v1/documents/{correction}/withdraw/", {"reason": "A complaint"})


def run_commands(study: Study) -> None:
    with TemporaryDirectory() as folder:
        study.run_commands(Path(folder))


STEPS: list[Callable[[Study], None]] = [
    *(Study.contribute, Study.add_versions, Study.launch, Study.work, Study.review, brief),
    *(plan_passages, vote, read, Study.pay, Study.release, Study.edit, track_changes, whole_text),
    *(Study.use_text_tools, Study.read_everything, run_commands, correct, take_down),
]


def measure(data: str, sizes: list[int]) -> None:
    world, meter, asset = World(), Meter(), Asset(Path(data))
    for number, size in enumerate(sizes):
        study = Study(world, meter, asset, size, start=sum(sizes[:number]))
        for step in STEPS:
            print(f"{size:,} answers: {step.__name__}", file=sys.stderr)
            step(study)
    meter.report(sizes)
