import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from hits.models import Payout, Visit, Worker
from hits.money.approval import approve, grant_bonus, refuse
from hits.money.payouts import payout_list
from operations.personal_data import erase
from tests.hits.crowd import Person


def match(link, text, encoding="utf-8"):
    file = SimpleUploadedFile("export.csv", text.encode(encoding))
    return link.post("visits/match", {"file": file}, "multipart").json()


def test_the_parameter_code_and_return_address_are_the_organisers(link):
    sona = "https://sona.invalid/credit?token=T&survey_code={worker}"
    campaign = link.launch(marketplace_settings={"worker_parameter": "id", "return_url": sona})
    entry = f"/enter/{campaign.token}/"
    assert Person(f"{entry}?participantId=4711").response.status_code == 403
    person = Person(f"{entry}?id=4711&return_url=https://elsewhere.invalid").train().do_hit()

    assert person.page.css_first("a.button").attributes["href"] == sona.format(worker=4711)
    assert person.page.css_first("#code").text() == campaign.marketplace_settings["code"]


def test_only_work_in_the_export_is_paid_and_the_rest_can_be_dismissed(link):
    link.launch(wanted=2)
    real, made_up = link.work(), link.start().do_hit()
    grant_bonus(link.visit_of(made_up), cents=5, reason="Thanks", key="comment")
    link.wait(days=3)
    assert link.paid() == []
    assert "match it with an export" in link.stuck
    assert "places in this study are taken" in link.arrive().text

    export = f"Participant ID;Age\r\n{real.worker};31\r\nstranger;40\r\n"
    for _ in range(2):
        assert match(link, export, "utf-16")["only_here"] == 1
    link.wait(days=3)
    assert link.paid() == [(real.worker, "reward", 210)]
    assert "needs your decision" in link.stuck

    assert link.post(f"visits/{link.visit_of(made_up).pk}/dismiss").json()["state"] == "returned"
    link.check_books()
    assert link.campaign.spent_cents == 263


def test_work_that_was_approved_on_the_platform_is_in_no_approve_list(link):
    link.launch()
    there, here, refused = link.several_confirmed(3)
    approve(there)
    approve(here)
    refuse(refused, "Off the point, in every line.")
    for cents in (5, 120):
        grant_bonus(here, cents=cents, reason="Thanks", key=str(cents))
    link.export[there.external_id] = "Approved"
    link.confirm()
    link.post("payouts")

    payout = f"/api/v1/campaigns/{link.campaign.pk}/payouts/{Payout.objects.get().pk}/"
    lists = [link.api.get(payout, {"list": name}) for name in ("approve", "bonus", "reject")]
    assert [reply.getvalue().decode().splitlines() for reply in lists] == [
        ["worker-2"],
        ["worker-2,1.25"],
        ['worker-3,"Off the point, in every line."'],
    ]


def test_one_workers_submissions_are_matched_one_by_one(link):
    settings = {"visit_parameter": "assignmentId"}
    campaign = link.launch(wanted=1, lines_per_hit=2, marketplace_settings=settings)
    entry = f"/enter/{campaign.token}/?participantId=W&assignmentId="
    Person(entry + "first").train().do_hit()
    Person(entry + "second").do_hit()
    match(
        link,
        "ParticipantId,AssignmentId,Status\nW,second,Pending\nW,first,Returned\nV,third,TimedOut\n",
    )

    states = dict(Visit.objects.values_list("external_id", "state"))
    assert states == {"first": "returned", "second": "submitted"}


@pytest.mark.parametrize(
    ("export", "complaint"),
    [
        ("name,age\nworker-1,31\n", "no column named “participantId”"),
        ("participantId,status\nworker-1,Pending\nworker-2,Flagged\n", "row 3: the status"),
        ("participantId,status\nworker-1,Pending\n,Pending\n", "row 3"),
        ("participantId\nstranger\n", "Nobody in export.csv"),
    ],
)
def test_a_wrong_export_changes_nothing_and_names_the_cause(link, export, complaint):
    link.launch()
    link.work()
    assert complaint in match(link, export)["error"]["message"]
    assert Visit.objects.get().state == "finished"


def test_an_export_neither_restores_an_erased_worker_nor_counts_their_pay_again(link):
    campaign = link.launch()
    gone, _ = link.work(), link.work()
    link.export[gone.worker] = "Approved"
    link.confirm()
    erase(Worker.objects.get(external_id=gone.worker))

    assert link.confirm().left_out == 1
    assert not Worker.objects.filter(external_id=gone.worker).exists()
    assert campaign.payments.count() == 1


@pytest.mark.parametrize("title", ["", "Status report,May\n\n"])
@pytest.mark.parametrize("strangers", [0, 40])
def test_an_export_with_one_column_is_read_whole(link, strangers, title):
    link.launch()
    ids = [link.work().worker, *(f"stranger-{n}" for n in range(strangers))]
    found = match(link, title + "participantId\n" + "\n".join(ids))
    assert (found["matched"], found["only_there"], found["only_here"]) == (1, strangers, 0)


@pytest.mark.parametrize("status", ["Rejected", "Returned"])
@pytest.mark.parametrize("was_paid", [True, False])
def test_a_person_settles_an_export_that_contradicts_a_payout_file(link, status, was_paid):
    campaign = link.launch()
    approve(visit := link.confirmed())
    link.post("payouts")
    link.export[visit.external_id] = status
    assert link.confirm().disputed == 1
    assert "needs your decision" in link.stuck

    page = f"{campaign.get_absolute_url()}work/{visit.pk}/"
    assert "It was not paid" in link.browser.get(page).text
    replies = [link.post(f"visits/{visit.pk}/resolve", {"was_paid": p}) for p in (was_paid, False)]
    assert [reply.status_code for reply in replies] == [200, 400]
    assert (link.confirm().disputed, link.stuck) == (0, "")
    assert campaign.spent_cents == (263 if was_paid else 0)
    assert link.post("payouts").status_code == 400


def test_a_refusal_that_the_platform_overruled_does_not_join_an_old_approve_list(link):
    link.launch()
    visit = link.confirmed()
    refuse(visit, "Off the point.")
    link.post("payouts")
    assert "this is refused" in link.post(f"visits/{visit.pk}/approve").text
    link.export[visit.external_id] = "Approved"
    link.confirm()

    assert list(payout_list(Payout.objects.get(), "approve")) == []
    assert link.campaign.payments.get().kind == "reward"
