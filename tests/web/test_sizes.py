import pytest

from corpus_text.limits import MAX_UPLOAD_BYTES


@pytest.mark.parametrize("path", ["/sign-up/", "/api/v1/account/token/"])
def test_a_request_past_the_limit_is_refused_unread(client, path):
    response = client.post(path, CONTENT_LENGTH=str(2 * MAX_UPLOAD_BYTES))

    assert response.status_code == 413
    assert "100 MB at most" in response.text
