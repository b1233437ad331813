from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Role
from corpus_text.errors import InputError
from documents.models import Document
from documents.publishing.parts import choose_part
from tests.factories import api_of, client_of, make_document, make_user
from tests.releases.corpus import add_version, make_leaderboard, make_release

pytestmark = pytest.mark.django_db


def text(number, lines=5):
    return [f"Form {number} has box {number * 1000 + n}." for n in range(lines)]


def form(number, lines=5, **fields):
    return make_document(text(number, lines), f"form-{number}", **fields)


def parts():
    return dict(Document.objects.published().values_list("name", "part"))


def part_of(number, lines):
    return form(number, lines).part


def test_parts_are_shared_out_by_lines():
    for number in range(10):
        form(number)
    assert Counter(parts().values()) == {"train": 8, "dev": 1, "test": 1}
    assert part_of(10, 200) == "train"
    assert [part_of(number, 5) for number in (11, 12)] == ["dev", "test"]


@pytest.mark.parametrize("sizes", [(5, 5, 5), (200, 5, 9), (5, 9, 200), (5, 6, 7, 8, 9, 10)])
def test_three_documents_are_enough_for_every_part(sizes):
    made = [form(number, lines) for number, lines in enumerate(sizes)]
    assert set(parts().values()) == {"train", "dev", "test"}
    assert parts()[max(made, key=lambda document: document.line_count).name] == "train"


def test_filling_a_part_separates_no_near_duplicates():
    form(1, 20), make_document([*text(1, 19), "Sign here."], "twin"), form(2)
    assert parts()["form-1"] == parts()["twin"]
    form(3)
    assert parts()["form-1"] == parts()["twin"]
    assert set(parts().values()) == {"train", "dev", "test"}


def test_a_release_of_a_corpus_that_was_all_train_has_a_leaderboard():
    made = [form(number) for number in range(6)]
    Document.objects.update(part="train")  # As an upgrade finds them.
    for document in made[:2]:
        add_version(document, [f"See {document.name}."])
    release = make_leaderboard()
    assert (release.board.part, release.board.line_count) == ("test", 1)
    assert all(size["documents"] for _, size in release.editions.get().parts)
    assert release.editions.get().manifest["parts"]["train"]["pairs"] == 1


def test_an_administrator_chooses_until_the_first_release():
    first = form(1, 20)
    make_document([*text(1, 19), "Sign here."], "twin")
    make_document(["All new."], "corrected", supersedes=first)
    api, address = api_of(make_user(Role.ADMINISTRATOR)), "/api/v1/documents/form-1/"
    assert api_of(make_user(Role.MODERATOR)).patch(address, {"part": "dev"}).status_code == 403
    assert api.patch(address, {"part": "dev"}).json()["part"] == "dev"
    form(2), form(3), form(4)
    assert [parts()[name] for name in ("form-1", "twin", "corrected")] == ["dev"] * 3

    make_release()
    refused = api.patch(address, {"part": "test", "title": "New"})
    assert "released in the dev part" in refused.text
    assert api.get(address).json()["title"] == "Form-1"
    with pytest.raises(InputError, match="has much the same text"):
        choose_part(make_document([*text(1, 19), "Date it."], "late"), "train")
    assert "by PATCH" in api.post("/api/v1/uploads/", {"text": "Pay.", "part": "dev"}).text


def test_the_page_and_the_command_choose_too():
    form(1), form(2)
    page = client_of(make_user(Role.ADMINISTRATOR))
    refused = page.post("/documents/form-1/part/", {"part": "dev", "held_back": "on"})
    assert "Only a test document" in refused.text
    page.post("/documents/form-1/part/", {"part": "test", "held_back": "on"})
    with pytest.raises(CommandError, match="make its references public"):
        call_command("choose_part", "dev", "form-2", "form-1")
    assert parts() == {"form-1": "test", "form-2": "train"}
    call_command("choose_part", "dev", "form-1", "--no-hold-back")
    assert parts()["form-1"] == "dev"
