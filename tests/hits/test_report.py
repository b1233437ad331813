import pytest

from hits.enrolments import enrol
from hits.training.material import STANDARD
from hits.training.progress import attempt_test, consent
from hits.training.statistics import campaign_report
from tests.factories import api_of, client_of
from tests.hits.crowd import make_campaign
from tests.remote_crowd import PASSING

pytestmark = pytest.mark.django_db
ANSWERS = [
    typed.get("text", test.sentence) for typed, test in zip(PASSING, STANDARD.tests, strict=True)
]


def take_training(campaign, name, attempts):
    enrolment = enrol(campaign, name)
    consent(campaign, enrolment)
    for test, answer in attempts:
        attempt_test(campaign, enrolment, test, answer)


def test_a_campaigns_report_has_the_papers_tables_5_to_9():
    campaign, passing = make_campaign(), list(enumerate(ANSWERS, 1))
    take_training(campaign, "quick", passing)
    take_training(campaign, "second try", [(1, "No idea."), *passing])
    take_training(campaign, "gave up", [*passing[:2], (3, "No idea.")])
    take_training(campaign, "only looked", [])

    tables = {table.name: [row.value for row in table.rows] for table in campaign_report(campaign)}
    assert tables["table_5"] == [1.5, 1, 1, 1]
    assert tables["table_6"] == [2, 1, 1, 0]

    owner, path = campaign.pool.owner, f"/campaigns/{campaign.pk}/report/"
    download = api_of(owner).get(f"/api/v1{path}?as=csv")
    assert "Completed test 2" in download.getvalue().decode()
    page = client_of(owner).get(path).text
    assert all(f"Table {number}:" in page for number in range(5, 10))
