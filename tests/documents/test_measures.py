import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from corpus_text.errors import InputError
from documents.measures.registry import register_measure
from documents.measures.score_tables import read_scores
from documents.models import Measure, Score, Version
from documents.versions.rewrites import NewRewrite, store_rewrites
from tests.factories import api_of, client_of, make_document, make_user, run_jobs

pytestmark = pytest.mark.django_db
SCORES = "/api/v1/measures/lix/scores/"


@pytest.fixture
def author():
    """Has registered the measure lix. The document lease has the version plain."""
    line = make_document().lines.first()
    version = Version.objects.create(
        document=line.document, slug="plain", origin="person", state="published"
    )
    store_rewrites([NewRewrite(version.pk, line.pk, line.text, "Pay the rent.")])
    user = make_user()
    register_measure(user, "LIX", "Long words and long sentences.")
    return user


def send(user, *scores, address=SCORES, signature="lix 1"):
    body = {"scores": scores} | ({"signature": signature} if signature else {})
    return api_of(user).post(address, body, format="json")


def stored():
    scores = Score.objects.filter(measure__name="lix").order_by("value")
    return list(scores.values_list("version__slug", "value", "signature"))


def test_scores_appear_beside_ours_only_once_the_measure_is_published(client, author):
    table = SimpleUploadedFile("s.csv", b"Document;Version;Score\nlease;;41,5\nLease;plain;20\n")
    client_of(author).post("/measures/lix/", {"table": 1, "file": table, "signature": "lix 1"})
    assert stored() == [("plain", 20, "lix 1"), (None, 41.5, "lix 1")]
    assert client.get("/measures/lix/").status_code == client.get(SCORES).status_code == 404
    assert "LIX" not in client.get("/measures/").text + client.get("/documents/lease/").text

    assert client_of(author).post("/measures/lix/publish/").status_code == 403
    client_of(make_user("moderator")).post("/measures/lix/publish/")

    assert "LIX" in client.get("/measures/").text
    assert "lix 1" in client.get("/documents/lease/").text
    assert len(client.get(SCORES).json()["results"]) == 2


def test_a_new_score_replaces_the_old_and_survives_our_rescoring(author):
    send(author, {"document": "lease", "value": 1})
    one = {"document": "lease", "value": 2, "signature": "lix 2"}
    client_of(author).post("/measures/lix/", one)
    run_jobs()

    assert stored() == [(None, 2, "lix 2")]


@pytest.mark.parametrize(
    ("score", "cause"),
    [
        ({"document": "absent", "value": 1}, "no published document"),
        ({"document": "lease", "version": "absent", "value": 1}, "no published version"),
        ({"document": "lease", "value": 2}, "another score"),
        ({"document": "lease", "version": "plain", "value": "inf"}, "number"),
    ],
)
def test_one_bad_score_stores_none(author, score, cause):
    reply = send(author, {"document": "lease", "value": 1}, score)

    assert cause in reply.json()["error"]["message"]
    assert stored() == []


def test_every_score_needs_a_signature(author):
    reply = send(author, {"document": "lease", "value": 1}, signature="")

    assert "needs a signature" in reply.json()["error"]["message"]


def test_only_the_contributor_or_a_moderator_adds_scores_and_never_to_ours(author):
    Measure.objects.update(state="published")
    run_jobs()
    score, moderator = {"document": "lease", "value": 1}, make_user("moderator")

    assert send(make_user(), score).status_code == 403
    assert client_of(make_user()).post("/measures/lix/", score).status_code == 403
    assert send(moderator, score).status_code == 200
    assert send(moderator, score, address="/api/v1/measures/level/scores/").status_code == 403


@pytest.mark.parametrize("title", ["Lix", "Flesch-Kincaid", "New"])
def test_a_name_that_is_taken_is_refused(author, title):
    page = client_of(author).post("/measures/new/", {"title": title, "description": "Mine."}).text

    assert "is taken" in page


def test_only_an_unpublished_measure_can_be_deleted(author):
    api, moderator = api_of(author), api_of(make_user("moderator"))

    for state, status in [("published", 400), ("rejected", 204)]:
        moderator.post("/api/v1/measures/lix/decide/", {"state": state})
        assert api.delete("/api/v1/measures/lix/").status_code == status


def test_a_comma_is_read_by_its_column_and_never_guessed():
    def values(*cells):
        text = "document\tvalue\n" + "".join(f"lease\t{cell}\n" for cell in cells)
        return [score.value for score in read_scores(text.encode(), "s.tsv").scores]

    assert values("1,234", "7,5", "NA") == [1.234, 7.5]
    assert values("1,234.5") == [1234.5]
    with pytest.raises(InputError, match=r"row 2: “1,234” could be 1234 or 1\.234"):
        values("1,234", "7")
