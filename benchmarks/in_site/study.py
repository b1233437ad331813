"""A whole study, through pages, the API and commands, with the cost of each step."""

from collections import deque
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.test import Client
from django.utils.timezone import now
from selectolax.lexbor import LexborHTMLParser

from benchmarks.data import ANSWERS_PER_LINE, Asset
from benchmarks.in_site.meter import Meter
from corpus_text.spreadsheet import csv_lines
from documents.models import Document
from evaluation.models import Board
from hits.models import Campaign, Enrolment
from hits.work.enrolments import invite
from hits.work.seats import take_seat
from hits.work.submitting import submit
from hits.work.visits import invited_visit
from jobs.schedule import all_jobs
from quality.judging import Rules
from quality.models import Answer, Item
from tests.access.table import TABLE, reader_of
from tests.access.world import World
from tests.forms import defaults_of
from tests.hits.crowd import Person

SHORT_DOCUMENT_LINES = 20
HITS_PER_WORKER = 25
PASTED_LINES, LINES_PER_CALL = 500, 50  # Within what the site takes at once.
NOT_IN_A_STUDY = (".webp", "references.zip")  # It has no PDF, and its references are held back.
CLIENT = Client()
RULES = Rules(check_time=False).to_json()


class Study:
    """Half of its lines are in one long document, and the others are in many short ones."""

    def __init__(self, world: World, meter: Meter, asset: Asset, answers: int, start: int) -> None:
        self.world, self.meter, self.asset, self.name = world, meter, asset, f"study-{answers}"
        self.lines = asset.lines(answers // ANSWERS_PER_LINE, start)
        self.long = self.lines[: len(self.lines) // 2]
        self.simple = [asset.answer(line, 0) for line in self.long]
        # What an address in the table stands for here: its {names}, and parts of its path.
        self.names = dict(world.names)
        self.paths = {
            "q=tenant": "q=city",
            "/1.0/": f"/{self.name}/",
            "/documents/lease/": f"/documents/{self.name}/",
        }

    def send(
        self, visitor: str, address: str, body: dict | None = None, method: str = "POST"
    ) -> Any:
        """GET, unless there is a body. A download is read to its end and not kept."""
        path = address.format(**self.names)
        for in_table, here in () if path.endswith(NOT_IN_A_STUDY) else self.paths.items():
            path = path.replace(in_table, here)
        options: dict[str, Any] = {"headers": self.world.credentials(visitor, path)}
        if body is None:
            response = CLIENT.get(path, **options)
        else:
            files = [value for value in body.values() if isinstance(value, SimpleUploadedFile)]
            for file in files:
                file.seek(0)
            if path.startswith("/api/") and not files:
                options["content_type"] = "application/json"
            response = getattr(CLIENT, method.lower())(path, body, **options)
        CLIENT.cookies.clear()
        assert response.status_code < 400, f"{path}: {response.getvalue()[:500]}"
        if response.streaming:
            deque(response.streaming_content, maxlen=0)
        return response

    def time(
        self, visitor: str, address: str, body: dict | None = None, method: str = "POST"
    ) -> None:
        name = f"{'GET' if body is None else method} {address}"
        self.meter.repeated(name, lambda: self.send(visitor, address, body, method))

    def time_form(self, visitor: str, address: str, fields: dict) -> None:
        """A form that is accepted leads to another page."""
        body = defaults_of(self.send(visitor, address)) | fields

        def send() -> None:
            response = self.send(visitor, address, body)
            assert response.has_header("Location"), f"{address} refused: {errors_on(response)}"

        self.meter.repeated(f"POST {address}", send)

    def write(self, visitor: str, address: str, body: dict, method: str = "POST") -> Any:
        """Time a call to the API, make it for good, and time the jobs that it leaves."""
        self.time(visitor, address, body, method)
        reply = self.send(visitor, address, body, method)
        self.meter.once(f"  jobs after {address}", finish_jobs)
        return reply.json() if reply.content else None

    def watch(self, campaign: str) -> None:
        """A large campaign's figures are counted when they are first shown, and then kept."""
        for address in (campaign, f"{campaign}report/"):
            self.meter.once(f"First GET {address}", partial(self.send, "organiser", address))

    def contribute(self) -> None:
        rest, step = self.lines[len(self.long) :], SHORT_DOCUMENT_LINES
        about = {"one_per_line": True, "licence": "CC0-1.0"}
        file = text_file(self.name, self.long)
        self.time_form("contributor", "/upload/", about | {"files": file})
        self.write("moderator", "/api/v1/uploads/", about | {"file": file, "publish": True})
        for start in range(0, len(rest), step):
            short = {"file": text_file(f"{self.name}-{start}", rest[start : start + step])}
            self.send("contributor", "/api/v1/uploads/", about | short | {"submit": True})
        draft = {"file": text_file(f"draft-of-{self.name}", self.simple)}
        upload = self.send("contributor", "/api/v1/uploads/", about | draft).json()
        self.names["upload"] = upload["id"]
        self.paths["/documents/draft/"] = f"/documents/draft-of-{self.name}/"
        finish_jobs()
        self.documents = Document.objects.filter(name__startswith=self.name)
        for name in self.documents.exclude(state="published").values_list("name", flat=True):
            self.send("moderator", f"/api/v1/documents/{name}/publish/", {"accept_flags": True})
        finish_jobs()

    def add_versions(self) -> None:
        about = {"title": "Plain", "origin": "person", "method": "ASSET's first answers"}
        aligned = about | {"layout": "lines", "text": "\n".join(self.simple)}
        self.time_form("contributor", "/documents/lease/simplify/", aligned)
        running = about | {"layout": "text", "text": "\n\n".join(self.simple), "submit": False}
        version = self.write("contributor", "/api/v1/documents/lease/versions/", running)
        here = f"/documents/{self.name}/versions/"
        self.paths[f"{here}draft/"] = f"{here}{version['slug']}/"

    def launch(self) -> None:
        names, ids = zip(*self.documents.values_list("name", "pk"), strict=True)
        self.time_form("organiser", "/campaigns/new/", {"name": self.name, "documents": ids})
        quota = {"wanted": ANSWERS_PER_LINE, "cap": ANSWERS_PER_LINE, "skip_simple": False}
        fields = {"name": self.name, "documents": names, "rules": RULES, "checking": False} | quota
        created = self.write("organiser", "/api/v1/campaigns/", fields)
        self.campaign = Campaign.objects.get(pk=created["id"])
        self.names |= {"campaign": self.campaign.pk, "pool": self.campaign.pool_id}
        self.write("organiser", "/api/v1/campaigns/{campaign}/launch/", {"budget_cents": 10**8})
        self.time("organiser", "/api/v1/campaigns/{campaign}/workers/invite/", {"count": 50})
        self.campaign.refresh_from_db()

    def work(self) -> None:
        """One worker keeps a seat, for the task pages. The others fill the rest."""
        person = Person.invited(self.campaign).take()
        self.meter.once("Python: take and submit every HIT", lambda: self.fill_seats(self.campaign))
        self.meter.once("  jobs after those HITs", finish_jobs)
        seat = person.take().enrolment.assignments.get()
        self.names |= {"visit_token": seat.visit.token, "assignment": seat.pk}
        page = "/work/{visit_token}/hits/{assignment}/"
        item, line = next(iter(person.questions.items()))
        self.time("worker", "/work/{visit_token}/take/", {})
        self.time("worker", f"{page}check/", {"item": item, "text": self.asset.answer(line, 0)})
        form = person.form(lambda line: self.asset.answer(line, 0))
        self.meter.repeated(f"POST {page}", lambda: self._send_hit(page, form))

    def _send_hit(self, page: str, form: dict) -> None:
        response = self.send("worker", page, form)
        if response.status_code == 200:  # With a warning, which the worker overrules.
            response = self.send("worker", page, defaults_of(response) | {"stop": ""})
        assert response.has_header("Location"), f"The HIT was refused: {errors_on(response)}"

    def fill_seats(self, campaign: Campaign) -> None:
        for number in count():
            (invitation,) = invite(campaign, count=1)
            enrolment = invitation.enrolment
            enrolment.consented_at = enrolment.trained_at = now()
            enrolment.shares_answers = True
            enrolment.save()
            if not sum(self._do_hit(enrolment, number) for _ in range(HITS_PER_WORKER)):
                return

    def _do_hit(self, enrolment: Enrolment, worker: int) -> bool:
        seat = take_seat(invited_visit(enrolment.campaign, enrolment))
        if seat is None:
            return False
        items = Item.objects.filter(entries__hit=seat.hit_id)
        texts = [(item, self.asset.answer(item.text, worker)) for item in items]
        return submit(seat, [Answer(item=item, text=text, confidence=4) for item, text in texts])

    def review(self) -> None:
        held = self.campaign.pool.verdicts.filter(state="held").latest("pk").answer
        self.names |= {"answer": held.pk, "pseudonym": held.author.pseudonym}
        decision = {"answers": [held.pk], "decision": "accepted"}
        self.time("organiser", "/review/{pool}/decide/", {"accepted": held.pk})
        self.time("organiser", "/api/v1/pools/{pool}/answers/review/", decision)
        stricter = RULES | {"min_confidence": 5}
        self.time("organiser", "/api/v1/pools/{pool}/preview/", stricter)
        self.write("organiser", "/api/v1/pools/{pool}/rules/", RULES | {"hard_level": 14})
        crowd = self.documents.get(name=self.name).versions.filter(origin="crowd")
        self.crowd_version = crowd.earliest("slug").slug
        here = f"/documents/{self.name}/versions/"
        self.paths[f"{here}published/"] = f"{here}{self.crowd_version}/"

    def pay(self) -> None:
        campaign = "/api/v1/campaigns/{campaign}/"
        self.write("organiser", f"{campaign}visits/approve-all/", {})
        self.names["visit"] = self.campaign.payments.latest("pk").visit_id
        bonus = {"cents": 5, "reason": "A helpful comment", "key": "comment"}
        self.time("organiser", campaign + "visits/{visit}/bonus/", bonus)
        self.names["payout"] = self.write("organiser", f"{campaign}payouts/", {})["id"]

    def release(self) -> None:
        self.time("administrator", "/api/v1/documents/lease/", {"part": "test"}, "PATCH")
        self.documents.filter(name=self.name).update(part="test")  # The leaderboard's lines.
        self.time_form("administrator", "/data/new-release/", {"name": self.name})
        fields = {"name": self.name, "authors": ["Reading Lab"], "with_answers": True}
        self.write("administrator", "/api/v1/releases/", fields)
        self.paths["/releases/2.0/"] = f"/releases/{self.name}/"
        outputs = Board.objects.get(release__name=self.name).originals()
        entry = {"name": "Shorter", "file": text_file("out", [line[:80] for line in outputs])}
        self.time_form("researcher", "/leaderboard/1.0/enter/", entry)
        entered = self.write("researcher", "/api/v1/leaderboards/1.0/entries/", entry)
        self.names["entry"] = entered["id"]

    def edit(self) -> None:
        self.time("contributor", "/editor/", {"text": " ".join(self.long)})
        draft = self.write("contributor", "/api/v1/drafts/", {"document": self.name})
        self.names["draft"] = draft["id"]
        change = {"number": 1, "revision": 0, "work": {"parts": [self.simple[0]]}}
        self.write("contributor", "/api/v1/drafts/{draft}/lines/", {"changes": [change]})
        self.time("contributor", "/api/v1/drafts/{draft}/versions/", {"title": "Edited"})

    def use_text_tools(self) -> None:
        pasted, lines = {"text": " ".join(self.long[:PASTED_LINES])}, self.long[:LINES_PER_CALL]
        self.time("member", "/score/", pasted)
        self.time("member", "/api/v1/readability/", pasted)
        self.time("member", "/api/v1/suggestions/marks/", {"lines": [{"text": t} for t in lines]})
        self.time("member", "/api/v1/suggestions/sentences/", {"texts": lines})
        word = {"text": "The tenant shall remit the rent.", "start": 17, "end": 22}
        self.time("member", "/api/v1/suggestions/words/", word)
        self.time("member", "/api/v1/simplifiers/simplify/", {"lines": lines})
        self.time("member", "/simplifiers/", {"system": "rules", "text": "\n".join(lines[:5])})
        run = {"system": "rules", "document": self.name}
        self.names["run"] = self.write("moderator", "/api/v1/simplifiers/runs/", run)["id"]

    def read_everything(self) -> None:
        finish_jobs()
        self.watch("/campaigns/{campaign}/")
        for address, allowed in TABLE.items():
            if allowed["GET"] and address != "/healthz":  # It fails where no job process runs.
                self.time(reader_of(address), address)

    def run_commands(self, folder: Path) -> None:
        """Those that add to a corpus are each given a new one, and so create its database too."""
        self.meter.command("export", "answers.jsonl")
        self.meter.command("release", f"{self.name}.1", "--output", folder)
        self.meter.command("backup", folder / "backup.zip")
        (folder / "lines.txt").write_text("\n".join(self.lines), "utf-8")
        rows = self.campaign.pool.items.filter(answers__isnull=False)
        table = csv_lines(["original", "answer"], rows.values_list("text", "answers__text"))
        (folder / "answers.csv").write_text("".join(table), "utf-8")
        for name, *arguments in [
            ("restore", folder / "backup.zip"),
            ("import_release", next(folder.glob("*full*.zip"))),
            ("import_documents", folder / "lines.txt", "--lines"),
            ("import_study", folder / "answers.csv"),
        ]:
            self.meter.command(name, *arguments, CORPUS_DATA_DIR=str(folder / name))


def text_file(stem: str, lines: list[str]) -> SimpleUploadedFile:
    return SimpleUploadedFile(f"{stem}.txt", "\n".join(lines).encode())


def errors_on(response: HttpResponse) -> list[str]:
    return [node.text() for node in LexborHTMLParser(response.text).css(".error, .errorlist")]


def finish_jobs() -> None:
    cache.clear()  # It holds the rate limits.
    is_busy = True
    while is_busy:
        is_busy = False
        for job in all_jobs():
            while job.step():
                is_busy = True
