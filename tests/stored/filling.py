"""The site that is stored: the access tests' world, and what that has no need of."""

from documents.models import Document
from hits.campaigns.lifecycle import close
from hits.models import Reading, Tally
from quality.audits.drawing import start_audit
from quality.models import Ballot, Vote
from releases.models import Copy, HeldBack, Release
from tests.access.world import World
from tests.factories import make_document, run_jobs
from tests.hits.checkers import check
from tests.hits.crowd import Person, make_campaign
from tests.hits.readers import Reader, make_study
from tests.releases.corpus import make_leaderboard


def fill():
    owner = World().users["organiser"]
    notice = make_document(name="notice", part="train")
    brief = {"brief": ["the tenant", "the landlord", ["security deposit"]], "brief_is_edited": True}
    Document.objects.filter(pk=notice.pk).update(**brief)
    campaign = make_campaign(documents=[notice], owner=owner, checking=True, wanted=5)
    people = [Person.invited(campaign) for _ in range(10)]
    for person in people[:5]:
        person.do_hit()
        person.post({"first_language": "English", "age": "30 to 44"}, f"{person.home}about/")
    _vote(people[5:])
    start_audit(owner, campaign.pool, 4)
    _vote(people[5:])
    study = make_study([notice.versions.filter(is_selection=False).first()], owner=owner, wanted=2)
    for _ in range(2):
        Reader.invited(study.campaign).do_passage().do_passage()
    close(study.campaign)
    make_leaderboard("3.0")
    place = "https://zenodo.example.org"
    Copy.objects.create(release=Release.objects.last(), place=place, remote_id=1, url=f"{place}/1")

    given = Vote.objects.filter(state=Vote.State.GIVEN)
    assert {Ballot.Kind.CHECK, Ballot.Kind.AUDIT} <= set(
        given.values_list("ballot__kind", flat=True)
    )
    assert Reading.objects.filter(seat__visit__campaign=study.pk).exclude(answer=None).count() == 4
    assert Tally.objects.exists() and HeldBack.objects.exists()


def _vote(people):
    run_jobs()
    while [card for person in people for card in check(person) or []]:
        run_jobs()
