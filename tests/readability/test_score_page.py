import pytest

from readability.pasted import MAX_CHARACTERS
from readability.scoring import score_text

pytestmark = pytest.mark.django_db
EASY = "The dog is in the house."
HARD = (
    "Notwithstanding any provision herein, the lessee shall indemnify the lessor against all "
    "liabilities arising from unauthorised alterations to the premises."
)


def post(client, text):
    return client.post("/api/v1/readability/", {"text": text}, "application/json")


def test_anyone_can_score_a_text_line_by_line(client):
    result = post(client, f"{EASY} {HARD}").json()

    assert result["level"] == score_text(f"{EASY} {HARD}").level
    assert [(line["text"], line["band"][0]) for line in result["lines"]] == [
        (EASY, "A"),
        (HARD, "C"),
    ]


def test_the_page_marks_a_short_text_and_keeps_markup_as_text(client):
    page = client.post("/score/", {"text": "Pay the <b>rent</b> now."}).text

    assert "too short to grade" in page
    assert 'class="band A' in page or 'class="band B' in page
    assert "<b>rent" not in page


def test_the_page_and_the_endpoint_say_why_a_line_is_hard(client):
    easy, hard = post(client, f"{EASY} {HARD}").json()["lines"]
    page = client.post("/score/", {"text": f"{EASY} {HARD}"}).text

    assert easy["advice"] == []
    assert "“indemnify”" in hard["advice"][0]
    assert all(note in page for note in hard["advice"])


@pytest.mark.parametrize("text", ["", "12 34", "a\0b", "word " * MAX_CHARACTERS], ids=len)
def test_an_unusable_text_is_refused_with_a_reason(client, text):
    assert post(client, text).status_code == 400
    assert "errorlist" in client.post("/score/", {"text": text}).text


def test_the_page_and_the_endpoint_share_a_rate_limit(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"score": (1, 10**9)}

    assert post(client, EASY).status_code == 200
    assert post(client, EASY).status_code == 429
    assert client.post("/score/", {"text": EASY}).status_code == 429
