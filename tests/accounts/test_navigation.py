from datetime import UTC, datetime

import pytest
from selectolax.lexbor import LexborHTMLParser

from accounts.models import Role, User
from tests.factories import client_of, make_user

pytestmark = pytest.mark.django_db
OWN = ["Add a document", "Your contributions"]


@pytest.mark.parametrize(
    ("roles", "more"),
    [
        ([], []),
        ([Role.MODERATOR], ["Moderation"]),
        ([Role.REVIEWER], ["Review"]),
        ([Role.ORGANISER], ["Campaigns", "Review"]),
        ([Role.ADMINISTRATOR], ["Moderation", "Campaigns", "Review", "People", "Usage", "Jobs"]),
    ],
)
def test_each_role_is_offered_the_pages_that_it_may_open(roles, more):
    client = client_of(make_user(*roles))
    links = LexborHTMLParser(client.get("/").text).css("nav[aria-label='Your work'] a")

    assert [link.text() for link in links] == OWN + more
    assert {client.get(link.attributes["href"]).status_code for link in links} == {200}


def test_a_date_reads_day_month_year():
    user = make_user()
    User.objects.update(accepted_licence_at=datetime(2027, 1, 2, tzinfo=UTC))

    assert "Accepted on 2 Jan 2027" in client_of(user).get("/account/").text
