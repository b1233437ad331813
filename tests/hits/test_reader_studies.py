"""A reader study on the site: who reads what, what they are paid, and what becomes of it."""

import csv
from collections import Counter

import pytest
from django.test import Client

from accounts.models import Role
from corpus_text.errors import InputError
from corpus_text.lines import TextLine
from documents.models import Document, Sentence
from documents.publishing.originals import create_document, publish_document
from hits.campaigns.lifecycle import close, extend, launch
from hits.campaigns.progress import progress
from hits.models import Passage, PassageQuestion, Payment, Reading, ShownLine, Worker
from hits.money.approval import approve_all_soon
from hits.money.estimates import estimate
from hits.reader_studies import design
from hits.reader_studies.questions import NOT_SAID, LineRange
from hits.reader_studies.results import given_up, made_harder, study_findings
from operations.personal_data import erase, personal_data
from operations.withdrawal.consequences import consequences
from operations.withdrawal.service import decide, remove, withdraw
from tests.factories import (
    LEASE,
    SIMPLE_LEASE,
    api_of,
    client_of,
    make_document,
    make_user,
    run_jobs,
)
from tests.hits.crowd import Person, make_campaign
from tests.hits.readers import QUESTIONS, RIGHT, Reader, knows, make_study
from tests.hits.together import together
from tests.releases.corpus import add_version, make_leaderboard

pytestmark = pytest.mark.django_db
FIRST = dict([next(iter(QUESTIONS.items()))])
BOLD = [f"{line} That is all." for line in SIMPLE_LEASE]


def dealt(**filters):
    return Counter(one.text.name for one in Reading.objects.filter(**filters))


def free_seats(study):
    return progress(study.campaign).free_seats


def misled(question, passage):
    return "30 days" if "must pay" in passage and "late" in question else RIGHT[question]


def test_the_passage_is_timed_alone_and_the_page_does_not_tell_the_answer(clock):
    study = make_study(passages=FIRST, wanted=12)
    orders = set()
    for _ in range(12):
        reader = Reader.invited(study.campaign).take()
        assert reader.passage and not reader.asked and "How late" not in reader.response.text
        reader.post({"q1-1": "1"})
        assert not reader.asked  # No way round the first step.
        clock.advance(seconds=20)
        reader.open(reader.path).post({"read": ""})
        clock.advance(seconds=7)
        shown = reader.asked
        assert reader.post({"read": ""}).asked == shown  # A double click.
        for options in shown.values():
            assert list(options)[-1] == NOT_SAID
            assert [one["value"] for one in options.values()] == ["1", "2", "3", "4"][
                : len(options)
            ]
            assert {frozenset(one) for one in options.values()} == {
                frozenset({"type", "name", "value", "required"})
            }
        orders.add(tuple(shown["How late may the rent be?"]))
        path, picks = reader.path, reader.picks()
        assert "Pick an answer to question 2." in reader.post(dict([*picks.items()][:1])).text
        assert "saved your answers" in reader.post(picks).post(picks, path).text

    assert len(orders) > 1
    for one in study_findings(study):
        assert (one.readings, one.share_right.value) == (6, 1)
        assert one.seconds.value == pytest.approx(20, abs=1.5)


def test_versions_stay_balanced_through_skips_lapses_and_returns(clock):
    document = make_document()
    versions = [add_version(document, SIMPLE_LEASE), add_version(document, BOLD, "bold")]
    study = make_study(versions, FIRST, wanted=9)
    at_once = [Reader.invited(study.campaign).take() for _ in range(6)]
    assert dealt() == {"Original": 2, "plain": 2, "bold": 2}
    hard = [reader for reader in at_once if "remit" in reader.passage]
    assert "no work" in hard[0].post({"skip": ""}).text
    for reader in set(at_once) - set(hard):
        reader.answer()
    clock.advance(minutes=31)
    run_jobs()
    assert given_up(study) == {"Original": 2}

    assert "remit" in hard[1].take().passage
    hard[1].answer()
    for _ in range(4):
        Reader.invited(study.campaign).do_passage()

    assert dealt(answer__isnull=False) == {"Original": 3, "plain": 3, "bold": 3}
    run_jobs()
    extend(study.campaign, budget_cents=100_000, wanted=12, cap=12)
    run_jobs()
    assert free_seats(study) == 3
    assert "no work" in hard[0].take().text  # They skipped it, and have seen the original.


@pytest.mark.django_db(transaction=True)
def test_readers_who_arrive_at_once_are_balanced_too():
    study = make_study(passages=FIRST, wanted=6)
    readers = [Reader.invited(study.campaign) for _ in range(6)]

    together([reader.take for reader in readers])

    assert dealt() == {"Original": 3, "Plain": 3}


def test_nobody_reads_what_they_wrote_checked_saw_or_read_elsewhere():
    document = make_document()
    writing = make_campaign(documents=[document], checking=True, wanted=1)
    Person.invited(writing, "looker").take().post({"skip": ""})
    Person.invited(writing, "writer").do_hit()
    run_jobs()
    assert "Check the new texts" in Person.invited(writing, "checker").take().text
    Person.invited(writing, "idle")
    author = make_user(email="author@example.org")
    version = add_version(document, SIMPLE_LEASE, contributor=author)
    earlier = make_study([version], {LineRange("", 2, 2): QUESTIONS[LineRange("", 3, 4)]})
    Reader.invited(earlier.campaign, "reader").take()
    copy = make_campaign(LEASE[2:3], documents=[make_document(LEASE[2:3], "copy")])
    Person.invited(copy, "copyist").do_hit()
    study = make_study([version], wanted=10)

    def passages_for(name):
        reader = Reader.invited(study.campaign, name)
        while reader.take().passage:
            reader.answer()
        own = Reading.objects.filter(seat__enrolment=reader.enrolment)
        return sorted(own.values_list("text__passage__first", flat=True))

    names = ["writer", "checker", "looker", "Author@example.org", "reader", "copyist", "idle"]
    assert [passages_for(name) for name in names] == [[], [], [], [], [3], [1], [1, 3]]


def test_every_marketplace_pays_the_same_for_wrong_answers(market):
    study = make_study(wanted=2, marketplace=market.name, marketplace_settings=market.settings)
    market.campaign = campaign = study.campaign
    promised = estimate(campaign).expected_cents
    market.wait(minutes=1)

    def wrong(question, _passage):
        return "$500" if RIGHT[question] == NOT_SAID else NOT_SAID

    for pick in (knows, wrong):
        worker = market.new_worker()
        for _ in range(2 // campaign.hits_per_visit):
            person = market.arrive(worker)
            person.__class__ = Reader
            if "I agree" in person.text:
                person.post({"agree": "on"})
            for _ in range(campaign.hits_per_visit):
                person.do_passage(pick)
            market.submit(person)
    market.confirm()
    approve_all_soon(campaign)
    market.wait(judge=True)

    rewards = Payment.objects.filter(kind="reward")
    assert {one.cents for one in rewards} == {campaign.visit_reward_cents}
    assert campaign.spent_cents == promised
    assert sum(one.share_right.value * one.readings for one in study_findings(study)) > 0
    assert progress(campaign).items_done == 2


@pytest.mark.parametrize(
    ("rewrites", "lines", "message"),
    [
        (["Pay.", None, None, None], (2, 3), "covers none of these lines"),
        (["Pay.", "", "", None], (2, 3), "deletes all of these lines"),
        (["Pay.", 1, "Get it.", None], (2, 3), "joins line 2 to line 1"),
        (["Pay.", "Ask.", "Get it.", 3], (2, 3), "joins line 4 to line 3"),
        (SIMPLE_LEASE, (3, 5), "lines run from 1 to 4"),
    ],
)
def test_a_passage_that_a_version_cannot_show_is_refused(rewrites, lines, message):
    study = make_study([add_version(make_document(), rewrites)], {}, launched=False)

    with pytest.raises(InputError, match=message):
        design.set_passages(study, {LineRange("", *lines): None})


def test_a_version_that_came_unaligned_is_read_in_its_own_order():
    version = add_version(make_document(), ["Pay.", "Ask first.", None, "Tell us."])
    for number, (text, lines) in enumerate(
        [("Ask first.", [2]), ("We mean it.", []), ("Pay.", [1]), ("Tell us.", [4])], 1
    ):
        Sentence.objects.create(
            version=version, number=number, kind="sentence", text=text, lines=lines, confidence=1
        )
    make_study([version])

    shown = ShownLine.objects.filter(of__arm__isnull=False).values_list("text", flat=True)
    assert list(shown) == ["Ask first.", "We mean it.", "Pay.", LEASE[2], "Tell us."]


def test_before_the_launch_gaps_are_marked_and_faults_are_refused():
    version = add_version(make_document(), [SIMPLE_LEASE[0], None, *LEASE[2:]])
    study = make_study([version], dict.fromkeys(QUESTIONS), launched=False, wanted=2)
    campaign, browser = study.campaign, client_of(study.campaign.pool.owner)
    listed = browser.get(f"/campaigns/{campaign.pk}/passages/").text
    assert "1 line not covered" in listed and "Same as the original" in listed
    with pytest.raises(InputError, match="lines 1 to 2 has no question"):
        launch(campaign, 10_000)
    with pytest.raises(InputError, match="shares a line with lease, lines 1 to 2"):
        design.set_passages(study, {LineRange("", 2, 3): None})

    for _ in range(2):
        design.set_passages(study, QUESTIONS)
    draft = browser.get(campaign.get_absolute_url()).text
    assert "a version does not cover every line" in draft and "too small" in draft
    assert PassageQuestion.objects.count() == 3
    launch(campaign, 10_000)

    assert not any(Reader.invited(campaign).take().page.css("mark") for _ in range(4))
    with pytest.raises(InputError, match="only before the launch"):
        design.set_passages(study, QUESTIONS)


def test_the_api_runs_a_study_and_results_reach_the_version_and_the_leaderboard():
    version = add_version(make_document(part="test"), SIMPLE_LEASE, title="Plain")
    api = api_of(owner := make_user(Role.ORGANISER))
    asked = {
        "name": "Readers",
        "wanted": 16,
        "versions": [{"document": "lease", "version": "plain"}],
    }
    pk = api.post("/api/v1/reader-studies/", asked, format="json").json()["id"]
    address = f"/api/v1/reader-studies/{pk}/"
    table = (
        "first_line,last_line,question,right,wrong_1\n1,2,How late may the rent be?,5 days,30 days"
    )
    passages = api.put(f"{address}passages/", {"table": table}, format="json").json()["passages"]
    assert passages[0]["texts"][1]["lines"] == SIMPLE_LEASE[:2]
    assert passages[0]["drafts"][0]["right"] == "5 days"
    again = api.put(f"{address}passages/", {"passages": passages}, format="json")
    assert again.json()["passages"] == passages
    api.post(f"/api/v1/campaigns/{pk}/launch/", {"budget_cents": 10_000})
    study = Passage.objects.get().study
    for _ in range(16):
        Reader.invited(study.campaign).do_passage(misled)
    assert "readers understood" not in Client().get(version.get_absolute_url()).text
    close(study.campaign)

    _, plain = api.get(f"/api/v1/campaigns/{pk}/results/").json()["summary"]
    assert (plain["share_right"], plain["difference"], plain["is_different"]) == (0, -1, True)
    (harder,) = api.get(f"{address}harder/").json()
    assert (harder["mistake"], harder["right"], harder["is_clear"]) == ("30 days", 0, True)
    answers = client_of(owner).get(f"/campaigns/{pk}/results/?format=csv").getvalue()
    rows = csv.DictReader(answers.decode("utf-8-sig").splitlines())
    assert Counter((row["version"], row["is_right"]) for row in rows) == {
        ("Original", "1"): 8,
        ("Plain", "0"): 8,
    }
    visit, pool = study.campaign.visits.first().pk, study.campaign.pool_id
    pages = [f"/campaigns/{pk}/{tab}/" for tab in ("report", "lines", f"work/{visit}")]
    for path in [*pages, f"/review/{pool}/"]:
        page = client_of(owner).get(path)
        assert page.status_code == 200 and "days" not in page.text  # Nothing to pay by.
    for subject in (version, make_leaderboard().board):
        page = Client().get(subject.get_absolute_url()).text
        assert "readers understood less" in page
        assert "How late" not in page and "asked for" not in page and "has changed" not in page


def test_a_correction_keeps_the_results_and_says_if_the_text_has_changed():
    study = make_study(wanted=2)
    document, reader = Document.objects.get(), Reader.invited(study.campaign).do_passage()
    Reader.invited(study.campaign).do_passage()
    lines = [TextLine(line.replace("5 days", "6 days")) for line in LEASE]
    publish_document(create_document("lease-2", "Lease", lines, "CC0-1.0", supersedes=document))
    run_jobs()

    assert reader.do_passage() and free_seats(study) == 1
    close(study.campaign)
    page = Client().get("/documents/lease-2/versions/plain/").text
    assert "3 of the 4 readings that it asked for" in page
    assert "What readers understood" in page and "has changed since readers saw it" in page


@pytest.mark.parametrize("is_erased_first", [False, True])
def test_a_withdrawn_version_is_erased_its_reader_paid_and_the_rest_goes_on(is_erased_first):
    document = make_document()
    bold = add_version(document, BOLD, "bold")
    study = make_study([add_version(document, SIMPLE_LEASE), bold], FIRST, wanted=10)
    for _ in range(3):
        Reader.invited(study.campaign).do_passage()
    readers = [Reader.invited(study.campaign).take() for _ in range(3)]
    (cut_short,) = (reader for reader in readers if "That is all" in reader.passage)

    assert consequences([bold]).campaigns == 1
    withdraw(bold, make_user(Role.MODERATOR), "Wrong")
    assert [one.version for one in study_findings(study)] == ["Original", "plain"]
    if is_erased_first:
        run_jobs()
    assert "you will be paid" in cut_short.open(cut_short.path).text
    run_jobs()

    assert not ShownLine.objects.filter(text__contains="That is all").exists()
    assert "no work" in cut_short.take().text
    for reader in set(readers) - {cut_short}:
        reader.answer()
    for _ in range(4):
        Reader.invited(study.campaign).do_passage()
    run_jobs()
    assert dealt() == {"Original": 4, "plain": 4}
    assert progress(study.campaign).items_done == 1


def test_a_withdrawn_document_goes_off_sale_and_comes_back_or_is_erased():
    study, moderator = make_study(), make_user(Role.MODERATOR)
    campaign, document = study.campaign, Document.objects.get()
    browser = client_of(campaign.pool.owner)
    reader = Reader.invited(campaign).do_passage()
    run_jobs()

    remove(document, is_confirmed=False)
    run_jobs()
    assert (free_seats(study), study_findings(study), made_harder(study)) == (0, [], [])
    assert (
        b"How late" not in browser.get(f"/campaigns/{campaign.pk}/results/?format=csv").getvalue()
    )
    decide(document.takedown.withdrawal, moderator, "undo")
    run_jobs()
    assert free_seats(study) == 7

    assert reader.take().passage
    remove(document)
    run_jobs()
    assert "you will be paid" in reader.open(reader.path).text
    assert not any(model.objects.exists() for model in (ShownLine, PassageQuestion, Reading))
    assert free_seats(study) == 0
    for tab in ("", "results/", "passages/", "work/"):
        assert browser.get(f"/campaigns/{campaign.pk}/{tab}").status_code == 200


def test_a_version_that_is_held_back_is_no_longer_shown():
    document = make_document(part="test")
    version = add_version(document, SIMPLE_LEASE)
    study, draft = make_study([version]), make_study([version], launched=False)
    Reader.invited(study.campaign).do_passage()
    Document.objects.update(is_held_back=True)
    run_jobs()

    assert "no work" in Reader.invited(study.campaign).take().text
    assert not design.testable_versions(make_user(Role.ADMINISTRATOR)).exists()
    page = f"/campaigns/{draft.pk}/passages/{draft.passages.first().pk}/"
    assert SIMPLE_LEASE[0] not in client_of(draft.campaign.pool.owner).get(page).text
    with pytest.raises(InputError, match="can no longer be shown"):
        launch(draft.campaign, 10_000)


def test_erasure_takes_a_readers_answers_and_a_writers_lines():
    writing = make_campaign(wanted=1, cap=1, reward_cents=0)
    Person.invited(writing, "writer").do_hit()
    run_jobs()
    version = Document.objects.get().versions.get(is_selection=False)
    study = make_study([version], FIRST, reward_cents=0)
    for name in ("ann", "bob", "cy"):
        Reader.invited(study.campaign, name).do_passage()
    for campaign in (writing, study.campaign):
        approve_all_soon(campaign)
    run_jobs()
    ann = Worker.objects.get(external_id="ann")
    assert personal_data(ann)["readings"][0]["choices"] == ["5 days", NOT_SAID]

    erase(ann, with_answers=True)
    erase(Worker.objects.get(external_id="writer"), with_answers=True)
    run_jobs()

    assert sum(one.readings for one in study_findings(study)) == 2
    assert not ShownLine.objects.filter(text__in=SIMPLE_LEASE).exists()
    assert free_seats(study) == 0
