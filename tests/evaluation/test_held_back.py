import json

import pytest

from accounts.models import Role
from corpus_text.errors import InputError
from documents.models import Version
from documents.publishing.parts import choose_part
from evaluation import bootstrap
from evaluation.leaderboard.ratings import rate_entries
from evaluation.models import Board, BoardLine, Entry
from operations.personal_data import personal_data
from operations.withdrawal.service import remove
from releases.models import HeldBack
from tests.factories import LEASE, SIMPLE_LEASE, client_of, make_document, make_user, run_jobs
from tests.releases.corpus import add_version, files_of, make_leaderboard, records, researcher_api

pytestmark = pytest.mark.django_db
ENTRIES = "/api/v1/leaderboards/1.0/entries/"


@pytest.fixture
def lease(monkeypatch):
    monkeypatch.setattr(bootstrap, "RESAMPLES", 20)
    lease = make_document()
    choose_part(lease, "test", held_back=True)
    add_version(lease, SIMPLE_LEASE)
    return lease


def enter(api, name="Mine"):
    return api.post(ENTRIES, {"name": name, "outputs": SIMPLE_LEASE}, format="json")


def test_they_score_entries_and_are_shown_nowhere(lease):
    add_version(make_document(["Remit the fee."], "open", part="test"), ["Pay the fee."])
    release, api = make_leaderboard(), researcher_api()
    assert release.board.originals() == LEASE
    enter(api)
    run_jobs()

    entry = api.get(ENTRIES).json()["results"][-1]
    assert entry["scores"]["bleu"] == pytest.approx(100)
    assert entry["by_domain"] == entry["by_level"] == []
    assert api.get("/api/v1/leaderboards/1.0/lines/").json()["results"] == []
    assert api.get("/api/v1/leaderboards/1.0/references.zip").status_code == 403
    assert SIMPLE_LEASE[0] not in "".join(files_of(release).values())
    assert [pair["simplified"] for pair in records(api, "pairs")] == ["Pay the fee."]
    own = personal_data(Entry.objects.get(name="Mine").owner)["evaluation.Output"]
    assert own and "sari" not in json.dumps(own)
    with pytest.raises(InputError, match="held back"):
        rate_entries(release.board, list(Entry.objects.all()), make_user(Role.ORGANISER), 4)


@pytest.mark.parametrize("alignment", ["given", "doubtful"])
def test_a_line_that_has_a_public_rewrite_is_not_scored(lease, alignment):
    public = add_version(make_document(LEASE[:1], "open", part="dev"), SIMPLE_LEASE[:1])
    public.rewrites.update(alignment=alignment)
    assert make_leaderboard().board.originals() == LEASE[1:]


def test_entries_are_limited_by_account_and_by_address(lease, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"entry": (2, 10**9), "entry_address": (3, 10**9)}
    make_leaderboard()
    first, second = researcher_api(), researcher_api()
    assert [enter(first, name).status_code for name in "aab"] == [201, 400, 201]
    first.delete(f"{ENTRIES}{Entry.objects.get(name='a').pk}/")
    assert enter(first, "c").status_code == 429
    assert [enter(second, name).status_code for name in "de"] == [201, 429]
    assert set(Entry.objects.filter(kind="system").values_list("name", flat=True)) == {"b", "d"}


def test_a_correction_inherits_them_and_they_stay_hidden(lease, client):
    correction = make_document([*LEASE, "Sign here."], "new", supersedes=lease)
    run_jobs()
    assert Version.objects.standing().filter(document=correction).exists()
    assert not Version.objects.published().exists()
    assert make_leaderboard().board.lines.filter(line__document=correction).count() == 4


def test_a_takedown_reaches_the_frozen_references(lease):
    gone = add_version(lease, ["Zorblat pays."], "other")
    make_leaderboard()
    enter(researcher_api())
    remove(gone)
    run_jobs()
    board = Board.objects.get()
    assert (board.release.name, board.is_held_back) == ("1.0-r2", True)
    assert board.entries.filter(name="Mine").exists()
    kept = [*BoardLine.objects.values("references"), *HeldBack.objects.values("pairs")]
    assert "Zorblat" not in str(kept)


def test_released_references_cannot_be_held_back_again(lease):
    make_leaderboard()
    choose_part(lease, held_back=False)
    assert "must pay" in client_of(make_user()).get("/documents/lease/versions/plain/").text
    with pytest.raises(InputError, match="others may have copies"):
        choose_part(lease, held_back=True)
    assert not make_leaderboard("2").board.is_held_back
