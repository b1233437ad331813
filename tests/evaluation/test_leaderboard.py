import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import Role
from documents.models import Document
from evaluation import bootstrap, scoring
from evaluation.leaderboard.results import rescore_outdated
from evaluation.models import Board, BoardLine, Entry
from hits.models import Campaign
from releases.models import Release
from releases.withdrawal import withdraw_release
from tests.factories import (
    LEASE,
    SIMPLE_LEASE,
    api_of,
    client_of,
    make_answer,
    make_document,
    make_user,
    run_jobs,
)
from tests.releases.corpus import add_version, fetch, make_leaderboard, researcher_api

pytestmark = pytest.mark.django_db
API = "/api/v1/leaderboards/1.0/"
OTHER_WORDS = [
    "Pay the rent to the landlord within 5 days of the due date.",
    "Do not change the apartment without written permission.",
    "The landlord must return the deposit within 21 days after you leave.",
]
SECRET, SIMPLE_SECRET = "Members may not disclose the vault code.", "Do not tell the vault code."
LATE = SIMPLE_LEASE[0].replace("5 days", "50 days")


@pytest.fixture(autouse=True)
def lease(db, settings, tmp_path):
    """Its last line is also in the train part, in capitals."""
    settings.MEDIA_ROOT = tmp_path
    document = make_document(part="test", domain="Housing")
    add_version(document, SIMPLE_LEASE, "first")
    add_version(document, OTHER_WORDS, "second", "crowd")
    add_version(document, ["Machine words."] * 4, "machine", "system")
    make_document([LEASE[3].upper()], "manual", part="train")
    return document


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(bootstrap, "RESAMPLES", 100)


@pytest.fixture
def rules():
    document = make_document([SECRET], "rules", "restricted", part="test", domain="Clubs")
    add_version(document, [SIMPLE_SECRET])
    return document


@pytest.fixture
def researcher(lease):
    return researcher_api()


def enter(api, name, outputs):
    response = api.post(API + "entries/", {"name": name, "outputs": outputs}, format="json")
    assert response.status_code == 201, response.text
    run_jobs()
    return response.json()["id"]


def entries(api, board=API):
    return {entry["name"]: entry for entry in api.get(board + "entries/").json()["results"]}


def test_an_entry_scores_as_the_same_files_would(researcher, client):
    make_leaderboard()
    lines = fetch(researcher, "leaderboards/1.0/lines.txt").decode().splitlines()
    assert lines == LEASE[:3]
    outputs = [LATE, *SIMPLE_LEASE[1:3]]
    file = SimpleUploadedFile("out.txt", "\r\n".join(outputs).encode("utf-8-sig"))
    assert (
        researcher.post(API + "entries/", {"name": "Mine", "file": file}).json()["scores"] is None
    )
    run_jobs()

    references = list(zip(SIMPLE_LEASE, OTHER_WORDS, strict=False))
    wanted = scoring.report(scoring.measure(lines, outputs, references))
    board = entries(client)
    assert board["Mine"]["scores"]["sari"] == wanted["sari"]
    assert board["Mine"]["scores"]["signature"] == wanted["signature"]
    assert board["Mine"]["scores"]["harmful_edits"] == pytest.approx(1 / 3, abs=1e-5)
    assert board["Copy the input"]["scores"]["copies"] == 1
    assert 0 < board["Human references"]["scores"]["bleu"] < 100
    page = client.get("/leaderboard/").text
    assert page.index(">Mine<") < page.index(">Copy the input<")
    assert client.get(API).json()["also_in_train"] == 1


def test_a_wrong_line_count_is_a_clear_error_and_stores_nothing(researcher, client):
    make_leaderboard()
    short = researcher.post(API + "entries/", {"name": "A", "outputs": ["x"]}, format="json")
    assert "has 3 lines, but your list of outputs has 1" in short.json()["error"]["message"]
    assert client.get("/leaderboard/1.0/enter/").url.startswith("/data/access/")
    client.post("/data/access/", {"name": "Lab", "intended_use": "Testing"})
    file = SimpleUploadedFile("out.txt", b"One.\nTwo.\n")
    page = client.post("/leaderboard/1.0/enter/", {"name": "A", "file": file}).text
    assert "out.txt has 2 lines, but the originals have 3" in page
    assert not Entry.objects.filter(kind="system").exists()


def test_scores_break_down_by_domain_and_level(rules, researcher):
    make_leaderboard()
    enter(researcher, "Mine", [*LEASE[:3], SIMPLE_SECRET])
    mine = entries(researcher)["Mine"]
    copies = {group["name"]: group["scores"]["copies"] for group in mine["by_domain"]}
    assert copies == {"Clubs": 0, "Housing": 1}
    clubs, housing = mine["by_domain"]
    assert housing["intervals"].keys() == housing["scores"].keys()
    for metric in ("sari", "bleu"):
        low, high = housing["intervals"][metric]
        assert low < housing["scores"][metric] < high
    assert clubs["intervals"] == {}
    assert sum(group["lines"] for group in mine["by_level"]) == 4


def test_it_shows_the_lines_that_all_systems_fail(researcher, client):
    make_leaderboard()
    assert client.get(API + "lines/?failed=true").json()["results"] == []
    enter(researcher, "Careless", [LATE, "", SIMPLE_LEASE[2]])
    enter(researcher, "Timid", [LEASE[0], SIMPLE_LEASE[1], LEASE[2]])

    (line,) = client.get(API + "lines/?failed=true").json()["results"]
    assert line["references"] == [SIMPLE_LEASE[0], OTHER_WORDS[0]]
    assert {system["name"]: bool(system["harms"]) for system in line["systems"]} == {
        "Careless": True,
        "Timid": False,
    }
    page = client.get("/leaderboard/1.0/lines/?failed").text
    assert LATE in page
    assert "Changed number" in page
    assert LEASE[1] not in page


def test_two_entries_get_a_paired_test(researcher, client):
    make_leaderboard()
    good = enter(researcher, "Good", SIMPLE_LEASE[:3])
    board = entries(client)
    copy = board["Copy the input"]
    sari = client.get(f"{API}entries/{good}/against/{copy['id']}/").json()[0]
    gap = board["Good"]["scores"]["sari"] - copy["scores"]["sari"]
    assert (sari["metric"], sari["difference"]) == ("sari", pytest.approx(gap, abs=1e-4))
    assert f"{gap:.2f}" in client.get(f"/leaderboard/1.0/entries/{good}/?against={copy['id']}").text


def test_restricted_lines_and_their_outputs_need_the_licence(rules, researcher, client):
    make_leaderboard()
    licensed = researcher_api(accept_licence=True)
    mine = enter(licensed, "Mine", [*LEASE[:3], "Tell everyone the vault code."])

    for file in ("lines.txt", "references.zip"):
        assert researcher.get(API + file).status_code == 403
    for path in ("", "lines/", "lines/?failed", f"entries/{mine}/"):
        for root in (API, "/leaderboard/1.0/"):
            assert "vault" not in client.get(root + path).text
    assert "Tell everyone" in licensed.get(API + "lines/").text
    assert SECRET in fetch(licensed, "leaderboards/1.0/lines.txt").decode()


def test_a_takedown_closes_the_board_and_its_entries_move_to_the_replacement(
    lease, rules, researcher, client
):
    make_leaderboard()
    enter(researcher, "Mine", [*LEASE[:3], SIMPLE_SECRET])
    add_version(make_document(["Remit the fee."], "new", part="test"), ["Pay the fee."])
    Document.objects.filter(pk=lease.pk).update(state="withdrawn")

    assert client.get(API + "lines/").status_code == 404
    assert "withdrawn" in client.get("/leaderboard/1.0/").text
    run_jobs()
    run_jobs()

    assert [line.original for line in BoardLine.objects.all()] == [SECRET]
    assert entries(client, "/api/v1/leaderboards/1.0-r2/")["Mine"]["scores"]["bleu"] == 100


def test_old_addresses_lead_to_the_last_replacement_which_is_not_the_newest(researcher, client):
    make_leaderboard("1.0")
    enter(researcher, "Mine", LEASE[:3])
    addresses = {entry.name: entry.get_absolute_url() for entry in Entry.objects.all()}
    make_leaderboard("2.0")
    for name in ("1.0", "1.0-r2"):
        withdraw_release(Release.objects.get(name=name))
        assert "once it has been built" in client.get(addresses["Mine"], follow=True).text
        run_jobs()
        run_jobs()

    for name, address in addresses.items():
        entry = client.get(address, follow=True).context["entry"]
        assert (entry.name, entry.board.release.name) == (name, "1.0-r3")
    for path in ("", "lines/", "enter/", "entries/999/"):
        page = client.get(f"/leaderboard/1.0/{path}", follow=True).text
        assert "Use 1.0-r3 instead." in page
        assert 'href="/leaderboard/1.0-r3/">Go to' in page
    assert "Go to release 1.0-r3" in client.get("/data/releases/1.0/").text
    assert client.get("/leaderboard/").context["release"].name == "2.0"
    withdraw_release(Release.objects.get(name="2.0"))
    assert "2.0-r2 is still being built" in client.get("/leaderboard/").text


def test_only_its_owner_or_a_moderator_removes_an_entry_and_baselines_stay(researcher):
    make_leaderboard()
    first, second = (enter(researcher, name, LEASE[:3]) for name in "AB")
    moderator, copy = make_user(Role.MODERATOR), entries(researcher)["Copy the input"]["id"]

    again = researcher.post(API + "entries/", {"name": "A", "outputs": LEASE[:3]}, format="json")
    assert "already has an entry" in again.text
    assert researcher_api().delete(f"{API}entries/{first}/").status_code == 403
    assert api_of(moderator).delete(f"{API}entries/{copy}/").status_code == 403
    researcher.delete(f"{API}entries/{first}/")
    client_of(moderator).post(f"/leaderboard/1.0/entries/{second}/remove/")
    assert set(entries(researcher)) == {"Copy the input", "Human references"}


def test_an_upgrade_brings_older_scores_up_to_the_current_rules(researcher, monkeypatch):
    make_leaderboard()
    enter(researcher, "Mine", LEASE[:3])
    rescore_outdated()
    assert not Entry.objects.exclude(due_at=None).exists()
    monkeypatch.setattr(scoring, "RULES_VERSION", 999)
    run_jobs()
    assert all("metrics:999" in e["scores"]["signature"] for e in entries(researcher).values())


def test_dev_lines_stand_in_for_test_lines_and_train_lines_never_do(client):
    assert "no release yet" in client.get("/leaderboard/").text
    Document.objects.filter(name="lease").update(part="dev")
    make_leaderboard("1.0")
    assert Board.objects.available().get().part == "dev"
    Document.objects.update(part="train")
    make_leaderboard("2.0")
    assert "nothing to score against" in client.get("/leaderboard/").text


def test_people_s_ratings_appear_beside_the_scores(researcher, client):
    make_leaderboard()
    chosen = [enter(researcher, "Good", SIMPLE_LEASE[:3]), enter(researcher, "Idle", LEASE[:3])]
    asked = {"entries": chosen, "lines": 2}
    assert researcher.post(API + "ratings/", asked).status_code == 403
    response = client_of(make_user(Role.ORGANISER)).post("/leaderboard/1.0/rate/", asked)
    campaign = Campaign.objects.get()
    assert response.url == campaign.get_absolute_url()

    for item in campaign.pool.items.all():
        simplicity = 1 if item.details["rewrite"] == item.text else 5
        make_answer(item, "", ratings={"meaning": 4, "grammar": 3, "simplicity": simplicity})
    run_jobs()

    board = entries(client)
    good = board["Good"]["ratings"]
    assert good.pop("intervals") == {"meaning": [4, 4], "grammar": [3, 3], "simplicity": [5, 5]}
    assert good == {"meaning": 4, "grammar": 3, "simplicity": 5, "lines": 2}
    assert board["Idle"]["ratings"]["simplicity"] == 1
    assert board["Copy the input"]["ratings"] is None
    assert "Rated simplicity" in client.get("/leaderboard/").text
