import pytest

from documents.tasks import read_uploads
from tests.documents.sending import API, LEASE_TEXT, file
from tests.factories import api_of, client_of, make_document, make_user, run_jobs

pytestmark = pytest.mark.django_db


def original(api):
    pk = api.post(f"{API}/uploads/", {"file": file("notice.txt")}).json()["id"]
    return f"/upload/{pk}/"


def version(api):
    make_document()
    about = {"title": "Plain", "origin": "person", "method": "By hand", "layout": "text"}
    made = api.post(f"{API}/documents/lease/versions/", about | {"text": LEASE_TEXT})
    return f"/documents/lease/versions/{made.json()['slug']}/"


@pytest.mark.parametrize(
    ("send", "step"),
    [(original, "open_upload"), (original, "read_upload_file"), (version, "read_upload_file")],
)
def test_an_upload_whose_job_was_killed_says_so_and_soon_goes_on(send, step, clock, monkeypatch):
    user = make_user()
    browser, page = client_of(user), send(api_of(user))

    def die(row):
        raise SystemExit

    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(f"documents.tasks.{step}", die)
        read_uploads.step()
    assert "Interrupted" not in browser.get(page).text

    clock.advance(seconds=16)
    assert "Interrupted" in browser.get(page).text
    run_jobs()
    done = browser.get(page, follow=True).text
    assert "Interrupted" not in done and "shall remit" in done
