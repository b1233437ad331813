import pytest
from rest_framework.test import APIClient

from accounts.models import Role
from documents.models import Document, Version
from evaluation.models import Entry
from jobs.models import due_in
from simplify.models import Run
from simplify.runs.for_editor import editors_llm
from tests.factories import LEASE, api_of, client_of, make_document, make_user, run_jobs
from tests.releases.corpus import add_version, make_leaderboard, researcher_api
from tests.simplify.systems.pairs import LINE, pairs

pytestmark = pytest.mark.django_db
API = "/api/v1/simplifiers/"
HELD_OUT = [(f"Use a stout {thing}.", f"Use a strong {thing}.") for thing in ("box", "bag", "tin")]


def simplified_document(rows, name, licence="CC0-1.0", part="train"):
    originals, simple = zip(*rows, strict=True)
    document = make_document(originals, name, licence, part=part)
    add_version(document, simple)
    return document


@pytest.fixture
def moderator():
    return api_of(make_user(Role.MODERATOR, Role.ORGANISER))


@pytest.fixture
def release():
    simplified_document(pairs(["form"]), "forms")
    simplified_document(pairs(["vault"]), "vaults", "restricted")
    simplified_document(
        [*HELD_OUT, (LINE, "The nurse must bring the card.")], "notice", part="test"
    )
    return make_leaderboard()


def finished(api, **asked):
    started = api.post(API + "runs/", asked, format="json")
    assert started.status_code == 201, started.text
    run_jobs()
    return api.get(f"{API}runs/{started.json()['id']}/").json()


def test_anyone_can_simplify_lines():
    api = APIClient()
    answer = api.post(
        API + "simplify/", {"lines": ["Notify us prior to May 5.", ""]}, format="json"
    )
    assert answer.json()["lines"] == ["Tell us before May 5.", ""]
    assert "Models are off" in answer.json()["notice"]
    for asked, message in [
        ({"lines": ["Go."] * 51}, "limit is 50 lines"),
        ({"lines": ["Go."], "system": "phrase"}, "train_simplifier phrase"),
        ({"lines": ["Go."], "system": "llm"}, "is off"),
        ({"lines": ["\0"]}, "Null"),
    ]:
        assert (
            message in api.post(API + "simplify/", asked, format="json").json()["error"]["message"]
        )


def test_a_run_adds_one_entry_and_one_system_version(moderator, release):
    run = finished(moderator, system="phrase", release="1.0", document="notice")
    assert run["state"] == "done"
    # As if its worker had died just before the end.
    Run.objects.update(state=Run.State.WAITING, **due_in())
    run_jobs()

    entry = Entry.objects.get(kind="system")
    assert entry.pk == run["entry"]
    assert entry.sari > Entry.objects.get(kind="copy").sari
    version = Version.objects.get(origin="system")
    assert (version.slug, version.state) == (run["version"], "submitted")
    texts = list(version.rewrites.order_by("line__number").values_list("text", flat=True))
    assert "copy" not in texts[3]
    assert texts[:3] == [original for original, _ in HELD_OUT]  # The test part taught nothing.


def test_a_run_with_nothing_new_says_so_and_queues_nothing():
    user = make_user(Role.MODERATOR)
    api, client = api_of(user), client_of(user)
    make_document(["Pay now."], "plain")
    make_document(["Notify us prior to May 5."], "notice")
    for document, badge, note, versions in [
        ("plain", "Nothing new", "changed no line", 0),
        ("notice", "Done", "Waiting for a moderator", 1),
        ("notice", "Nothing new", "very same version", 1),
    ]:
        assert finished(api, system="rules", document=document)["state"] == "done"
        latest = client.get("/simplifiers/runs/").text.split("<article")[1]
        assert badge in latest and note in latest
        assert Version.objects.count() == versions


@pytest.mark.parametrize("state", ["submitted", "rejected", "published", "withdrawn"])
def test_a_run_links_to_its_version_only_for_those_who_can_open_it(moderator, state):
    make_document(["Notify us prior to May 5."], "notice")
    finished(moderator, system="rules", document="notice")
    Version.objects.update(state=state)
    organiser = client_of(make_user(Role.ORGANISER))

    page = organiser.get("/simplifiers/runs/").text

    address = Version.objects.get().get_absolute_url()
    assert (address in page) == (organiser.get(address).status_code == 200)
    assert {"submitted": "Waiting for"}.get(state, state.title()) in page


def test_a_runs_version_is_screened_before_it_is_published(moderator, client):
    make_document(["Furnish the Social Security number 536-90-4399 prior to May 5."], "form")
    run = finished(moderator, system="rules", document="form")
    path = f"/documents/form/versions/{run['version']}/"

    assert "Line 1 seems to hold" in moderator.post(f"/api/v1{path}publish/").text
    assert client.get(path).status_code == 404


def test_evidence_is_restricted_with_its_document(moderator, release, client):
    finished(moderator, system="lexical", release="1.0")
    for path in (API + "lexical/rules/?search=furnish", "/simplifiers/lexical/rules/"):
        assert "bring" in client.get(path).text
        assert "form" in client.get(path).text
        assert "vault" not in client.get(path).text
    assert "vault" in researcher_api(accept_licence=True).get(API + "lexical/rules/").text


def test_a_rule_seen_only_in_restricted_lines_needs_the_licence(moderator, client):
    simplified_document(pairs(["vault"]), "vaults", "restricted")
    make_leaderboard()
    finished(moderator, system="phrase", release="1.0")
    for path in (API + "phrase/rules/", "/simplifiers/phrase/rules/"):
        assert client.get(path).status_code == 200
        assert "furnish" not in client.get(path).text
    assert "furnish" in researcher_api(accept_licence=True).get(API + "phrase/rules/").text


def test_the_editor_sends_no_example_once_it_is_taken_down(moderator, release, model_server):
    model_server.offers("Use a strong box.")
    finished(moderator, system="llm", release="1.0")
    for state, is_sent in ((Document.State.PUBLISHED, True), (Document.State.WITHDRAWN, False)):
        Document.objects.filter(name="forms").update(state=state)
        editors_llm(level=4, vocabulary=None, restricted=False)(["Furnish a key."])
        assert ("furnish the form" in str(model_server.received[-1])) == is_sent


def test_rules_are_paged(moderator, release, client):
    finished(moderator, system="phrase", release="1.0")
    whole = client.get(API + "phrase/rules/").json()["results"]
    first = client.get(API + "phrase/rules/?page_size=2").json()
    assert first["results"] + client.get(first["next"]).json()["results"] == whole[:4]
    assert client.get(API + "tree/rules/").status_code == 404


def test_a_takedown_removes_what_was_learned(moderator, release, client, tmp_path):
    finished(moderator, system="lexical", release="1.0")
    Document.objects.filter(name="forms").update(state=Document.State.WITHDRAWN)
    assert client.get(API + "lexical/rules/").status_code == 404
    run_jobs()
    assert not list(tmp_path.rglob("*.json.gz"))


def test_a_run_that_cannot_learn_fails_with_the_reason(moderator):
    simplified_document(HELD_OUT, "notice", part="test")
    make_leaderboard()
    run = finished(moderator, system="phrase", release="1.0")
    assert run["state"] == "failed"
    assert "nothing to learn from" in run["note"]


def test_llm_sends_no_restricted_line_or_example(moderator, release, model_server):
    model_server.offers("Use a strong box.")
    assert finished(moderator, system="llm", release="1.0", target_level=4)["state"] == "done"
    assert "furnish the form" in str(model_server.received)
    assert "The model was small." in Entry.objects.get(kind="system").description

    simplified_document([("Open the vault.", "Open it.")], "closed", "restricted", "test")
    make_leaderboard("2.0")
    assert "restricted" in finished(moderator, system="llm", release="2.0")["note"]
    assert "vault" not in str(model_server.received)


def test_only_the_right_roles_start_work(model_server):
    make_document()
    asked = {"system": "llm", "document": "lease"}
    for user in (make_user(), make_user(Role.MODERATOR)):
        assert api_of(user).post(API + "runs/", asked, format="json").status_code == 403
    trial = {"system": "llm", "lines": LEASE[:1]}
    assert APIClient().post(API + "simplify/", trial, format="json").status_code == 403
    assert not model_server.received


def test_the_pages_try_a_simplifier_and_start_a_run(client):
    trial = {"system": "rules", "text": "Notify <b>us</b> prior to the move."}
    page = client.post("/simplifiers/", trial).text
    assert "<ins>before</ins>" in page
    assert "<b>" not in page
    assert "Models are off" in client.post("/simplifiers/", trial | {"text": "Pay the fee."}).text

    make_document()
    moderator = client_of(make_user(Role.MODERATOR))
    assert "Choose a release" in moderator.post("/simplifiers/runs/", {"system": "rules"}).text
    organiser = client_of(make_user(Role.ORGANISER))
    assert '<option value="lease">' in organiser.get("/simplifiers/runs/").text
    for document in ("lease", "http://testserver/documents/lease/?page=2"):  # One run, asked twice
        asked = {"system": "rules", "document": document}
        assert organiser.post("/simplifiers/runs/", asked).status_code == 302
    run_jobs()
    assert Version.objects.get().get_absolute_url() in moderator.get("/simplifiers/runs/").text
