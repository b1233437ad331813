"""Carrying out a run: train, enter the leaderboard, add a version."""

import shutil
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from django.db import transaction

from corpus_text.briefs import NO_BRIEF, Brief
from corpus_text.errors import InputError, ModelUnavailable
from corpus_text.rewrites import one_line
from corpus_text.scratch import scratch_folder
from documents.alignment import LineRewrite
from documents.briefs import brief_of
from documents.models import Document, Version
from documents.versions.contributions import create_version, has_rewrites
from evaluation.leaderboard.entries import add_entry
from evaluation.models import Board
from jobs.claims import still_claimed
from jobs.models import due_in
from releases.editions import is_available, why_unavailable
from releases.models import Edition, Release
from simplify.models import Run
from simplify.runs.stored import current_model, release_folder
from simplify.systems.catalogue import LLM, SYSTEMS, notice
from simplify.systems.documents import simplify_document
from simplify.systems.endpoint import configured_endpoint
from simplify.systems.examples import Example, NothingToLearn, release_examples
from simplify.systems.folders import model_path
from simplify.systems.interface import Item, Simplifier, simplify_lines
from simplify.systems.loading import load_simplifier
from simplify.systems.saved import save_model
from simplify.systems.trained import train

_BOARD_WAIT_SECONDS = 3
_MAX_TRIES = 3


class _ClaimLost(Exception):
    """Another worker has the run now."""


def carry_out(run: Run) -> None:
    if run.state != Run.State.WAITING:
        return
    try:
        if run.tries > _MAX_TRIES:
            raise InputError(f"It stopped unexpectedly {_MAX_TRIES} times. The log has the cause.")
        _Work(run).finish()
    except (InputError, ModelUnavailable) as error:
        still_claimed([run]).update(state=Run.State.FAILED, stage="", note=str(error))
    except _ClaimLost:
        pass


class _Work:
    def __init__(self, run: Run) -> None:
        self.run, self.system = run, SYSTEMS[run.system]

    def finish(self) -> None:
        run, release = self.run, self.run.release
        if release is None:
            model = current_model(run.system)
        else:
            _require_available(release)
            board = (
                Board.objects.filter(release=release).exclude(state=Board.State.PREPARING).first()
            )
            if board is None:
                still_claimed([run]).update(
                    stage="Waiting for the leaderboard", **due_in(_BOARD_WAIT_SECONDS)
                )
                return
            model = self.train(release)
            if board.state == Board.State.EMPTY:
                self.note(f"Release {release} has no held-out line to score, so there is no entry.")
            elif run.entry_id is None:
                self.enter(board, model)
        if run.document and run.version_id is None:
            self.add_version(run.document, model)
        still_claimed([run]).update(state=Run.State.DONE, stage="", note=run.note)

    def train(self, release: Release) -> Path | None:
        """A release never changes, so what was learned from it once is used again."""
        name, folder = self.run.system, release_folder(release)
        if not self.system.learns:
            return None
        if model_path(folder, name).is_file():
            return model_path(folder, name)
        try:
            return save_model(train(name, _examples(release), progress=self.show), folder, name)
        except NothingToLearn:
            if name == LLM:  # It can do without examples.
                return None
            raise

    def enter(self, board: Board, model: Path | None) -> None:
        run = self.run
        restricted = board.lines.filter(line__document__redistributable=False).exists()
        lines = board.originals()
        found = simplify_lines(self.load(model, restricted), lines, self.system.batch_lines)
        shown = self.show(lines, "Simplifying held-out lines")
        outputs = [one_line(output.text) for _, output in zip(shown, found, strict=True)]
        _require_available(board.release)
        with transaction.atomic():
            self.require_claim()
            name = f"{run.system} (run {run.pk})"
            entry = add_entry(board, name, outputs, owner=run.owner, description=self.method())
            still_claimed([run]).update(entry=entry)

    def add_version(self, document: Document, model: Path | None) -> None:
        run = self.run
        if not Document.objects.published().filter(pk=document.pk).exists():
            raise InputError("The document is no longer published.")
        lines = document.text_lines()
        simplifier = self.load(model, not document.redistributable, brief_of(document))
        outputs = simplify_document(run.system, simplifier, lines)
        shown = self.show(range(len(lines)), "Simplifying the document")
        rewrites = [
            LineRewrite(index, "rewritten", text)
            for index, (text, _) in zip(shown, outputs, strict=True)
        ]
        if all(line.text == rewrite.text for line, rewrite in zip(lines, rewrites, strict=True)):
            self.note("It changed no line of the document, so it added no version.")
            return
        title = f"Automatic: {run.system}"
        earlier = Version.objects.present().filter(
            document=document, origin=Version.Origin.SYSTEM, title=title
        )
        with transaction.atomic():
            self.require_claim()
            if same := next((one for one in earlier if has_rewrites(one, rewrites)), None):
                self.note("An earlier run wrote the very same version, so it added no copy.")
            version = same or create_version(
                document,
                rewrites,
                contributor=run.owner,
                origin=Version.Origin.SYSTEM,
                title=title,
                method=self.method(),
                target_level=run.target_level,
            )
            still_claimed([run]).update(version=version)

    def note(self, text: str) -> None:
        self.run.note = f"{self.run.note} {text}".lstrip()

    def load(self, model: Path | None, restricted: bool, brief: Brief = NO_BRIEF) -> Simplifier:
        level = self.run.target_level
        return load_simplifier(
            self.run.system, model, level=level, restricted=restricted, brief=brief
        )

    def method(self) -> str:
        learned = self.system.learns and self.run.release
        source = f" It learned from the train part of release {learned}." if learned else ""
        if self.run.system == LLM:
            source = f" The model was {configured_endpoint().model}.{source}"
        told = f"{self.system.description}{source} {notice(self.run.system)}"
        return f"The {self.run.system} simplifier. {told.rstrip()}"

    def show(self, items: Sequence[Item], stage: str) -> Iterator[Item]:
        next_report = 0.0
        for done, item in enumerate(items):
            if time.monotonic() >= next_report:
                self.require_claim()
                still_claimed([self.run]).update(stage=stage, progress=done / len(items))
                next_report = time.monotonic() + 1
            yield item

    def require_claim(self) -> None:
        if not still_claimed([self.run]).exists():
            raise _ClaimLost


def _require_available(release: Release) -> None:
    if not is_available(release):
        raise InputError(why_unavailable(Release.objects.get(pk=release.pk)))


def _examples(release: Release) -> list[Example]:
    edition = release.editions.filter(kind=Edition.Kind.FULL).first() or release.editions.get()
    # The file may be in object storage.
    with edition.file.open("rb") as stored, scratch_folder() as folder:
        with (folder / "release.zip").open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        return release_examples(copy.name)
