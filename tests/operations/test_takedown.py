from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import Role
from documents.models import Document, Rewrite, Version
from hits.campaigns.ratings import RatedPair, start_rating_campaign
from hits.models import Assignment, Hit, Payment
from hits.money.approval import approve_all_soon
from hits.work.enrolments import set_blocked
from hits.work.visits import finish
from operations import takedown
from operations.queues import failures
from operations.withdrawal.service import remove, withdraw
from quality.models import Answer
from releases.models import Edition
from simplify.editor.drafts import open_document
from simplify.runs.stored import models_folder
from simplify.systems.learned import Learned
from simplify.systems.saved import save_model
from tests.access.world import RESTRICTED, World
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
from tests.hits.crowd import GOOD, Person, make_campaign
from tests.hits.markets import LinkMarket
from tests.operations.traces import places_holding
from tests.releases.corpus import add_version, records, researcher_api

pytestmark = pytest.mark.django_db
PRIVATE = "The tenant Zorblat shall remit the parking fee to the landlord within 9 days."
REWRITES = GOOD | {
    PRIVATE: "The tenant Zorblat must pay the parking fee to the landlord within 9 days."
}


def test_a_withdrawn_documents_text_is_erased_everywhere_and_its_work_is_still_paid(monkeypatch):
    monkeypatch.setattr(takedown, "BATCH", 2)
    document = make_document([*LEASE[:3], PRIVATE], title="Zorblat's lease", file_name="zorblat.md")
    campaign = make_campaign(documents=[document], wanted=3)
    Person.invited(campaign).do_hit(REWRITES.get, comment="Who is Zorblat?")
    Person.invited(campaign).do_hit(lambda line: REWRITES[line].replace("Zorblat", ""))
    run_jobs()
    open_document(make_user(), document)
    midway = Person.invited(campaign).take()
    expected = {"documents_line", "documents_rewrite", "documents_search", "quality_answer"}
    assert places_holding("Zorblat") >= expected

    remove(document, "It names a person.")
    run_jobs()
    approve_all_soon(campaign)
    run_jobs()

    assert places_holding("Zorblat") == set()
    assert "you will be paid for it" in midway.send().text
    assert not Person.invited(campaign).take().questions
    assert [payment.cents for payment in Payment.objects.all()] == [campaign.reward_cents] * 3
    assert [(hit.seats, hit.taken) for hit in Hit.objects.all()] == [(3, 3)]
    assert failures() == []
    owner = client_of(campaign.pool.owner)
    assert owner.get(campaign.get_absolute_url()).status_code == 200


def test_before_the_erasure_only_a_seat_taken_before_the_withdrawal_is_paid():
    document = make_document()
    campaign = make_campaign(documents=[document], lines_per_hit=2)
    midway, too_late = Person.invited(campaign).take(), Person.invited(campaign)
    remove(document, "Copyright.")

    assert "you will be paid for it" in midway.send().text
    for person in (midway, too_late):
        assert "no work for you" in person.take().text
    run_jobs()
    approve_all_soon(campaign)
    run_jobs()

    assert [payment.visit.enrolment for payment in Payment.objects.all()] == [midway.enrolment]
    assert not Answer.objects.exists()


def test_a_hit_that_one_worker_finds_withdrawn_is_offered_to_no_other():
    document = make_document()
    campaign = make_campaign(documents=[document])
    remove(document, "Copyright.")
    for _ in range(2):
        assert "no work for you" in Person.invited(campaign).take().text

    assert Assignment.objects.count() == 1
    assert [(hit.seats, hit.taken) for hit in Hit.objects.all()] == [(0, 0)]


def test_a_takedown_does_not_pay_for_the_seat_of_a_revoked_invitation():
    document = make_document()
    campaign = make_campaign(documents=[document])
    set_blocked(Person.invited(campaign).take().enrolment, True)
    remove(document, "Copyright.")
    run_jobs()
    approve_all_soon(campaign)
    run_jobs()

    assert not Payment.objects.exists()
    assert [(hit.seats, hit.taken) for hit in Hit.objects.all()] == [(0, 0)]


@pytest.mark.parametrize("sends_first", [False, True])
def test_a_seat_left_behind_by_a_finished_visit_does_not_hold_up_a_takedown(clock, sends_first):
    market = LinkMarket(clock)
    campaign = market.launch([PRIVATE], hits_per_visit=2)
    person = market.start().take()
    address, form = person.path, person.form(REWRITES.get)
    finish(market.visit_of(person))
    assert "Your code is" in person.take().text

    remove(campaign.documents.get(), "It names a person.")
    if sends_first:
        assert "Your code is" in person.post(form, address).text
    run_jobs()

    assert failures() == []
    assert places_holding("Zorblat") == set()


def test_lines_that_another_document_repeats_keep_their_answers_and_their_hit():
    first = make_document([PRIVATE, *LEASE[:2]], name="first")
    second = make_document(LEASE[:2], name="second")
    campaign = make_campaign(documents=[first, second], wanted=2)
    Person.invited(campaign).do_hit(REWRITES.get)
    run_jobs()

    remove(first, "It names a person.")
    run_jobs()
    later = Person.invited(campaign)
    assert list(later.take().questions.values()) == LEASE[:2]
    later.do_hit()
    run_jobs()

    assert places_holding("Zorblat") == set()
    rewrites = Rewrite.objects.filter(version__is_selection=False)
    assert sorted(rewrites.values_list("line__document", "text")) == sorted(
        (second.pk, text) for text in SIMPLE_LEASE[:2] * 2
    )


@pytest.mark.parametrize("erase", [False, True])
def test_a_crowd_versions_answers_are_erased_only_in_a_takedown_of_their_text(erase):
    item = make_pool().items.get(text=LEASE[3])
    other = "The tenant must tell the landlord at once if a leak is found."
    for text in (SIMPLE_LEASE[3], other):
        make_answer(item, text)
    run_jobs()
    best = Version.objects.get(slug__endswith="-1")
    gone = best.rewrites.get().text
    moderator = make_user(Role.MODERATOR)
    start_rating_campaign(moderator, "Ratings", [RatedPair(item.line_id, item.text, gone)])

    form = {"reason": "It was copied.", "erase_answers": "on" * erase}
    client_of(moderator).post(f"{best.get_absolute_url()}withdraw/", form)
    assert not Rewrite.objects.filter(version__in=Version.objects.published(), text=gone).exists()
    run_jobs()

    assert places_holding(gone) == (set() if erase else {"quality_answer", "quality_item"})
    verdicts = {row["answer"]: row["verdict"] for row in records(researcher_api(), "answers")}
    assert verdicts.pop(gone, "erased") == ("erased" if erase else "excluded")
    moved_up = Version.objects.published().get(is_selection=False)
    assert (moved_up.slug, [moved_up.rewrites.get().text]) == (best.slug, list(verdicts))


def test_an_upload_that_was_never_published_leaves_no_title_name_or_source():
    details = {"title": "Zorblat's lease", "source": "From Zorblat", "licence": "CC0-1.0"}
    file = SimpleUploadedFile("zorblat.txt", PRIVATE.encode())
    api_of(make_user()).post("/api/v1/uploads/", details | {"file": [file]})
    run_jobs()

    remove(Document.objects.get(name__contains="zorblat"), "It names a person.")
    run_jobs()

    assert places_holding("Zorblat") == set()


@pytest.mark.parametrize("what", ["document", "version"])
def test_a_simplifier_trained_by_command_goes_if_it_quotes_withdrawn_text(what, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    document = make_document([PRIVATE])
    version = add_version(document, [REWRITES[PRIVATE]], "own")
    folder = models_folder()
    quoting, other = (
        save_model(Learned([], {"examples": [[line, REWRITES[line], name, False]]}), folder, system)
        for line, name, system in ((PRIVATE, document.name, "llm"), (LEASE[0], "other", "phrase"))
    )

    withdraw(document if what == "document" else version, make_user(Role.MODERATOR), "Private.")
    run_jobs()

    assert (quoting.exists(), other.exists()) == (False, True)


def test_a_takedown_reaches_releases_and_leaderboards(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "files"
    World()
    editions = [Path(edition.file.path) for edition in Edition.objects.all()]
    assert places_holding(RESTRICTED) >= {"evaluation_boardline", "evaluation_output"}

    remove(Document.objects.get(name="restricted"), "It gives away a code.")
    run_jobs()

    assert places_holding(RESTRICTED) == set()
    assert {path.exists() for path in editions} == {False}
