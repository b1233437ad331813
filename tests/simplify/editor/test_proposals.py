"""The language model's drafts in the editor, and the warnings that are open at a save."""

import pytest

from corpus_text.lines import Kind, TextLine
from simplify.editor.api.drafts import _turn_with_model
from tests.factories import LEASE, SIMPLE_LEASE, client_of, make_document
from tests.simplify.systems.conftest import model_server  # noqa: F401

SECTIONS = [TextLine("Rent", Kind.HEADING), "You must remit the fee."]
SECTIONS += [TextLine("Moving Out", Kind.HEADING), LEASE[2], "Remit the key."]


def proposals(writer):
    return [line["proposal"] for line in writer.get("lines/").json()["results"]]


def test_drafts_wait_for_the_writer_and_are_not_paid_for_twice(writer, model_server):  # noqa: F811
    model_server.offers(SIMPLE_LEASE[2])
    writer.open(make_document(SECTIONS)).write(5, "Send the key.")
    for _ in range(2):
        writer.post(f"{writer.path}proposals/", {"first": 5, "section": True})
    assert (len(model_server.received), model_server.asked()["lines"]) == (1, {"1": LEASE[2]})
    assert proposals(writer) == ["", "", "", SIMPLE_LEASE[2], ""]
    assert LEASE[2].encode() in writer.download("txt")

    writer.write(4, SIMPLE_LEASE[2], used=[{"kind": "llm"}])
    assert "large language model (small): 1." in writer.save()["method"]
    writer.api.delete(f"/api/v1/{writer.path}proposals/4/")
    assert not any(proposals(writer))


def test_writers_who_wait_for_the_model_leave_room_for_other_requests(writer, model_server):  # noqa: F811
    model_server.offers(*LEASE)
    path = f"{writer.open(make_document()).path}proposals/"
    with _turn_with_model(), _turn_with_model():
        writer.post(path, {}, 429)
    writer.post(path, {})


def test_private_and_restricted_text_is_not_drafted(writer, model_server):  # noqa: F811
    document = make_document(licence="restricted", contributor=writer.user)
    for opened in ({"text": LEASE[2]}, {"document": document}):
        assert "restricted" in str(writer.post(f"{writer.open(**opened).path}proposals/", {}, 400))
    assert model_server.received == []


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("The tenant must keep the unit clean.", "a duty"),
        ("Do not smoke here.", "a duty"),
        ("Sign the form in ink.", "an instruction"),
        ("The late fee is $25.", "$25"),
        ("Thank you for reading.", ""),
        ("Welcome to your new home.", ""),
        ("3. This notice is about the unit.", ""),
    ],
)
def test_leaving_out_a_duty_or_an_amount_is_warned_of(writer, line, named):
    [report] = writer.post("suggestions/marks/", {"lines": [{"text": "", "original": line}]})
    assert [named in finding["message"] for finding in report["findings"]] == [True] * bool(named)


def test_a_saved_version_names_its_open_warnings(writer):
    writer.open(make_document()).write(1, "")
    writer.write(2, LEASE[1])
    writer.write(3, LEASE[2].replace("21", "30"))
    saved = writer.save()
    assert [warning["number"] for warning in saved["warnings"]] == [1, 3]
    assert saved["warnings"] == writer.post(f"{writer.path}warnings/")["warnings"]
    assert "open warning: 2 (line 1, line 3)." in saved["method"]


def test_private_text_has_the_brief_that_its_words_suggest(writer):
    duties = ["Tenant shall pay the rent.", "Tenant shall lock up.", "Landlord shall fix the roof."]
    writer.open(text=" ".join(duties)).write(1, "You must pay the rent.")
    writer.write(3, "You must fix the roof.")
    [warning] = writer.post(f"{writer.path}warnings/")["warnings"]
    assert (warning["number"], "is the reader (the tenant)" in warning["message"]) == (3, True)
    page = client_of(writer.user).get(writer.user.drafts.get().get_absolute_url())
    assert page.context["opening"]["brief"]["reader"] == "the tenant"
