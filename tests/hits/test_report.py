import pytest

from hits.models import Enrolment, Worker
from hits.organiser.report_views import report
from hits.training.progress import attempt_test, consent
from hits.training.statistics import campaign_report
from quality.models import Author
from tests.hits.crowd import make_campaign

pytestmark = pytest.mark.django_db
PASSING = [
    "You must buy a permit and keep the receipt for 30 days.",
    "Keep your dog on a leash.",
    "The library is closed on Sundays. But you can return books in the box by the door. "
    "The late fee is $2 for each book.",
    "The parking lot costs $5 for each car.",
]


def take_training(campaign, name, attempts):
    enrolment = Enrolment.objects.create(
        campaign=campaign,
        worker=Worker.objects.create(marketplace="local", external_id=name),
        author=Author.objects.create(pool=campaign.pool),
    )
    consent(campaign, enrolment)
    for test, answer in attempts:
        attempt_test(campaign, enrolment, test, answer)


def test_a_campaigns_report_has_the_papers_tables_5_to_9(rf):
    campaign, passing = make_campaign(), list(enumerate(PASSING, 1))
    take_training(campaign, "quick", passing)
    take_training(campaign, "second try", [(1, "No idea."), *passing])
    take_training(campaign, "gave up", [*passing[:2], (3, "No idea.")])
    take_training(campaign, "only looked", [])

    tables = {table.name: [row.value for row in table.rows] for table in campaign_report(campaign)}
    assert tables["table_5"] == [1.5, 1, 1, 1]
    assert tables["table_6"] == [2, 1, 1, 0]

    request = rf.get("/")
    request.user = campaign.pool.owner
    page = report(request, campaign_id=campaign.pk).text
    assert all(f"Table {number}:" in page for number in range(5, 10))
