import json
from base64 import b64decode
from io import StringIO

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from accounts.models import Role, User
from documents.models import Document, Measure, Rewrite, Version
from evaluation.leaderboard.entries import add_entry
from evaluation.models import Entry
from hits.models import Campaign, Enrolment, Payment, Visit, Worker
from hits.money.approval import approve_all_soon
from hits.money.payouts import create_payout
from operations.personal_data import erase, personal_data
from operations.personal_data.holdings import OF_A_WORKER, OF_AN_ACCOUNT
from operations.purging import references_to
from operations.withdrawal.service import remove
from quality.models import Answer, Author, Study
from releases.access import grant_access
from releases.models import AccessRequest, Release
from simplify.editor.drafts import open_document
from simplify.editor.word_files import open_word_file
from simplify.models import WordList
from tests.corpus_text.test_tracking import p, word_file
from tests.factories import (
    LEASE,
    PASSWORD,
    SIMPLE_LEASE,
    api_of,
    client_of,
    make_document,
    make_user,
    run_jobs,
)
from tests.hits.crowd import Person, make_campaign
from tests.operations.traces import places_holding
from tests.releases.corpus import add_version, make_leaderboard, make_release

pytestmark = pytest.mark.django_db
PEOPLE = (User, Worker)
# These point at something of a person's, but record only the site's own work.
NOT_PERSONAL = {"hits.Arm", "operations.Takedown", "quality.CrowdVersion", "quality.VersionCheck"}


@pytest.fixture
def contributor():
    user = make_user(name="Zorblat", email="zorblat@example.org")
    AccessRequest.objects.create(user=user, affiliation="Zorblat College", intended_use="Study")
    make_document(contributor=user, file_name="zorblat-lease.pdf")
    make_document(["Zorblat owes rent."], name="zorblat", contributor=user, publish=False)
    Measure.objects.create(name="own", title="Zorblat's index", contributor=user)
    Study.objects.create(owner=user, name="Pilot", file_name="zorblat.csv", state="refused")
    WordList.objects.create(owner=user, kind="vocabulary", size=1, entries=["zorblat"])
    open_document(user, Document.objects.published().get())
    return user


@pytest.fixture
def campaign():
    campaign = make_campaign()
    Person.invited(campaign, "Zorblat").do_hit(comment="Regards, Zorblat")
    Person.invited(campaign, "Someone else").do_hit()
    run_jobs()
    return campaign


def pay(campaign):
    approve_all_soon(campaign)
    run_jobs()
    create_payout(campaign)


def make_board():
    scored = make_document(["Pets are prohibited on the premises."], "scored", part="test")
    add_version(scored, ["You may not keep pets here."])
    return make_leaderboard().board


def ledger():
    totals = Campaign.objects.values_list("spent_cents", "reserved_cents").get()
    return totals, list(Payment.objects.order_by("pk").values("token", "cents", "state", "payout"))


def test_a_contributor_downloads_their_data_and_no_secret(contributor):
    make_document(name="not-theirs", contributor=make_user())
    api = api_of(contributor)
    text = client_of(contributor).get("/account/data/export/").getvalue().decode()

    assert json.loads(text)["account"]["email"] == contributor.email
    assert json.loads(text).keys() == json.loads(api.get("/api/v1/account/data/").getvalue()).keys()
    assert "Zorblat College" in text and "zorblat-lease.pdf" in text
    assert LEASE[0] in text  # From their draft in the editor.
    for hidden in ("not-theirs", contributor.password, contributor.token.digest):
        assert hidden not in text


def test_every_export_holds_the_word_file_that_the_editor_keeps(settings, tmp_path):
    settings.MEDIA_ROOT, user, printed = tmp_path, make_user(), StringIO()
    sent = word_file(*map(p, LEASE))
    open_word_file(user, SimpleUploadedFile("lease.docx", sent))
    administrator, who = make_user(Role.ADMINISTRATOR), {"email": user.email}
    call_command("personal_data", "export", **who, stdout=printed)

    for export in (
        client_of(user).get("/account/data/export/").getvalue(),
        api_of(user).get("/api/v1/account/data/").getvalue(),
        api_of(administrator).post("/api/v1/personal-data/export/", who).getvalue(),
        printed.getvalue(),
    ):
        (kept,) = json.loads(export)["simplify.DraftFile as owner"]
        assert (kept["name"], b64decode(kept["content_base64"])) == ("lease.docx", sent)


def test_an_erased_account_leaves_its_published_work_and_nothing_of_the_person(contributor):
    client, api = client_of(contributor), api_of(contributor)
    unread = SimpleUploadedFile("zorblat.txt", b"Zorblat pays.")
    upload = api.post("/api/v1/uploads/", {"file": [unread], "licence": "CC0-1.0"})
    assert upload.status_code < 300, upload.text
    refused = client.post("/account/data/", {"password": "guess", "confirm": "on"})
    assert "not your password" in refused.text

    client.post("/account/data/", {"password": PASSWORD, "confirm": "on"})
    run_jobs()

    assert places_holding("Zorblat") == set()
    assert Document.objects.published().get().lines.count() == 4
    assert api.get("/api/v1/account/").status_code == 401


def test_every_table_that_leads_to_a_person_is_exported_and_erased():
    """A new key needs a Holding. So does a table that erasure reaches through one."""
    holdings = OF_AN_ACCOUNT + OF_A_WORKER
    keys = {(key.related_model, key.field.name) for one in PEOPLE for key in references_to(one)}
    assert keys - {(holding.model, holding.path) for holding in holdings} == set()

    theirs = {Enrolment, Visit, Author, Version, Entry}
    theirs |= {holding.model for holding in holdings if holding.deletes is not None}
    parts = {key.related_model for model in theirs for key in references_to(model)}
    unlisted = parts - {holding.model for holding in holdings}
    assert {model._meta.label for model in unlisted if not model._meta.auto_created} == NOT_PERSONAL


def test_the_export_holds_the_text_that_erasure_destroys(contributor):
    board = make_board()
    add_version(make_document(name="theirs"), ["Zorblat's way."], contributor=contributor)
    outputs = ["Zorblat's output."] * board.line_count
    add_entry(board, "Mine", outputs, owner=contributor, description="By Zorblat")
    gone = make_document(["Withdrawn words."], name="gone")
    open_document(contributor, gone)
    remove(gone, is_confirmed=False)

    exported = json.dumps(personal_data(contributor), default=str)

    for text in ("Zorblat owes rent.", "Zorblat's way.", "Zorblat's output.", "By Zorblat"):
        assert text in exported
    assert "Withdrawn words." not in exported


def test_erasure_takes_the_remarks_from_work_that_stays(contributor):
    board = make_board()
    add_entry(board, "Mine", board.originals(), owner=contributor, description="By Zorblat")
    theirs = make_document(name="theirs")
    add_version(theirs, SIMPLE_LEASE, contributor=contributor, comments="Ask Zorblat.")

    erase(contributor)
    run_jobs()

    assert places_holding("Zorblat") == set()
    assert board.entries.get(name="Mine").sari is not None
    assert theirs.versions.published().count() == 1


def test_a_researcher_with_no_address_is_found_exported_and_erased():
    first, second = (grant_access(AnonymousUser(), "Zorblat", use).user for use in ("One", "Two"))
    client = client_of(make_user(Role.ADMINISTRATOR))
    link = f"/people/data/?account={first.pk}"
    assert link in client.get("/people/?q=zorblat").text
    assert f'value="{first.pk}"' in client.get(link).text
    with pytest.raises(CommandError, match=rf"Give a number: {first.pk} .*, {second.pk} "):
        call_command("personal_data", "erase", "--name", "zorblat")

    exported = client.post(link, {"account": first.pk}).getvalue().decode()
    assert '"One"' in exported and '"Two"' not in exported
    client.post(link, {"account": first.pk, "erase": "", "confirm": "on"})
    call_command("personal_data", "erase", "--name", "zorblat")

    assert places_holding("Zorblat") == set()


def test_the_last_administrator_cannot_be_erased():
    api = api_of(make_user(Role.ADMINISTRATOR))
    assert "only administrator" in api.post("/api/v1/account/erase/", {"confirm": "erase"}).text
    make_user(Role.ADMINISTRATOR)
    assert api.post("/api/v1/account/erase/", {"confirm": "erase"}).status_code == 204


def test_a_workers_export_holds_their_own_work_and_pay(campaign):
    pay(campaign)
    call_command("personal_data", "export", "--worker", "Zorblat", stdout=(printed := StringIO()))
    data = json.loads(printed.getvalue())

    assert len(data["answers"]) == len(data["verdicts"]) == 4
    assert [payment["cents"] for payment in data["payments"]] == [campaign.reward_cents]
    assert data["assignments"][0]["comment"] == "Regards, Zorblat"


def test_a_worker_is_erased_only_once_paid_and_the_ledger_stays_whole(campaign):
    with pytest.raises(CommandError, match="not settled"):
        call_command("personal_data", "erase", "--worker", "Zorblat")
    assert not campaign.enrolments.exclude(blocked_at=None).exists()
    pay(campaign)
    before = ledger()
    client = client_of(make_user(Role.ADMINISTRATOR))
    form = {"worker": "Zorblat", "erase": ""}

    assert "Tick the box" in client.post("/people/data/", form).text
    link = f"/work/{Visit.objects.get(enrolment__worker__external_id='Zorblat').token}/earnings/"
    assert client.get(link).status_code == 200
    client.post("/people/data/", form | {"confirm": "on"})

    assert client.get(link).status_code == 404
    assert places_holding("Zorblat") == set()
    assert ledger() == before
    assert Answer.objects.count() == 8


def test_a_workers_answers_can_go_with_them(campaign):
    pay(campaign)
    before = ledger()
    api = api_of(make_user(Role.ADMINISTRATOR))
    api.post("/api/v1/personal-data/erase/", {"worker": "Zorblat", "with_answers": True})

    left = set(Answer.objects.values_list("pk", flat=True))
    assert len(left) == 4
    assert set(Rewrite.objects.values_list("placement__answer", flat=True)) == left
    assert ledger() == before


@pytest.mark.parametrize("keep", [False, True])
def test_erased_answers_leave_the_releases_that_hold_them_unless_those_are_kept(keep):
    campaign = make_campaign()
    make_release("earlier")
    Person.invited(campaign, "Zorblat").do_hit()
    run_jobs()
    make_release("later")
    pay(campaign)

    report = erase(Worker.objects.get(), with_answers=True, keep_releases=keep)
    run_jobs()

    available = set(Release.objects.available().values_list("name", flat=True))
    assert available == {"earlier", "later" if keep else "later-r2"}
    assert ("later" in report) != keep
