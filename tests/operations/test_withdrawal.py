"""A withdrawal takes every copy of its text, and nothing else."""

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Role
from documents.models import Document, Version
from evaluation import bootstrap
from evaluation.leaderboard.entries import add_entry
from evaluation.models import Board, Entry
from hits.models import Assignment, Hit
from operations.models import Withdrawal
from operations.queues import failures
from operations.withdrawal.service import put_back, remove, withdraw
from quality.models import Answer
from releases.models import Release
from simplify.runs.stored import models_folder
from simplify.systems.examples import Example
from simplify.systems.saved import save_model
from simplify.systems.trained import train
from tests.browser import sign_in
from tests.factories import (
    LEASE,
    SIMPLE_LEASE,
    api_of,
    client_of,
    make_answer,
    make_document,
    make_pool,
    make_user,
    run_jobs,
)
from tests.hits.crowd import Person, make_campaign
from tests.operations.traces import places_holding
from tests.releases.corpus import add_version, fetch, make_leaderboard, records, researcher_api

pytestmark = pytest.mark.django_db
API = "/api/v1"
WHY = {"reason": "typo"}
PRIVATE = "Zorblat shall remit the parking fee."
COPIED = "Zorblat must pay the rent within 5 days of the due date."


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(bootstrap, "RESAMPLES", 20)


@pytest.fixture
def owner():
    return make_user()


@pytest.fixture
def moderator():
    return make_user(Role.MODERATOR)


def catalogue():
    return [row["name"] for row in Client().get(f"{API}/documents/").json()["results"]]


def available():
    return sorted(Release.objects.available().values_list("name", flat=True))


def decide(moderator, decision):
    path = f"{API}/moderation/withdrawals/{Withdrawal.objects.latest('pk').pk}/"
    response = api_of(moderator).post(path, {"decision": decision})
    run_jobs()
    return response


@pytest.mark.parametrize("named", ["first", "second", "third"])
def test_withdrawing_any_copy_takes_the_whole_lineage(owner, named):
    first = make_document([PRIVATE, LEASE[0]], "first", contributor=owner)
    second = make_document([PRIVATE, LEASE[1]], "second", supersedes=first, contributor=make_user())
    make_document([PRIVATE, LEASE[2]], "third", supersedes=second)
    make_document([PRIVATE], "draft", supersedes=first, publish=False, contributor=make_user())
    make_document(LEASE[3:], "other")
    run_jobs()
    path = f"{API}/documents/{named}/withdraw/"
    going = api_of(owner).get(path).json()
    assert (going["documents"], going["unpublished_documents"]) == (["first", "second", "third"], 1)

    assert api_of(owner).post(path, WHY).status_code == 204

    assert catalogue() == ["other"]
    run_jobs()
    assert places_holding("Zorblat") == set()


def test_an_older_copy_can_go_alone_and_its_correction_keeps_the_work(owner, moderator):
    old = make_document([PRIVATE, *LEASE], "old", part="test", contributor=owner)
    add_version(old, ["Zorblat must pay for parking.", *SIMPLE_LEASE], comments="On Zorblat")
    make_answer(make_pool(old).items.get(text=LEASE[3]), SIMPLE_LEASE[3])
    board = make_leaderboard().board
    add_entry(board, "Mine", board.originals())
    new = make_document(LEASE, "new", supersedes=old)
    path, sent = f"{API}/documents/old/withdraw/", WHY | {"keep_corrections": True}
    assert "still inheriting" in api_of(moderator).post(path, sent).text
    run_jobs()

    api_of(moderator).post(path, sent)
    run_jobs()
    run_jobs()

    assert catalogue() == ["new"]
    assert places_holding("Zorblat") == set()
    assert new.versions.get(slug="plain").rewrites.count() == 4
    assert Answer.objects.get().item.line.document == new
    assert Entry.objects.get(name="Mine").outputs.count() == 4


def test_someone_who_only_corrected_a_document_cannot_destroy_it(owner, moderator):
    corrector = make_user()
    first = make_document(LEASE, "first", contributor=owner)
    add_version(first, SIMPLE_LEASE)
    make_document(LEASE[:3], "second", supersedes=first, contributor=corrector)
    draft = make_document(LEASE, "draft", supersedes=first, publish=False, contributor=owner)
    assert api_of(corrector).post(f"{API}/documents/first/withdraw/", WHY).status_code == 403

    api_of(corrector).post(f"{API}/documents/second/withdraw/", WHY)
    run_jobs()
    assert catalogue() == []
    decide(moderator, "undo")

    assert catalogue() == ["second"]
    assert len(Client().get(f"{API}/pairs/?document=second").json()["results"]) == 3
    assert "deposit" in Client().get("/search/?q=landlord").text
    assert api_of(owner).get(f"{API}/documents/{draft.name}/").json()["state"] == "draft"
    assert "already been undone" in decide(moderator, "confirm").text


def test_restricting_a_document_restricts_its_corrections_and_says_what_that_pulls(moderator):
    first = make_document([PRIVATE, LEASE[0]], "first")
    make_document([PRIVATE], "second", supersedes=first, contributor=make_user())
    make_leaderboard()
    assert "pulls release <strong>1.0" in client_of(moderator).get("/documents/first/details/").text

    api_of(moderator).patch(f"{API}/documents/first/", {"licence": "restricted"})

    assert PRIVATE not in Client().get("/documents/second/").text
    assert records(researcher_api(), "lines") == []


@pytest.mark.parametrize("what", ["document", "version"])
def test_a_contributor_hides_at_once_but_only_a_moderator_pulls_a_release(owner, moderator, what):
    lease = make_document([*LEASE, PRIVATE][: 5 if what == "document" else 4], part="test")
    add_version(lease, SIMPLE_LEASE, "others")
    version = add_version(lease, [COPIED], "own", contributor=owner)
    Document.objects.update(contributor=owner)
    add_entry(make_leaderboard().board, "Echo", [COPIED, *SIMPLE_LEASE[1:]])
    researcher = researcher_api()
    cited = fetch(researcher, "releases/1.0/open.zip")
    path = (lease if what == "document" else version).get_absolute_url() + "withdraw/"
    page = client_of(owner).get(path).text
    assert "1.0</a> is pulled" in page and "A moderator must confirm" in page

    api_of(owner).post(API + path, WHY)
    for decision in ("", "keep"):
        decide(moderator, decision)
        assert fetch(researcher, "releases/1.0/open.zip") == cited
        assert len(fetch(researcher, "leaderboards/1.0/lines.txt").splitlines()) == 4
        for live in ("pairs/", "exports/pairs.jsonl", "leaderboards/1.0/lines/"):
            assert b"Zorblat" not in fetch(researcher, live)
        assert "Zorblat" not in Client().get("/leaderboard/1.0/lines/").text
    assert decide(owner, "confirm").status_code == 403

    decide(moderator, "confirm")
    run_jobs()
    assert "1.0" not in available()
    assert places_holding("Zorblat") == set()
    assert failures() == []


def test_a_learned_rule_stops_quoting_a_version_whose_withdrawal_waits(owner, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    version = add_version(make_document(), SIMPLE_LEASE, contributor=owner)
    make_leaderboard()
    examples = [Example(*pair, "lease") for pair in zip(LEASE, SIMPLE_LEASE, strict=True)]
    examples += [Example(f"{old} Fine.", f"{new} Fine.") for old, new, *_ in examples]
    save_model(train("phrase", examples), models_folder(), "phrase")
    path = f"{API}/simplifiers/phrase/rules/"
    assert SIMPLE_LEASE[0] in Client().get(path).text

    withdraw(version, owner, "typo")

    assert SIMPLE_LEASE[0] not in Client().get(path).text


def test_work_stops_on_a_document_whose_withdrawal_waits_and_resumes_if_it_is_put_back(
    owner, moderator
):
    lease = make_document(contributor=owner)
    make_leaderboard()
    Person.invited(make_campaign(documents=[lease])).take()

    withdraw(lease, owner, "typo")
    run_jobs()

    assert [hit.seats for hit in Hit.objects.all()] == [1]
    decide(moderator, "undo")
    assert Hit.objects.latest("pk").seats == 3  # The seat that was paid for brought no answer.


@pytest.mark.parametrize(("decision", "is_kept"), [("undo", True), ("confirm", False)])
def test_comments_are_hidden_while_a_withdrawal_waits(owner, moderator, decision, is_kept):
    lease = make_document(contributor=owner)
    make_leaderboard()
    campaign = make_campaign(documents=[lease])
    Person.invited(campaign).do_hit(comment="Who is Zorblat?")
    pages, home = client_of(campaign.pool.owner), campaign.get_absolute_url()
    paths = [home, f"{home}work/", f"{home}work/{campaign.visits.get().pk}/"]

    def showing():
        listed = api_of(campaign.pool.owner).get(f"/api/v1/campaigns/{campaign.pk}/visits/")
        return ["Zorblat" in reply.text for reply in (listed, *map(pages.get, paths))]

    assert all(showing())
    withdraw(lease, owner, "typo")
    run_jobs()
    assert not any(showing())

    decide(moderator, decision)

    assert showing() == [is_kept] * 4
    assert Assignment.objects.exclude(comment="").exists() == is_kept


def test_a_version_whose_withdrawal_waits_is_not_rated_or_shown_in_results(owner, moderator):
    lease = make_document()
    version = add_version(lease, [COPIED], contributor=owner)
    make_leaderboard()
    campaign = make_campaign(documents=[lease], kind="rate")
    first, midway = (Person.invited(campaign).take() for _ in range(2))
    ratings = {radio.attributes["name"]: "4" for radio in first.page.css("input[type=radio]")}
    first.post(ratings)
    run_jobs()
    organiser, results = client_of(campaign.pool.owner), f"{campaign.get_absolute_url()}results/"
    assert "Zorblat" in organiser.get(results).text

    withdraw(version, owner, "typo")

    assert "Zorblat" not in organiser.get(results).text
    assert "you will be paid for it" in midway.post(ratings).text
    assert "no work for you" in Person.invited(campaign).take().text
    decide(moderator, "undo")
    assert "Zorblat" in Person.invited(campaign).take().text


def test_nor_is_it_rated_after_its_document_is_corrected(owner):
    lease = make_document()
    version = add_version(lease, [COPIED], contributor=owner)
    make_leaderboard()
    campaign = make_campaign(documents=[lease], kind="rate")
    withdraw(version, owner, "typo")

    make_document([*LEASE[:3], "Report leaks."], "mended", supersedes=lease)
    run_jobs()

    assert "Zorblat" not in Person.invited(campaign).take().text


def test_an_older_copy_cannot_take_with_it_a_version_that_may_be_put_back(owner, moderator):
    old = make_document()
    version = add_version(old, SIMPLE_LEASE, contributor=owner)
    make_leaderboard()
    withdraw(version, owner, "typo")
    new = make_document(LEASE[1:], "new", supersedes=old)
    run_jobs()
    path, sent = f"{API}/documents/lease/withdraw/", WHY | {"keep_corrections": True}

    assert "has yet to decide" in api_of(moderator).post(path, sent).text
    decide(moderator, "undo")
    assert api_of(moderator).post(path, sent).status_code == 204
    assert new.versions.get().rewrites.count() == 3


def test_a_form_that_missed_a_new_release_withdraws_nothing(moderator):
    make_document()
    make_leaderboard()
    page = client_of(moderator).post("/documents/lease/withdraw/", WHY | {"releases": ""}).text
    assert "have changed" in page
    assert (catalogue(), available()) == (["lease"], ["1.0"])


@pytest.mark.parametrize("in_release", [True, False])
def test_entries_lose_only_the_outputs_that_repeat_a_withdrawn_version(moderator, in_release):
    lease = make_document(part="test")
    add_version(lease, SIMPLE_LEASE, "others")
    if not in_release:
        make_leaderboard()
    version = add_version(lease, [COPIED, SIMPLE_LEASE[1], LEASE[2]], "own")
    if in_release:
        make_leaderboard()
    outputs = [COPIED.lower(), SIMPLE_LEASE[1], LEASE[2], "Tell the landlord."]
    add_entry(Board.objects.get(), "Echo", outputs)
    run_jobs()

    withdraw(version, moderator, "It was copied.")
    run_jobs()
    run_jobs()

    assert places_holding("Zorblat") == set()
    entry = Entry.objects.get(name="Echo")
    assert [output.text for output in entry.outputs.order_by("line")] == ["", *outputs[1:]]
    assert entry.report["deletions"] == 0.25
    assert "1 of its outputs repeated" in Client().get(entry.get_absolute_url()).text


def test_withdrawing_a_train_version_leaves_the_board_as_it_was(moderator):
    dev = make_document(part="dev")
    add_version(dev, SIMPLE_LEASE)
    train = add_version(make_document([PRIVATE], "train", part="train"), ["Zorblat must pay."])
    add_entry(make_leaderboard().board, "Mine", [SIMPLE_LEASE[0], *LEASE[1:]])
    run_jobs()
    before = sorted(Entry.objects.values_list("name", "sari"))
    add_version(make_document(["Remit the fee."], "later", part="test"), ["Pay the fee."])
    add_version(dev, ["Pay within 5 days."], "later")
    make_document(LEASE[1:], "corrected", supersedes=dev)

    withdraw(train, moderator, "Private.")
    run_jobs()
    run_jobs()

    board = Board.objects.get()
    assert (board.release.name, board.part, board.originals()) == ("1.0-r2", "dev", LEASE)
    assert sorted(Entry.objects.values_list("name", "sari")) == before


def test_a_crowd_withdrawal_pulls_the_releases_that_may_hold_its_answers_alone(moderator):
    lease = make_document()
    first, second = (make_pool(lease).items.get(text=LEASE[3]) for _ in range(2))
    make_answer(first, SIMPLE_LEASE[3])
    run_jobs()
    make_leaderboard("1.0")
    make_answer(second, SIMPLE_LEASE[3])
    run_jobs()
    make_leaderboard("2.0")
    make_answer(second, "The tenant must tell the landlord at once if a leak is found.")
    run_jobs()

    withdraw(Version.objects.get(slug=f"crowd-{second.pool_id}-2"), moderator, "Copied.")

    assert available() == ["1.0"]


def test_a_restore_can_hide_put_back_and_remove_a_row_twice():
    lease = make_document([PRIVATE])
    make_leaderboard()
    for step in (lambda row: remove(row, is_confirmed=False), put_back):
        step(lease), step(lease)
        run_jobs()
        assert (catalogue(), available()) == (["lease"] * (step is put_back), ["1.0"])

    remove(lease, is_confirmed=False), remove(lease), remove(lease)
    run_jobs()
    assert places_holding("Zorblat") == set()
    assert sorted(Withdrawal.objects.values_list("state", flat=True)) == ["confirmed", "undone"]


def test_no_byte_of_a_withdrawn_word_or_an_erased_name_stays_in_sqlite(corpus, migrated, tmp_path):
    for name, text in {"private.txt": PRIVATE, "lease.txt": " ".join(LEASE)}.items():
        (tmp_path / name).write_text(text)
    corpus("import_documents", "private.txt", "lease.txt")
    script = """
import os
from documents.models import Document
from operations.tasks import erase_withdrawn_text
from operations.models import Takedown
from operations.withdrawal.service import remove
remove(Document.objects.get(name="private"), "It names a person.")
while Takedown.objects.exclude(due_at=None).exists():
    erase_withdrawn_text.step()
from accounts.models import User
from operations.personal_data import erase
from jobs.tasks import empty_database_log
user = User.objects.create(name="Zorblat")
erase(user)
empty_database_log.step()
os._exit(0)  # Closing the last connection would empty the log for us.
"""

    def holds_it():
        files = (path for path in (tmp_path / "corpus-data").rglob("*") if path.is_file())
        return any(b"orblat" in path.read_bytes() for path in files)

    assert holds_it()
    done = corpus("shell", "-c", script)
    assert done.returncode == 0, done.stderr
    assert not holds_it()


def test_the_demos_documents_stay_out_of_a_real_release():
    make_document(name="demo", is_sample=True)
    with pytest.raises(CommandError, match="only the demo's"):
        call_command("release", "1.0")
    make_document(LEASE[:3], "demo-2", supersedes=Document.objects.get())
    real = make_document([PRIVATE], "real")
    assert list(make_leaderboard().editions.get().documents.all()) == [real]


@pytest.mark.django_db(transaction=True)
def test_a_contributor_withdraws_and_a_moderator_confirms_in_a_browser(
    page, live_server, owner, moderator
):
    lease = make_document(part="test", contributor=owner)
    add_version(lease, SIMPLE_LEASE)
    make_answer(make_pool(lease).items.first(), SIMPLE_LEASE[0])
    make_document(LEASE[:3], "lease", supersedes=lease)
    board = make_leaderboard().board
    add_entry(board, "Mine", board.originals())

    sign_in(page, live_server.url, owner.email)
    page.goto(live_server.url + lease.get_absolute_url())
    page.get_by_role("link", name="Withdraw this document").click()
    page.get_by_label("Reason for withdrawing").fill("It is not mine to share.")
    page.get_by_role("button", name="Withdraw", exact=True).click()
    page.get_by_role("button", name="Sign out").click()
    sign_in(page, live_server.url, moderator.email)
    page.get_by_role("link", name="Moderation").click()
    page.get_by_role("link", name="Withdrawals (1)").click()
    page.get_by_role("link", name="Lease").click()
    assert available() == ["1.0"]
    page.get_by_role("button", name="Pull and erase for good").click()
    page.get_by_text("is withdrawn for good").wait_for()
    assert available() == []
