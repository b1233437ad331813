import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from accounts.models import Role
from documents.models import Document, Measure, Rewrite
from hits.models import Campaign, Payment
from hits.money.approval import approve_all_soon
from hits.money.payouts import create_payout
from quality.models import Answer, Study
from releases.models import AccessRequest
from simplify.editor.drafts import open_document
from simplify.models import WordList
from tests.factories import LEASE, PASSWORD, api_of, client_of, make_document, make_user, run_jobs
from tests.hits.crowd import Person, make_campaign
from tests.operations.traces import places_holding

pytestmark = pytest.mark.django_db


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


def ledger():
    totals = Campaign.objects.values_list("spent_cents", "reserved_cents").get()
    return totals, list(Payment.objects.order_by("pk").values("token", "cents", "state", "payout"))


def test_a_contributor_downloads_their_data_and_no_secret(contributor):
    make_document(name="not-theirs", contributor=make_user())
    api = api_of(contributor)
    download = client_of(contributor).get("/account/data/export/")

    assert download.json()["account"]["email"] == contributor.email
    assert download.json().keys() == api.get("/api/v1/account/data/").json().keys()
    assert "Zorblat College" in download.text and "zorblat-lease.pdf" in download.text
    assert LEASE[0] in download.text  # From their draft in the editor.
    for hidden in ("not-theirs", contributor.password, contributor.token.digest):
        assert hidden not in download.text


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
    client.post("/people/data/", form | {"confirm": "on"})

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
