import pytest
from rest_framework.test import APIClient

from accounts.models import Role, User
from accounts.tokens import new_setup_path
from tests.factories import PASSWORD, api_of, client_of, make_user

pytestmark = pytest.mark.django_db
FORM = {"name": "Library", "email": "Desk@Example.org", "password": PASSWORD}


def test_signing_up_gives_no_role_and_ignores_the_case_of_the_address(client):
    client.post("/sign-up/", FORM | {"roles": '["administrator"]'})
    client.post("/sign-out/")
    response = client.post("/sign-in/", {"username": "DESK@example.org", "password": PASSWORD})

    assert response.status_code == 302
    assert User.objects.get().roles == []
    assert "This address has an account" in client.post("/sign-up/", FORM).text


@pytest.mark.django_db(transaction=True)
def test_a_double_click_on_sign_up_makes_one_account_and_no_error(client, monkeypatch):
    def first_click_lands(user, password):
        User.objects.create(email=user.email, name=user.name)

    monkeypatch.setattr(User, "set_password", first_click_lands)

    assert "This address has an account" in client.post("/sign-up/", FORM).text
    assert User.objects.count() == 1


def test_signing_up_never_sends_anyone_to_another_site(client):
    assert client.post("/sign-up/?next=https://elsewhere.example/", FORM).url == "/"


def test_the_set_up_link_creates_one_administrator(client):
    path = new_setup_path()
    client.post(path, FORM)

    assert User.objects.get().has_role(Role.MODERATOR)
    assert client.post(path, FORM | {"email": "second@example.org"}).status_code == 404
    assert new_setup_path() is None


def test_a_replaced_token_stops_working():
    old = api_of(make_user())
    token = old.post("/api/v1/account/token/").json()["token"]
    new = APIClient(headers={"Authorization": f"Token {token}"})

    assert new.get("/api/v1/account/").status_code == 200
    assert old.get("/api/v1/account/").json()["error"]["code"] == "authentication_failed"


def test_an_administrator_gives_roles_but_cannot_drop_their_own():
    administrator, person = make_user(Role.ADMINISTRATOR), make_user()
    client = client_of(administrator)
    client.post(f"/people/{person.pk}/roles/", {"roles": ["reviewer"]})
    client.post(f"/people/{administrator.pk}/roles/", {})

    assert [u.roles for u in User.objects.order_by("pk")] == [["administrator"], ["reviewer"]]
    assert person.email in client.get("/people/").text
    assert client_of(person).get("/people/").status_code == 403


def test_someone_who_could_not_sign_in_again_is_warned_before_signing_out(client):
    client.post("/data/access/", {"name": "Reading Lab", "intended_use": "Testing"})

    assert "could not sign in to it again" in client.post("/sign-out/", follow=True).text
    assert "you cannot come back to it" in client.get("/sign-in/").text
    assert client.get("/account/").status_code == 200
    client.post("/sign-out/", {"for_good": ""})
    assert client.get("/account/").status_code == 302
