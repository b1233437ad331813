"""Auditing what was published, through the workers' and reviewers' pages."""

import pytest

from accounts.models import Role
from documents.models import Document
from hits.campaigns import lifecycle
from quality.audits.drawing import next_in_audit, start_audit
from quality.audits.results import audit_findings
from quality.models import Answer, Ballot
from quality.review.reviews import review
from releases.frozen.importing import import_release
from releases.frozen.reading import open_release
from releases.models import Release
from tests.factories import SIMPLE_LEASE, client_of, make_user
from tests.hits.checkers import against, card_of, check, until_done, written
from tests.hits.crowd import Person

pytestmark = pytest.mark.django_db


def test_an_audit_is_judged_by_those_with_no_say_and_the_release_states_it():
    campaign, people = written(crowd=4)
    until_done(people)
    assert "has not been audited" in card_of("1")
    had_say = people[:2]  # One wrote every line, and the next checked every line.
    organiser = client_of(campaign.pool.owner)
    assert "Start the audit" in organiser.get(campaign.get_absolute_url()).text
    for _ in range(2):
        organiser.post(f"/review/{campaign.pool_id}/audit/", {"size": 100})

    assert "Start the audit" not in organiser.get(campaign.get_absolute_url()).text
    assert Ballot.objects.filter(kind="audit").count() == 4
    assert until_done(had_say) == []
    until_done([Person.invited(campaign) for _ in range(3)], against(SIMPLE_LEASE[0]))

    found = audit_findings(campaign.pool)
    assert (found.judged, found.agreement) == (4, 1)
    assert found.share.low < 0.25 < found.share.high
    assert "| 4 | 4 of 4 |" in card_of("2")
    assert "Two judges agreed on 100%" in organiser.get(f"/campaigns/{campaign.pk}/report/").text
    queue = organiser.get(f"/review/{campaign.pool_id}/queue/?verdict=any&waiting=audit")
    assert [card.verdict.answer.text for card in queue.context["cards"]] == SIMPLE_LEASE[:1]

    stated = Release.objects.get(name="2").editions.get()
    with open_release(stated.file.path) as files:
        Document.objects.update(name="old", state=Document.State.DRAFT)
        import_release(files)
    card_of("3")
    assert (
        Release.objects.get(name="3").editions.get().manifest["audits"] == stated.manifest["audits"]
    )


def test_a_judge_who_passes_everything_does_not_lower_an_audit():
    campaign, (_, lazy, _) = written(checking=False)
    start_audit(campaign.pool.owner, campaign.pool, 100)

    assert check(lazy, careful=False)

    assert audit_findings(campaign.pool) is None


def test_a_reviewer_with_no_say_audits_a_closed_campaign():
    campaign, _ = written(checking=False)
    pool, owner = campaign.pool, campaign.pool.owner
    review(owner, pool, list(Answer.objects.values_list("pk", flat=True)), "accepted")
    lifecycle.close(campaign)
    start_audit(owner, pool, 100)
    assert next_in_audit(owner, pool) is None

    reviewer = make_user(Role.REVIEWER)
    while answer := next_in_audit(reviewer, pool):
        address = f"/review/{pool.pk}/answers/{answer}/?audit=1"
        client_of(reviewer).post(address, {"validity": "invalid"}, follow=True)

    assert audit_findings(pool).share.low > 0.5
