import pytest

from corpus_text.briefs import NO_BRIEF
from corpus_text.errors import InputError
from corpus_text.lines import Kind, TextLine
from documents.models import Document
from hits.campaigns import lifecycle
from hits.campaigns.progress import progress
from hits.models import Campaign, Hit
from hits.money.estimates import estimate
from operations.purging import purge_answers
from operations.queues import failures
from operations.withdrawal.service import remove
from quality.models import Answer
from tests.factories import LEASE, SIMPLE_LEASE, make_document, run_jobs
from tests.hits.crowd import GOOD, Person, make_campaign, make_draft

pytestmark = pytest.mark.django_db
ONE_HARMFUL = GOOD | {LEASE[0]: SIMPLE_LEASE[0].replace("5 days", "50 days")}


def test_it_skips_headings_and_easy_lines_and_asks_once_for_a_repeat():
    first = make_document([TextLine("Rent", Kind.HEADING), "Keep your dog in.", *LEASE])
    documents = [first, make_document(LEASE[:2])]
    Document.objects.update(brief=NO_BRIEF)
    draft = make_draft(documents=documents, skip_simple=True, target_level=4)

    assert sorted(draft.pool.items.values_list("text", flat=True)) == sorted(LEASE)
    counts = [draft.plan[key] for key in ("lines", "not_prose", "at_level", "repeated")]
    assert counts == [8, 1, 1, 2]
    assert (estimate(draft).least_cents, estimate(draft).paper_cents) == (3 * 60, 2 * 10 * 60)


def test_a_random_sample_has_the_size_that_was_asked_for_and_brings_its_repeats():
    lines = [f"The tenant shall remit {amount} dollars." for amount in range(40)]
    draft = make_draft(lines * 3, sample_size=20)
    texts = set(draft.pool.items.values_list("text", flat=True))

    assert (len(texts), draft.plan["repeated"]) == (20, 40)
    assert texts != set(lines[:20])


def test_it_buys_more_only_for_the_line_that_is_short_and_only_after_judging():
    campaign = make_campaign(wanted=1, cap=3)
    first = Person.invited(campaign).do_hit(ONE_HARMFUL.get)
    lifecycle.supply(campaign)
    assert Hit.objects.count() == 1

    run_jobs()
    assert not first.take().questions
    second = Person.invited(campaign).take()
    assert list(second.questions.values()) == LEASE[:1]

    second.send()
    run_jobs()
    assert (Hit.objects.count(), Answer.objects.count()) == (2, 5)
    assert progress(campaign).items_done == 4


def test_a_small_top_up_waits_for_free_seats_only_while_people_are_working(clock):
    campaign = make_campaign(wanted=1, cap=3, lines_per_hit=2)
    Person.invited(campaign).do_hit(ONE_HARMFUL.get)
    run_jobs()
    assert Hit.objects.count() == 2

    clock.advance(minutes=11)
    run_jobs()
    assert Hit.objects.count() == 3


def test_it_stops_at_the_cap():
    campaign = make_campaign(wanted=1, cap=2)
    for _ in range(2):
        Person.invited(campaign).do_hit(ONE_HARMFUL.get)
        run_jobs()

    assert not Person.invited(campaign).take().questions


def test_a_top_up_waits_for_the_budget_and_says_so():
    campaign = make_campaign(wanted=1, cap=3, budget_cents=60)
    Person.invited(campaign).do_hit(ONE_HARMFUL.get)
    run_jobs()
    campaign.refresh_from_db()
    assert Hit.objects.count() == 1
    assert "budget" in progress(campaign).stuck[0]

    lifecycle.extend(campaign, budget_cents=120, wanted=1, cap=3)
    run_jobs()
    assert Hit.objects.count() == 2


def test_extending_asks_for_more_answers():
    campaign = make_campaign(wanted=1, cap=1)
    Person.invited(campaign).do_hit()
    run_jobs()
    lifecycle.extend(campaign, budget_cents=1000, wanted=3, cap=3)
    run_jobs()

    assert set(campaign.pool.items.values_list("quota", flat=True)) == {3}


def test_a_launch_needs_the_first_answers_in_its_budget_and_happens_once():
    draft = make_draft()
    with pytest.raises(InputError, match=r"\$1\.80"):
        lifecycle.launch(draft, 179)
    lifecycle.launch(draft, 1000)
    with pytest.raises(InputError, match="running"):
        lifecycle.launch(draft, 1000)

    assert list(Hit.objects.values_list("seats", flat=True)) == [3]


def test_pausing_hands_out_nothing_and_closing_lets_people_finish():
    campaign = make_campaign()
    working, idle = Person.invited(campaign).take(), Person.invited(campaign)
    lifecycle.pause(campaign)
    assert not idle.take().questions

    lifecycle.resume(campaign)
    lifecycle.close(campaign)
    working.send()
    assert not idle.take().questions
    run_jobs()
    campaign.refresh_from_db()
    assert (campaign.state, Answer.objects.count()) == ("closed", 4)


def test_closing_waits_for_the_last_seat_and_not_for_people_who_found_no_work():
    campaign = make_campaign(wanted=1, cap=1)
    working = Person.invited(campaign).take()
    assert "no work for you" in Person.invited(campaign).take().text
    lifecycle.close(campaign)
    assert campaign.state == "closing"

    working.send()
    lifecycle.finish_closing(campaign)
    assert campaign.state == "closed"


def test_a_line_whose_answer_is_erased_is_asked_again():
    campaign = make_campaign(wanted=1, cap=3)
    Person.invited(campaign).do_hit()
    run_jobs()
    purge_answers(list(Answer.objects.values_list("pk", flat=True)))
    run_jobs()

    Person.invited(campaign).do_hit()
    run_jobs()
    assert (progress(campaign).items_done, progress(campaign).accepted) == (4, 4)


def test_a_line_of_a_withdrawn_document_is_still_asked_if_another_document_has_it():
    gone, stays = make_document(LEASE[:2]), make_document(LEASE[1:])
    Document.objects.update(brief=NO_BRIEF)
    campaign = make_campaign(documents=[gone, stays], wanted=1, cap=1)
    remove(gone, "Copyright")

    person = Person.invited(campaign).take()
    assert list(person.questions.values()) == LEASE[1:]
    assert LEASE[0] not in person.text


@pytest.mark.parametrize("failing", ["hits.tasks.supply", "simplify.editor.tasks.advise"])
def test_a_campaign_that_fails_shows_among_the_failed_jobs_and_is_tried_again(
    failing, monkeypatch, clock
):
    with monkeypatch.context() as broken:
        broken.setattr(failing, lambda campaign: 1 / 0)
        if "advise" in failing:
            make_draft(splits_first=True)
        else:
            make_campaign(wanted=1).pool.items.update(shortfall=1)
            run_jobs()
    assert [(one.queue, one.error[:12]) for one in failures()] == [
        ("hits.Campaign", "ZeroDivision")
    ]

    clock.advance(minutes=1)
    run_jobs()
    assert failures() == []
    assert Hit.objects.count() == 2 or Campaign.objects.get().advised_at
