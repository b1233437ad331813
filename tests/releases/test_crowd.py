"""The data statement, the questionnaire, and answers and votes in a release."""

import json
import random
from collections import Counter
from itertools import pairwise

import pytest

from documents.models import Document, Version
from hits.backgrounds import QUESTIONS, REST, count_replies, reported_groups
from hits.models import Assignment, Background, Enrolment, Worker
from hits.money.approval import approve_all_soon, record_bonus
from hits.training.material import SHARING
from operations.personal_data import erase, personal_data
from operations.withdrawal.service import remove
from quality.models import Answer, Vote
from releases.frozen.importing import import_release
from releases.frozen.reading import open_release
from releases.models import ImportedWork, Release
from tests.factories import SIMPLE_LEASE, run_jobs
from tests.hits.checkers import check
from tests.hits.crowd import Person, make_campaign
from tests.releases.corpus import files_of, make_release, rows_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    """One has written four answers, and the others have checked them."""
    campaign = make_campaign(checking=True, wanted=1, reward_cents=60)
    people = [Person.invited(campaign) for _ in range(3)]
    people[0].do_hit()
    run_jobs()
    while [card for person in people[1:] for card in check(person) or []]:
        run_jobs()
    return people


def test_the_card_says_who_worked_and_on_what_terms(people):
    Assignment.objects.filter(state="submitted").update(seconds=180)
    visit = people[0].enrolment.visits.get()
    approve_all_soon(visit.campaign)
    run_jobs()
    record_bonus(visit, "thanks", 25, "Thanks")
    visit.payments.update(state="paid")
    release = make_release()
    assert "| Paid so far, USD | $0.85 in all, of which $0.25" in files_of(release)["README.md"]
    statement = release.editions.get().manifest["statement"]
    worked = 1 + Vote.objects.filter(state="given").values("voter").distinct().count()
    assert (statement["workers"], statement["trained"]) == (worked, worked)
    assert [statement[name] for name in ("answers", "accepted", "confirmed")] == [4, 4, 4]
    assert "| Base hourly pay for HITs, USD | $12.00" in files_of(release)["README.md"]
    assert not rows_of(release, "answers")


def test_a_release_holds_the_work_of_those_who_agreed(people, tmp_path):
    release = make_release(with_answers=True)
    answers, votes = rows_of(release, "answers"), rows_of(release, "votes")
    assert [(row["author"], row["answer"]) for row in answers] == [(1, t) for t in SIMPLE_LEASE]
    assert {vote["answer"] for vote in votes} == {1, 2, 3, 4}
    assert {vote["voter"] for vote in votes} <= {2, 3}
    everything = "".join(files_of(release).values())
    assert not any(person.enrolment.author.pseudonym in everything for person in people)
    again = make_release("2", with_answers=True)
    assert again.editions.get().manifest["hash"] == release.editions.get().manifest["hash"]

    import datasets
    import mlcroissant

    (tmp_path / "data").mkdir()
    for path, content in files_of(release).items():
        (tmp_path / path).write_text(content)
    assert list(datasets.load_dataset(str(tmp_path), "votes")["train"]) == votes
    records = mlcroissant.Dataset(tmp_path / "croissant.json").records("answers")
    assert [len(row["answers/findings"]) for row in records] == [
        len(a["findings"]) for a in answers
    ]

    Enrolment.objects.exclude(pk=people[0].enrolment.pk).update(shares_answers=False)
    unvoted = make_release("3", with_answers=True)
    assert (len(rows_of(unvoted, "answers")), rows_of(unvoted, "votes")) == (4, [])
    assert f"4 of 4 answers and 0 of {len(votes)} votes" in files_of(unvoted)["README.md"]


def test_an_import_keeps_answers_and_votes_until_their_text_is_withdrawn(people):
    release = make_release(with_answers=True)
    answers, votes = rows_of(release, "answers"), rows_of(release, "votes")
    Document.objects.update(name="old")
    with release.editions.get().file.open("rb") as file, open_release(file) as files:
        import_release(files)

    both = make_release("2", with_answers=True)
    again = rows_of(both, "answers")
    assert again[:4] == answers and len(rows_of(both, "votes")) == 2 * len(votes)
    assert [(row["id"], row["author"], row["pool"]) for row in again[4:]] == [
        (number, 2, 2) for number in range(5, 9)
    ]
    Document.objects.filter(name="old").update(state="withdrawn", stays_in_releases=True)
    alone = make_release("3", with_answers=True)
    assert alone.editions.get().manifest["hash"] == release.editions.get().manifest["hash"]

    remove(Version.objects.filter(document__name="lease", is_selection=False).first())
    assert not rows_of(make_release("4", with_answers=True), "answers")
    run_jobs()
    assert not ImportedWork.objects.exists()


@pytest.mark.parametrize(
    ("text", "posted", "shares"),
    [
        ("", None, True),
        (f"Our own words.\r\n\r\n{SHARING}", None, True),
        ("Our own words.", {"sharing": "yes"}, False),
        ("", {}, False),  # A page that was loaded before the text had those words.
    ],
)
def test_only_a_consent_that_says_so_shares_answers(text, posted, shares):
    person = Person.invited(make_campaign(consent=text), trained=False)
    person.post({"agree": "on"} | (person.form() if posted is None else posted))
    assert Enrolment.objects.get().shares_answers == shares


def test_erasing_a_voter_pulls_only_the_release_with_their_votes(people):
    make_release("plain"), make_release("1.0", with_answers=True, authors=["Lee, Ann"])
    voter = Vote.objects.filter(state="given").first().voter.enrolment
    voter.campaign.visits.update(state="approved")
    erase(voter.worker, with_answers=True)
    run_jobs()
    assert {release.name for release in Release.objects.available()} == {"plain", "1.0-r2"}
    replacement = Release.objects.get(name="1.0-r2")
    left = Vote.objects.filter(state="given").exclude(ballot__kind="known").count()
    assert (len(rows_of(replacement, "answers")), len(rows_of(replacement, "votes"))) == (4, left)


def test_a_withdrawn_crowd_version_takes_its_answers_out_of_releases(people):
    make_release(with_answers=True)
    placed = Answer.objects.first().placements.filter(rewrite__version__is_selection=False)
    remove(placed.first().rewrite.version)
    run_jobs()
    replacement = Release.objects.available().get(name="1.0-r2")
    assert SIMPLE_LEASE[0] not in "".join(files_of(replacement).values())


def test_the_questionnaire_is_optional_exported_erased_and_reported_in_fives():
    campaign = make_campaign(wanted=6)
    people = [Person.invited(campaign).do_hit() for _ in range(6)]

    def reply(person, language):
        link = person.open(person.home).page.css_first("a[href$='/about/']").attributes["href"]
        person.post({"first_language": language, "age": "30 to 44", "education": "x"}, link)
        assert "Thank you" in person.text

    for person in people[:4]:
        reply(person, "English")
    assert "English" not in files_of(make_release("1"))["README.md"].partition("## Data s")[2]
    reply(people[4], "English"), reply(people[5], "Zulu")
    card = files_of(make_release("2"))["README.md"]
    assert "| Age | 30 to 44 | 6 |" in card
    assert "Zulu" not in card and "| English |" not in card  # 6 less 5 would leave one person.

    worker = people[5].enrolment.worker
    assert "Zulu" in json.dumps(personal_data(worker), default=str)
    approve_all_soon(campaign)
    run_jobs()
    campaign.payments.update(state="paid")
    erase(worker)
    assert not Background.objects.filter(first_language="Zulu").exists()


def test_no_two_reports_differ_by_fewer_than_five_people():
    chance, reports = random.Random(1), [Counter()]
    for number in range(60):
        worker = Worker.objects.create(marketplace="local", external_id=number)
        replies = {name: chance.choice(["", *q.options[:2]]) for name, q in QUESTIONS.items()}
        Background.objects.create(worker=worker, **replies)
        if number % 7 == 6:
            Background.objects.order_by("pk").first().delete()
        count_replies(Worker.objects.all())
        for workers in (Worker.objects.all(), Worker.objects.exclude(pk=worker.pk)):
            rows = reported_groups(workers)
            reports.append(
                Counter({(row["question"], row["group"]): row["workers"] for row in rows})
            )
    assert any(group != REST for _, group in reports[-1])
    for before, after in pairwise(reports):
        assert all(
            n >= 5 for n in (*after.values(), *((after - before) + (before - after)).values())
        )
