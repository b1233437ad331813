import pytest
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from accounts.models import Role
from hits.models import Campaign, Payment, Visit
from hits.money.approval import approve
from hits.work.enrolments import invite
from tests.factories import api_of, client_of, make_document, make_user, run_jobs
from tests.forms import defaults_of
from tests.hits.crowd import Person, make_campaign, make_draft

pytestmark = pytest.mark.django_db


def test_an_organiser_goes_from_the_form_to_a_payout_file():
    client, document = client_of(make_user(Role.ORGANISER)), make_document()
    form = defaults_of(client.get("/campaigns/new/")) | {"name": "Leases", "target_level": 3}
    assert "Choose documents" in client.post("/campaigns/new/", form).text

    chosen = {"documents": document.pk, "preset": "paper", "reward_cents": "0.75"}
    home = client.post("/campaigns/new/", form | chosen).url
    run_jobs()
    assert "$7.50" in client.get(home).text
    for step in ("consent", "lessons", "test", "hit"):
        assert "This is a preview" in client.get(f"{home}preview/{step}/").text
    assert "required" in client.post(home, {"budget_cents": "8"}).text

    client.post(home, {"budget_cents": "8", "confirm": "on"})
    page = client.post(f"{home}workers/", {"names": "Front desk"}, follow=True)
    link = LexborHTMLParser(page.text).css_first(".invitation").text()
    Person(link).train().do_hit(comment="The second line was unclear.")
    for page in (home, f"{home}work/?show=comments"):
        assert "The second line was unclear." in client.get(page).text

    visit = f"{home}work/{Visit.objects.get().pk}/"
    bonus = defaults_of(client.get(visit)) | {"action": "bonus", "cents": "0.05"}
    for _ in range(2):
        client.post(visit, bonus)
    assert "Approve all 1 waiting ($0.75)" in client.get(f"{home}work/").text
    client.post(f"{home}work/", defaults_of(client.get(f"{home}work/")) | {"action": "approve"})
    run_jobs()
    money = LexborHTMLParser(client.post(f"{home}money/", {"action": "payout"}, follow=True).text)
    payout = client.get(money.css_first("a[href*=payouts]").attributes["href"]).getvalue().decode()
    assert [row.split(",")[1:4] for row in payout.splitlines()[1:]] == [
        ["Front desk", "bonus", "0.05"],
        ["Front desk", "reward", "0.75"],
    ]
    totals = client.get(money.css_first("a[href$=totals]").attributes["href"])
    assert totals.getvalue().decode().splitlines() == ["Front desk,0.80"]
    again = client.post(f"{home}money/", {"action": "payout"}, follow=True)
    assert (again.request["PATH_INFO"], "No payment is" in again.text) == (f"{home}money/", True)
    assert "0 of 4 lines done" in client.get(home).text


def test_workers_get_the_consent_and_training_that_the_organiser_wrote():
    draft = make_draft()
    client, path = client_of(draft.pool.owner), reverse("hits:material", args=[draft.pk])
    form = defaults_of(client.get(path)) | {"consent": "Our own terms."}
    form |= {f"tests-{number}-DELETE": "on" for number in (1, 2, 3)}
    form |= {"tests-0-sentence": "Please remit the fee today."}
    assert "List the hard words" in client.post(path, form).text

    client.post(path, form | {"tests-0-focus": "remit"})
    client.post(draft.get_absolute_url(), {"budget_cents": "10", "confirm": "on"})
    person = Person.invited(Campaign.objects.get(), trained=False)
    assert "Our own terms." in person.text
    person.post({"agree": "on"}).open(person.home + "test/")
    assert "You are ready" in person.post({"number": 1, "text": "Please pay the fee today."}).text


def test_the_api_runs_a_whole_campaign():
    api = api_of(make_user(Role.ORGANISER))
    new = {"name": "Leases", "documents": [make_document().name], "skip_simple": False}
    created = api.post("/api/v1/campaigns/", new | {"rules": {"check_time": False}}, format="json")
    home = f"/api/v1/campaigns/{created.json()['id']}/"
    assert "being prepared" in api.get(f"{home}estimate/").json()["error"]["message"]

    run_jobs()
    budget = api.get(f"{home}estimate/").json()["suggested_budget_cents"]
    assert api.post(f"{home}launch/", {"budget_cents": budget}).json()["state"] == "running"
    (invited,) = api.post(f"{home}workers/invite/", {"count": 1}, format="json").json()
    Person(invited["link"]).train().do_hit()
    run_jobs()
    assert api.get(f"{home}progress/").json()["accepted"] == 4

    (visit,) = api.get(f"{home}visits/?state=submitted").json()["results"]
    api.post(f"{home}visits/{visit['id']}/approve/")
    payout = api.post(f"{home}payouts/").json()["id"]
    assert Payment.objects.get().token in api.get(f"{home}payouts/{payout}/").getvalue().decode()
    assert api.get(f"{home}ledger/").json()["reward_cents"] == 60
    assert api.post(f"{home}close/").json()["state"] == "closed"


def test_submitted_work_shows_as_owed_and_can_be_listed_by_worker(local):
    campaign = local.launch()
    first, second = (visit.enrolment for visit in local.several_confirmed(2))
    home = campaign.get_absolute_url()
    for tab in ("work/", "money/"):
        local.browser.post(home + tab)  # With no action, nothing is approved or paid.
    local.wait()

    for tab in ("", "money/"):
        assert "$1.20" in local.browser.get(home + tab).text
    for worker in (first.worker.external_id, first.author.pseudonym):
        listed = local.browser.get(f"{home}work/", {"worker": worker}).text
        assert f">{first.worker.external_id}</a>" in listed
        assert second.worker.external_id not in listed
    assert not Payment.objects.exists()


def test_approve_all_leaves_the_work_that_came_in_after_the_page_loaded(market):
    page = f"{market.launch().get_absolute_url()}work/"
    seen = market.confirmed()
    form = defaults_of(market.browser.get(page)) | {"action": "approve"}
    market.confirmed()
    for _ in range(2):
        market.browser.post(page, form)
        market.wait()
    assert list(Payment.objects.values_list("visit", flat=True)) == [seen.pk]


def test_a_refusal_that_comes_after_the_approval_says_so(local):
    campaign = local.launch()
    approve(visit := local.confirmed())
    form = {"action": "refuse", "refusal-reason": "Copied."}
    page = local.browser.post(f"{campaign.get_absolute_url()}work/{visit.pk}/", form)
    assert "no longer waiting for a decision" in page.text


def test_a_thousand_are_invited_in_a_few_queries_and_a_name_keeps_its_link(
    django_assert_max_num_queries,
):
    campaign = make_campaign()
    (first,) = invite(campaign, ["Front desk"])
    with django_assert_max_num_queries(40):
        links = invite(campaign, ["Front desk", "Back office", "Back office"], count=997)

    assert links[0].token == first.token
    assert len({link.token for link in links}) == campaign.enrolments.count() == 999


def test_a_campaigns_documents_are_found_in_one_query_and_a_closed_one_is_named(
    django_assert_max_num_queries,
):
    api = api_of(make_user(Role.ORGANISER))
    names = [make_document(["Pay the rent."], name=f"note-{n}").name for n in range(30)]
    with django_assert_max_num_queries(20):
        made = api.post("/api/v1/campaigns/", {"name": "Notes", "documents": names}, format="json")
    assert sorted(made.json()["documents"]) == sorted(names)

    make_document(name="draft", publish=False)
    new = {"name": "Notes", "documents": [names[0], "draft"]}
    assert (
        "“draft”" in api.post("/api/v1/campaigns/", new, format="json").json()["error"]["message"]
    )


def test_an_organiser_sees_only_their_own_campaigns():
    campaign, other = make_campaign(), make_user(Role.ORGANISER)

    assert "Lease study" not in client_of(other).get("/campaigns/").text
    assert client_of(other).get(campaign.get_absolute_url()).status_code == 404
    assert api_of(other).get(f"/api/v1/campaigns/{campaign.pk}/workers/").status_code == 404


def test_the_review_pages_lead_back_to_the_campaign_for_those_who_may_open_it():
    campaign = make_campaign()
    queue, back = reverse("quality:queue", args=[campaign.pool_id]), campaign.get_absolute_url()

    assert f'href="{back}"' in client_of(campaign.pool.owner).get(queue).text
    assert f'href="{back}"' not in client_of(make_user(Role.REVIEWER)).get(queue).text
