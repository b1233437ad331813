import pytest

from hits.training.statistics import campaign_report
from hits.work.enrolments import enrol
from tests.factories import api_of, client_of
from tests.hits.crowd import PASSING_ATTEMPTS, make_campaign, take_training

pytestmark = pytest.mark.django_db


def test_a_campaigns_report_has_the_papers_tables_5_to_9():
    campaign, passing = make_campaign(), PASSING_ATTEMPTS
    take_training(enrol(campaign, "quick"), passing)
    take_training(enrol(campaign, "second try"), [(1, "No idea."), *passing])
    take_training(enrol(campaign, "gave up"), [*passing[:2], (3, "No idea.")])
    take_training(enrol(campaign, "only looked"), [])

    found = campaign_report(campaign).tables
    tables = {table.name: [row.value for row in table.rows] for table in found}
    assert tables["table_5"] == [1.5, 1, 1, 1]
    assert tables["table_6"] == [2, 1, 1, 0]

    owner, path = campaign.pool.owner, f"/campaigns/{campaign.pk}/report/"
    download = api_of(owner).get(f"/api/v1{path}?as=csv")
    assert "Completed test 2" in download.getvalue().decode()
    page = client_of(owner).get(path).text
    assert "Attempts at each test" in page and "Table 5" not in page
