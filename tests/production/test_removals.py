"""What was removed after a backup stays removed when the backup is restored."""

import shutil

import httpx
import pytest
from django.core.files.storage import storages
from django.core.management import CommandError, call_command
from django.db import transaction
from django.utils.timezone import now

from accounts.licence import accept_licence, give_up_licence, has_accepted_licence
from accounts.models import Role, Token, User
from accounts.passwords import reset_path
from documents.models import Document, Rewrite, Version
from documents.publishing.parts import choose_part
from hits.models import Enrolment
from hits.work.enrolments import set_blocked
from jobs.models import Removal
from jobs.removals import note_removals, read_list
from operations.backups.removals import find_list, note_backup, repeat_removals, speaks_for
from operations.models import Hold
from operations.withdrawal.service import put_back, remove
from quality.models import Answer
from tests.factories import api_of, client_of, make_document, make_user, run_jobs
from tests.hits.crowd import Person, make_campaign
from tests.production.shifts import query
from tests.stack import Site

# Each text that is to go holds the word Zorblat.
STORY = """
from django.core.management import call_command
from documents.measures.registry import register_measure
from documents.publishing.moderation import publish, reject
from evaluation.leaderboard.entries import add_entry, remove_entry
from hits.models import Worker
from hits.money.approval import approve_all_soon
from hits.money.payouts import create_payout
from hits.reader_studies.questions import NewQuestion, LineRange
from operations.personal_data import erase
from operations.withdrawal.service import withdraw
from tests.factories import *
from tests.hits.crowd import GOOD, Person, make_campaign
from tests.hits.readers import Reader, make_study
from tests.releases.corpus import add_version, make_leaderboard

moderator, member = make_user("administrator"), make_user(name="Zorblat")
add_version(make_document(name="scored", part="test"), SIMPLE_LEASE)
board = make_leaderboard().board
entry = add_entry(board, "Zorblat", board.originals(), owner=moderator)
measure = register_measure(moderator, "Index", "A count of words.")
publish(measure, moderator)
lease = make_document(name="kept")
version = add_version(lease, ["Zorblat pays."])
document = make_document(["Zorblat must clear the snow."], name="gone", title="Zorblat")
campaign = make_campaign(documents=[lease])
Person.invited(campaign, "Zorblat").do_hit(lambda line: GOOD[line].replace(".", ", Zorblat."))
study = make_study([version], {LineRange("", 1, 1): [NewQuestion("Who pays?", "Ann", ["Bob"])]})
for _ in range(2):
    Reader.invited(study.campaign).do_passage(lambda *_: "Ann")
run_jobs()
call_command("backup", "before.zip")

approve_all_soon(campaign)
run_jobs()
create_payout(campaign)
erase(Worker.objects.get(external_id="Zorblat"), with_answers=True)
erase(member)
reject(measure, moderator, "")
remove_entry(entry, moderator)
withdraw(version, moderator, "It is wrong.")
withdraw(document, moderator, "It names a tenant.")
"""
TRACES = """
from tests.factories import run_jobs
from tests.operations.traces import places_holding
run_jobs()
print(*sorted(places_holding("Zorblat")))
"""


def traces(site):
    return set(site.corpus("shell", "-v0", "-c", TRACES).split())


@pytest.fixture(scope="module")
def old():
    with Site(CORPUS_PUBLIC_URL="http://testserver") as site:
        site.migrated().corpus("shell", "-c", STORY)
        yield site


def test_a_restore_removes_again_all_that_the_list_names(old):
    removals = old.folder / "data" / "removals"
    assert not any(b"Zorblat" in file.read_bytes() for file in removals.iterdir())
    with Site() as new:
        assert "held" not in new.corpus(
            "restore", old.folder / "before.zip", "--removals", removals
        )

        assert traces(new) == set()
        assert query(new, "SELECT choices FROM hits_reading") == [('["Ann"]',)]  # The original's.
        assert query(new, "SELECT state FROM documents_document WHERE name = 'kept'") == [
            ("published",)
        ]
        assert query(new, "SELECT state FROM documents_measure WHERE name = 'index'") == [
            ("rejected",)
        ]
        # The new site carries the list on, and needs no option to find its own.
        for file in (new.folder / "data").glob("corpus.sqlite3*"):
            file.unlink()
        assert "held" not in new.corpus("restore", old.folder / "before.zip")
        assert query(new, "SELECT 1 FROM accounts_user WHERE name = 'Zorblat'") == []


def test_without_the_list_the_site_is_held_until_it_is_found(old):
    with Site() as new:
        assert "held from the public" in new.corpus("restore", old.folder / "before.zip")
        assert len(traces(new)) > 5
        new.serve()
        assert httpx.get(f"{new.url}/documents/gone/").status_code == 503

        new.corpus("confirm_restore", "--removals", old.folder / "data" / "removals")

        assert httpx.get(f"{new.url}/documents/kept/").is_success
        assert "Zorblat" not in httpx.get(f"{new.url}/documents/gone/").text


@pytest.fixture
def own_list(db, settings, tmp_path):
    place = {"OPTIONS": {"location": tmp_path / "removals"}}
    settings.STORAGES = settings.STORAGES | {"removals": settings.STORAGES["removals"] | place}
    return tmp_path / "removals"


def test_a_new_row_with_the_id_of_a_removed_one_is_left_alone(own_list):
    first = make_document()
    note_removals("document", Document.objects.all())
    run_jobs()
    Document.objects.update(added_at=now())  # As if another had been given its id.

    assert repeat_removals(find_list(None)) == 0
    Document.objects.update(added_at=first.added_at)
    assert repeat_removals(find_list(None)) == 1
    assert not Document.objects.published().exists()


def test_a_withdrawal_that_was_undone_or_rolled_back_is_not_made_again(own_list):
    undone, untouched = make_document(), make_document(name="other")
    remove(undone, is_confirmed=False)
    put_back(undone)
    with transaction.atomic():
        remove(untouched)
        transaction.set_rollback(True)
    run_jobs()

    repeat_removals(find_list(None))

    assert Document.objects.published().count() == 2


def test_the_answers_of_a_withdrawn_crowd_version_are_excluded_again(own_list):
    Person.invited(make_campaign()).do_hit()
    run_jobs()
    assert Rewrite.objects.exists()
    with transaction.atomic():  # Rolled back, as a restore would.
        remove(Version.objects.get(is_selection=False))
        run_jobs()
        transaction.set_rollback(True)

    repeat_removals(find_list(None))
    run_jobs()

    assert not Rewrite.objects.exists()
    assert Answer.objects.filter(verdict__state="excluded").count() == 4


@pytest.mark.parametrize("last", ["restricted", "CC0-1.0"])
def test_a_restriction_is_made_again_unless_it_was_lifted(own_list, last):
    lease, api = make_document(), api_of(make_user(Role.MODERATOR))
    for licence in ("restricted", last):
        api.patch("/api/v1/documents/lease/", {"licence": licence})
    remove(lease, is_confirmed=False)
    put_back(lease)
    run_jobs()
    Document.objects.update(licence="CC0-1.0", redistributable=True)  # As in the backup.

    repeat_removals(find_list(None))

    assert Document.objects.get().licence == last


@pytest.mark.parametrize("last", [True, False])
def test_references_are_held_back_again_unless_they_were_freed(own_list, last):
    lease = make_document()
    for held_back in (True, last):
        choose_part(lease, "test", held_back)
    run_jobs()
    Document.objects.update(part="train", is_held_back=False)  # As in the backup.

    repeat_removals(find_list(None))

    assert Document.objects.get().is_held_back == last


def as_restored(*backup):
    run_jobs()
    for row in backup:
        row.save()
    repeat_removals(find_list(None))


def test_a_replaced_token_stays_dead_and_the_others_work(own_list):
    leaked, other = api_of(make_user()), api_of(make_user())
    backup = list(Token.objects.all())
    leaked.post("/api/v1/account/token/")

    as_restored()
    assert Token.objects.count() == 2
    as_restored(*backup)

    assert [api.get("/api/v1/account/").status_code for api in (leaked, other)] == [401, 200]


@pytest.mark.parametrize("is_reset", [True, False])
def test_an_old_password_and_its_reset_link_stay_dead(own_list, client, is_reset):
    user = make_user()
    user.set_password("the old password")
    user.save()
    api, link = api_of(user), reset_path(user)
    backup = [User.objects.get(), Token.objects.get()]
    user.set_password("the old password")  # Django hashes it anew when its settings change.
    user.save()
    new = dict.fromkeys(["new_password1", "new_password2"], "quite a new password")
    if is_reset:
        client.post(client.get(reset_path(user)).url, new)
    else:
        client_of(user).post("/account/password/", new | {"old_password": "the old password"})

    as_restored()
    assert User.objects.get().check_password("quite a new password")
    as_restored(*backup)

    assert not User.objects.get().check_password("the old password")
    assert client.get(link).status_code == 200  # A good link redirects to the form.
    assert client.get(reset_path(User.objects.get())).status_code == 302
    assert api.get("/api/v1/account/").status_code == (401 if is_reset else 200)


def test_a_role_is_taken_again_unless_it_was_given_back(own_list):
    user = make_user(Role.MODERATOR, Role.REVIEWER, Role.ORGANISER)
    pages = client_of(make_user(Role.ADMINISTRATOR))
    for roles in (["organiser"], ["organiser", "reviewer", "administrator"]):
        pages.post(f"/people/{user.pk}/roles/", {"roles": roles})

    as_restored(user)

    assert User.objects.get(pk=user.pk).roles == ["reviewer", "organiser"]


@pytest.mark.parametrize("last", [accept_licence, give_up_licence])
def test_the_data_licence_is_given_up_again_unless_it_was_accepted_since(own_list, last):
    accept_licence(backup := make_user())
    for step in (give_up_licence, last):
        step(User.objects.get())

    as_restored(backup)

    assert has_accepted_licence(User.objects.get()) == (last == accept_licence)


@pytest.mark.parametrize("last", [True, False])
def test_a_worker_is_blocked_again_unless_that_was_lifted(own_list, last):
    Person.invited(make_campaign())
    backup = Enrolment.objects.get()
    for blocked in (True, last):
        set_blocked(Enrolment.objects.get(), blocked)

    as_restored(backup)

    assert bool(Enrolment.objects.get().blocked_at) == last


def test_a_removal_waits_until_the_list_can_be_written(own_list, clock):
    own_list.touch()  # Where its folder should be.
    remove(make_document())
    run_jobs()
    assert Removal.objects.get().error

    own_list.unlink()
    clock.advance(hours=1)
    run_jobs()

    assert len(read_list(storages["removals"]).lines) == 1
    assert not Removal.objects.exists()


def test_a_list_that_is_too_old_or_damaged_does_not_open_the_site(own_list, tmp_path):
    note_backup(now())
    stale = shutil.copytree(own_list, tmp_path / "stale")
    note_backup(made_at := now())
    remove(make_document())
    run_jobs()
    assert speaks_for(find_list(None), made_at)
    damaged = own_list.rename(tmp_path / "damaged")
    next(file for file in damaged.iterdir() if "document" in file.read_text()).write_text("")
    Hold.objects.create(backup_made_at=made_at)

    for folder in (stale, damaged, stale):
        with pytest.raises(CommandError, match="still held"):
            call_command("confirm_restore", "--removals", folder)
    with pytest.raises(CommandError, match="holds no list"):
        call_command("confirm_restore", "--removals", tmp_path)


def test_a_held_site_is_for_administrators_alone_until_one_confirms(db, client):
    make_document()
    moderator, administrator = make_user(Role.MODERATOR), make_user(Role.ADMINISTRATOR)
    Hold.objects.create(backup_made_at=now())

    for visitor in (client, client_of(moderator), api_of(moderator)):
        for path in ("/", "/documents/lease/", "/api/v1/documents/", "/work/link/", "/restored/"):
            assert "until an administrator" in visitor.get(path).text
    assert client.get("/sign-in/").status_code == 200
    assert api_of(administrator).get("/api/v1/documents/").status_code == 200
    pages = client_of(administrator)
    assert "/restored/" in pages.get("/").text
    pages.post("/restored/")
    assert client.get("/").status_code == 503
    pages.post("/restored/", {"confirm": "on"})
    assert client.get("/documents/lease/").status_code == 200
