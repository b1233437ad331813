"""A rejected version is mended and submitted again."""

import pytest

from documents.models import Version
from documents.publishing import moderation
from documents.versions.uploads import upload_version
from tests.documents.sending import API
from tests.factories import SIMPLE_LEASE, api_of, client_of, make_document, run_jobs
from tests.forms import defaults_of
from tests.releases.corpus import add_version

A, B, C, D = SIMPLE_LEASE
PATH = "/documents/lease/versions/plain/"
LIST = "Pay:\n- the rent\n- the fee"


def stored():
    rows = Version.objects.get().rewrites.order_by("line")
    return list(rows.values_list("line__number", "text", "merged_into"))


@pytest.fixture
def rejected(contributor, moderator):
    fields = {"state": "submitted", "contributor": contributor, "method": "By hand"}
    version = add_version(make_document(), [LIST, B, 4, D], **fields)
    moderation.reject(version, moderator, "Line 2 is wrong.")


@pytest.mark.parametrize(
    ("typed", "second"),
    [
        ("Ask first.", [(2, "Ask first.", None)]),
        ("[deleted]", [(2, "", None)]),
        ("[merged]", [(2, "", 1)]),
        ("", []),
    ],
)
def test_one_line_changes_and_the_rest_stay(typed, second, rejected, contributor):
    client = client_of(contributor)
    sent = defaults_of(client.get(f"{PATH}edit/")) | {"2-text": typed, "comments": "Mended"}

    page = client.post(f"{PATH}edit/", sent | {"submit": ""}, follow=True)

    assert "This waits for a moderator" in page.text
    assert stored() == [(1, LIST, None), *second, (3, "", 4), (4, D, None)]
    assert moderation.waiting_versions().get().comments == "Mended"


def test_a_faulty_change_keeps_the_typing_and_stores_nothing(rejected, contributor):
    client, before = client_of(contributor), stored()
    typed = {"2-text": "Ask first.", "4-text": "[deleted]", "title": "New", "submit": ""}

    page = client.post(f"{PATH}edit/", defaults_of(client.get(f"{PATH}edit/")) | typed).text

    assert "Line 3 must name a rewritten line" in page and "Ask first." in page
    assert (stored(), Version.objects.get(state="rejected").title) == (before, "plain")


def test_what_is_mended_is_screened_again_and_frozen_once_submitted(rejected, contributor):
    api = api_of(contributor)
    run_jobs()

    assert api.patch(API + PATH, {"comments": "My SSN is 536-90-4399."}).status_code == 200
    api.post(f"{API}{PATH}submit/")
    run_jobs()

    assert Version.objects.get().flag_kinds == ["Personal data"]
    assert api.patch(API + PATH, {"comments": ""}).status_code == 403


def test_an_unaligned_versions_sentences_are_changed_and_removed(contributor, settings, tmp_path):
    settings.MEDIA_ROOT, client = tmp_path, client_of(contributor)
    about = {"title": "Plain", "origin": "person", "method": "By hand"}
    text = " ".join(SIMPLE_LEASE)
    version = upload_version(make_document(), contributor, layout="text", text=text, **about)
    run_jobs()
    first, second, *_ = version.own_sentences.order_by("number")
    typed = {f"{first.pk}-text": "", f"{second.pk}-text": "Ask first."}
    sent = defaults_of(client.get(f"{PATH}edit/")) | typed | {"csrfmiddlewaretoken": ""}

    for _ in range(2):  # From two tabs.
        assert client.post(f"{PATH}edit/", sent).status_code == 302

    assert [text for _, text, _ in stored()] == ["", "Ask first.", C, D]
    numbered = version.own_sentences.order_by("number").values_list("number", "text")
    assert list(numbered) == [(1, "Ask first."), (2, C), (3, D)]
