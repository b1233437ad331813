import re
from datetime import UTC, datetime
from io import StringIO

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Role
from tests.factories import PASSWORD, api_of, client_of, make_user, run_jobs

pytestmark = pytest.mark.django_db
NEW = {"new_password1": "a brand new phrase", "new_password2": "a brand new phrase"}


@pytest.fixture(autouse=True)
def within_one_window():
    with time_machine.travel(datetime.now(UTC).replace(minute=0, second=0)):
        yield


@pytest.fixture
def with_mail(settings):
    settings.EMAIL_HOST = "127.0.0.1"  # Django's test runner keeps the messages in memory.


def sign_in(user, password=PASSWORD, client=None, address="192.0.2.1"):
    form = {"username": user.email, "password": password}
    return (client or Client()).post("/sign-in/", form, REMOTE_ADDR=address).status_code


def use_link(link):
    client = Client()
    page = client.get(link, follow=True)
    return client.post(page.request["PATH_INFO"], NEW).status_code == 302


def test_a_mailed_link_sets_a_password_once_and_ends_the_old_access(client, mailoutbox, with_mail):
    user = make_user()
    old_browser, old_token = client_of(user), api_of(user)
    client.post("/reset/", {"email": user.email.upper()})
    run_jobs()
    (mail,) = mailoutbox
    link = re.search(r"http\S+", mail.body)[0]

    assert mail.to == [user.email]
    assert use_link(link)
    assert not use_link(link)
    assert (sign_in(user), sign_in(user, NEW["new_password1"])) == (200, 302)
    assert old_browser.get("/account/").status_code == 302
    assert old_token.get("/api/v1/account/").status_code == 401


def test_asking_for_a_reset_neither_reveals_nor_floods_an_account(client, mailoutbox, with_mail):
    user = make_user()
    for email in ["nobody@example.org", *[user.email] * 8]:
        assert "a link is on its way" in client.post("/reset/", {"email": email}, follow=True).text
        run_jobs()

    assert len(mailoutbox) == 5


def test_with_no_mail_server_the_operator_makes_the_link(client, clock):
    user, printed = make_user(), StringIO()
    call_command("reset_password", user.email, stdout=printed)

    assert "corpus reset_password" in client.get("/reset/").text
    clock.advance(hours=25)
    assert not use_link(printed.getvalue().strip())
    clock.advance(hours=-2)
    assert use_link(printed.getvalue().strip())
    with pytest.raises(CommandError, match="No account"):
        call_command("reset_password", "nobody@example.org")


def test_changing_a_password_needs_the_old_one():
    user = make_user()
    client = client_of(user)

    assert client.post("/account/password/", NEW | {"old_password": "guess"}).status_code == 200
    assert client.post("/account/password/", NEW | {"old_password": PASSWORD}).status_code == 302
    assert sign_in(user, NEW["new_password1"]) == 302


def test_guessing_stops_the_guesser_for_minutes_and_nobody_else(clock, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"sign_in_account": (20, 300)}
    owner, classmate = make_user(), make_user()
    replies = [sign_in(owner, "guess") for _ in range(30)]

    assert replies == [200] * 10 + [429] * 20
    assert sign_in(owner) == 429
    assert sign_in(classmate) == 302
    assert sign_in(owner, address="192.0.2.2") == 302
    clock.advance(minutes=5)
    assert sign_in(owner) == 302


def test_guesses_from_many_addresses_cannot_lock_out_the_owners_browser(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"sign_in_account": (5, 300)}
    owner, stranger, strangers_browser = make_user(), make_user(), Client()
    sign_in(owner, client=client)
    sign_in(stranger, client=strangers_browser)
    for number in range(5):
        sign_in(owner, "guess", address=f"192.0.2.{number}")

    assert sign_in(owner, "guess", strangers_browser, "192.0.2.99") == 429
    assert sign_in(owner, client=client) == 302


def test_a_new_password_ends_a_browsers_own_count(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"sign_in_account": (1, 10**9)}
    owner = make_user()
    sign_in(owner, client=client)
    assert sign_in(owner, "guess", client) == 200

    client_of(owner).post("/account/password/", NEW | {"old_password": PASSWORD})

    assert sign_in(owner, "guess", client) == 429


def test_a_classroom_can_share_an_address_and_even_an_account():
    shared = make_user()
    assert {sign_in(user) for _ in range(30) for user in (shared, make_user())} == {302}


def test_a_forged_forwarding_header_does_not_dodge_a_limit(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"sign_up": (2, 3600)}
    replies = [client.post("/sign-up/", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}") for n in range(3)]

    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert int(replies[-1]["Retry-After"]) > 0


def test_a_job_clears_expired_sessions(clock):
    client_of(make_user())
    clock.advance(days=15)
    current = client_of(make_user())
    run_jobs()

    assert [row.pk for row in Session.objects.all()] == [current.session.session_key]


def test_an_administrator_makes_a_link_from_the_people_page():
    user, client = make_user(), client_of(make_user(Role.ADMINISTRATOR))
    path = f"/people/{user.pk}/password-link/"
    page = client.get(path)

    assert path in client.get("/people/").text
    assert "no-store" in page["Cache-Control"]
    assert use_link(re.search(r'id="link">(\S+?)<', page.text)[1])
    assert sign_in(user, NEW["new_password1"]) == 302


def test_the_commands_link_names_the_port_that_the_site_was_served_on(settings, tmp_path):
    settings.DATA_DIR, printed = tmp_path, StringIO()
    call_command("set_up", "--address", "http://127.0.0.1:8123", stdout=StringIO())
    call_command("reset_password", make_user().email, stdout=printed)

    assert printed.getvalue().startswith("http://127.0.0.1:8123/reset/")
