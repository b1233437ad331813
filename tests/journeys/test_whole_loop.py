"""tests/production/test_install.py makes the same journey on PostgreSQL, Redis and Celery."""

import pytest

from tests.journeys.whole_loop import go_round
from tests.stack import Site


@pytest.mark.thorough
def test_a_document_goes_in_and_checked_simplifications_come_out(browser, page, with_model):
    with Site() as site:
        go_round(site.migrated().serve(), browser, page)
