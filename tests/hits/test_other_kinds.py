import csv

import pytest

from accounts.models import Role
from corpus_text.errors import InputError
from hits.campaigns.lifecycle import launch
from hits.campaigns.ratings import RatedPair, start_rating_campaign
from hits.kinds import kind_of
from hits.kinds.define import definition_items
from hits.kinds.rate import agreement, mean_ratings, rating_interval
from quality.models import Answer
from tests.factories import LEASE, SIMPLE_LEASE, client_of, make_document, make_user, run_jobs
from tests.hits.crowd import Person, make_campaign
from tests.releases.corpus import add_version

pytestmark = pytest.mark.django_db
WORDS = b"Word;Definition\nhouse;a home\nlien;a claim on goods\ndog;a pet\nescrow;money held\n"


def results(campaign):
    return kind_of(campaign).results(campaign)


def test_ratings_give_means_and_agreement(clock):
    pairs = [RatedPair(None, *pair) for pair in zip(LEASE[:2], SIMPLE_LEASE, strict=False)]
    campaign = start_rating_campaign(make_user(Role.ORGANISER), "Ratings", pairs)
    launch(campaign, 1000)
    for grammar in (4, 5):
        person = Person.invited(campaign).take()
        assert "Pick an answer" in person.post({"stop": ""}).text
        clock.advance(minutes=1)
        form = {}
        for item, rewrite in person.questions.items():
            meaning = 5 if rewrite == SIMPLE_LEASE[0] else 1
            form |= {
                f"meaning-{item}": meaning,
                f"grammar-{item}": grammar,
                f"simplicity-{item}": 3,
            }
        person.post(form)
    run_jobs()

    means = mean_ratings(campaign)[LEASE[0], SIMPLE_LEASE[0]]
    assert means == {"meaning": 5, "grammar": 4.5, "simplicity": 3}
    assert results(campaign).summary.rows[0] == ["meaning", 3, 1, 5, 1, "All", 2]
    visit = f"{campaign.get_absolute_url()}work/{campaign.visits.first().pk}/"
    assert SIMPLE_LEASE[0] in client_of(campaign.pool.owner).get(visit).text


def test_a_mean_rating_has_students_interval_once_two_items_are_rated():
    # The standard error is 0.354, and the tables give t = 2.776 for four degrees of freedom.
    assert rating_interval([2, 2.5, 3, 3.5, 4]) == pytest.approx((2.018, 3.982), abs=0.001)
    assert rating_interval([3]) is None


def test_agreement_has_no_value_without_two_raters_or_any_spread():
    assert agreement([]) is agreement([[3], [4]]) is agreement([[3, 3], [3, 3]]) is None


def test_a_worker_gives_a_simpler_word_for_the_hardest_one():
    campaign = make_campaign(LEASE[:1], kind="substitute")
    person = Person.invited(campaign).take()
    (item,) = person.questions
    assert "same word" in person.post({f"text-{item}": "Remit"}).text

    person.post({f"text-{item}": "Pay"})
    run_jobs()
    assert results(campaign).details.rows == [[LEASE[0], "remit", "pay", 1]]


def test_definitions_are_reported_by_frequency_band():
    campaign = make_campaign(kind="define", items=definition_items(WORDS, "words.csv"))
    person = Person.invited(campaign).take()
    form = {}
    for question in person.page.css("[data-item]"):
        options = [label.text().strip() for label in question.css("label")]
        form[f"choice-{question.attributes['data-item']}"] = options.index("a pet") + 1
    person.post(form)
    run_jobs()

    right = {word: share for word, _, _, share in results(campaign).details.rows}
    assert right == {"dog": 1, "house": 0, "lien": 0, "escrow": 0}
    assert results(campaign).summary.rows[-1] == ["5 to 6", 2, 0.5]
    assert Answer.objects.count() == 4


def test_a_word_with_no_definition_is_named_by_row():
    with pytest.raises(InputError, match="row 3"):
        definition_items(WORDS.replace(b"a claim on goods", b""), "words.csv")


def test_ratings_say_which_version_each_rewrite_came_from(clock):
    lease = make_document()
    add_version(lease, SIMPLE_LEASE[:2], "plain")
    add_version(lease, [SIMPLE_LEASE[0], "Do not paint."], "short")
    campaign = make_campaign(documents=[lease], kind="rate")
    person = Person.invited(campaign).take()
    assert "lease/" not in person.response.text
    clock.advance(minutes=1)
    person.post(
        {
            f"{aspect}-{item}": 1 if rewrite == "Do not paint." else 5
            for item, rewrite in person.questions.items()
            for aspect in ("meaning", "grammar", "simplicity")
        }
    )
    run_jobs()

    summary, details = results(campaign)
    assert {row[1]: row[-1] for row in details.rows} == {
        SIMPLE_LEASE[0]: "lease/plain; lease/short",
        SIMPLE_LEASE[1]: "lease/plain",
        "Do not paint.": "lease/short",
    }
    means = {row[-2]: row[1] for row in summary.rows if row[0] == "meaning"}
    assert means == {"All": 3.67, "lease/plain": 5, "lease/short": 3}

    table = client_of(campaign.pool.owner).get(f"/review/{campaign.pool_id}/answers.csv")
    answers = csv.DictReader(table.getvalue().decode("utf-8-sig").splitlines())
    given = {row["rewrite"]: row["rated_grammar"] for row in answers}
    assert given == {SIMPLE_LEASE[0]: "5", SIMPLE_LEASE[1]: "5", "Do not paint.": "1"}
