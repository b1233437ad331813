from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import docx
import pytest
from django.db import connection

from accounts.licence import accept_licence
from accounts.models import Role
from corpus_text.lines import Kind, TextLine
from documents.licences import RESTRICTED
from operations.withdrawal.service import withdraw
from readability.scoring import score_lines
from simplify.editor.drafts import Change, change_lines, open_text
from simplify.models import Draft
from tests.factories import LEASE, SIMPLE_LEASE, client_of, make_document, make_user, run_jobs
from tests.simplify.editor.writing import Writer


def test_a_documents_link_offers_to_start_a_draft_and_later_to_resume_it(writer):
    make_document()
    client, link = client_of(writer.user), "/editor/?document=lease"
    assert "Start a draft" in client.get(link).text
    assert not Draft.objects.exists()

    assert client.post(link).url == client.post(link).url == Draft.objects.get().get_absolute_url()
    assert "Resume your draft" in client.get(link).text


def test_a_visitor_is_told_what_the_editor_is_and_signs_in_to_use_it(client, db):
    assert "Create an account" in client.get("/editor/").text
    assert client.post("/editor/", {"text": LEASE[0]}).url.startswith("/sign-in/")


def test_nobody_else_finds_a_draft_not_even_an_administrator(writer):
    writer.open(text=LEASE[0])
    other = Writer(Role.ADMINISTRATOR)
    other.path = writer.path

    for path in ("", "lines/", "rewrite.txt", "rewrite.docx"):
        assert other.get(path).status_code == 404
    other.write(1, "Mine now.", status=404)
    assert other.api.get("/api/v1/drafts/").json()["results"] == []
    assert client_of(other.user).get(Draft.objects.get().get_absolute_url()).status_code == 404


def test_a_restricted_document_opens_only_with_the_licence_and_closes_when_withdrawn(writer):
    document = make_document(licence=RESTRICTED)
    writer.post("drafts/", {"document": "lease"}, 404)
    assert "Accept the data licence" in client_of(writer.user).post("/editor/?document=lease").text

    accept_licence(writer.user)
    assert writer.open(document).get("lines/").json()["results"][0]["original"] == LEASE[0]

    withdraw(document, make_user(Role.MODERATOR), "The owner asked.")
    assert writer.get("lines/").status_code == 404


def test_a_change_to_a_line_that_has_changed_meanwhile_is_not_stored(writer):
    writer.open(make_document()).write(1, "From the first tab.")

    reply = writer.write(1, "From the second tab.")

    assert reply["saved"] == []
    assert reply["conflicts"][0]["work"]["parts"] == ["From the first tab."]
    assert writer.write(2, "Another line is no conflict.")["conflicts"] == []
    assert writer.write(1, "I have seen it.", revision=1)["saved"][0]["revision"] == 2


def test_sending_a_change_again_does_no_harm(writer):
    writer.open(make_document())
    assert writer.write(1, SIMPLE_LEASE[0]) == writer.write(1, SIMPLE_LEASE[0])


def test_the_live_figures_are_those_of_scoring_the_whole_rewrite(writer):
    texts = LEASE * 20
    start = writer.open(make_document(texts)).figures()
    writer.write(2, "You must not change the flat.", "Ask in writing first.")
    writer.write(41, "")
    figures = writer.write(80, SIMPLE_LEASE[3])["draft"]["figures"]

    split = ["You must not change the flat.", "Ask in writing first."]
    rewritten = [texts[0], *split, *texts[2:40], *texts[41:79], SIMPLE_LEASE[3]]
    for side, lines in (("original", texts), ("rewrite", rewritten)):
        scores = score_lines([TextLine(text) for text in lines])
        assert (figures[side]["level"], figures[side]["words"]) == (scores.level, scores.words)

    for number in (41, 80, 2):
        draft = writer.write(number, revision=1)["draft"]
    assert (draft["figures"], draft["lines_done"]) == (start, 0)


def test_a_long_draft_is_counted_by_a_job_and_can_be_edited_meanwhile(writer):
    writer.open(make_document(["Pay the rent now."] * 1001))
    assert writer.write(1001, "Pay.")["draft"]["figures"] is None

    run_jobs()

    assert writer.figures()["rewrite"]["words"] == 4001
    assert [line["number"] for line in writer.get("lines/?first=1000").json()["results"]] == [
        1000,
        1001,
    ]


@pytest.mark.django_db(transaction=True)
def test_saves_at_the_same_moment_all_count():
    writer = Writer().open(make_document(["Pay the rent now."] * 8))

    def save(number):
        try:
            work = {"parts": ["Pay."], "splits": [], "used": []}
            return change_lines(Draft.objects.get(), [Change(number, 0, work)]).saved
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(save, range(1, 9)))
    draft = writer.get().json()
    assert (draft["lines_done"], draft["figures"]["rewrite"]["words"]) == (8, 8)


def test_coverage_follows_the_chosen_list_and_leaves_out_names_and_numbers(writer):
    writer.open(text="Cats chase 12 mice near Boston.")
    own = writer.upload("vocabulary", "cat\nmouse\n").json()
    assert (own["name"], own["size"]) == ("Year 6", 2)

    assert writer.set(vocabulary=own["id"]).json()["figures"]["rewrite"]["coverage"] == 0.5

    writer.api.delete(f"/api/v1/word-lists/{own['id']}/")
    run_jobs()
    assert writer.get().json()["vocabulary"] is None
    assert writer.figures()["rewrite"]["coverage"] > 0.5


def test_a_new_draft_is_for_the_same_readers_as_the_last(writer):
    writer.open(text=LEASE[0]).set(target_level=4, max_difficulty=0.3)
    draft = writer.open(text=LEASE[1]).get().json()
    assert (draft["target_level"], draft["max_difficulty"]) == (4, 0.3)


def test_lists_are_private_and_a_bad_one_is_explained(writer):
    theirs = Writer().upload("vocabulary", "cat").json()["id"]
    writer.open(text=LEASE[0])

    assert writer.set(vocabulary=theirs).status_code == 400
    assert writer.api.delete(f"/api/v1/word-lists/{theirs}/").status_code == 404
    refusal = writer.upload("glossary", "escrow\n").json()["error"]["message"]
    assert "Year 6.txt, row 1 needs a term and an explanation" in refusal


def test_downloads_keep_paragraphs_headings_and_lists(writer):
    lines = [
        TextLine("Rent", Kind.HEADING, 1),
        TextLine("Remit the rent.", paragraph=2),
        TextLine("This is filler.", paragraph=2),
        TextLine("Bring these:", paragraph=2),
        TextLine("Your key", Kind.LIST_ITEM, 3),
    ]
    writer.open(make_document(lines)).write(2, "Pay <b>now</b>.", "Be on\x0b time.")
    writer.write(3, " ")

    paragraph = "Pay <b>now</b>. Be on time. Bring these:"
    assert writer.download("txt").decode() == f"Rent\n\n{paragraph}\n\n• Your key\n"
    paragraphs = docx.Document(BytesIO(writer.download("docx"))).paragraphs
    assert [(p.style.name, p.text) for p in paragraphs] == [
        ("Heading 2", "Rent"),
        ("Normal", paragraph),
        ("List Bullet", "Your key"),
    ]


def test_bad_input_is_refused_with_its_cause(writer):
    def refusal(reply):
        return reply["error"]["message"]

    assert "no words" in refusal(writer.post("drafts/", {"text": " 12 "}, 400))
    assert "either" in refusal(writer.post("drafts/", {}, 400))
    writer.open(make_document())
    assert "has 4 lines" in refusal(writer.write(10**30, "Pay.", status=400))
    assert "Null characters" in refusal(writer.write(1, "Pay\0", status=400))
    assert "Shorten it" in refusal(writer.write(1, *["x" * 15_000] * 2, status=400))
    for settings in ({"max_difficulty": "NaN"}, {"target_level": 0}, {"glossary": 10**30}):
        assert writer.set(**settings).status_code == 400
    assert writer.api.get(f"/api/v1/drafts/{10**30}/").status_code == 404
    assert client_of(writer.user).get("/editor/?document=a%00b").status_code == 404


def test_deleting_a_draft_asks_first(writer):
    writer.open(text=LEASE[0])
    client, path = client_of(writer.user), f"{Draft.objects.get().get_absolute_url()}delete/"
    assert "gone for good" in client.get(path).text
    assert writer.get().status_code == 200

    client.post(path)
    assert writer.get().status_code == 404


def test_the_word_menu_is_told_what_the_text_defines(writer):
    draft = open_text(writer.user, 'To "convey" a work means to pass it on. You may convey it.')

    opening = client_of(writer.user).get(draft.get_absolute_url()).context["opening"]

    assert opening["word_brief"]["terms"] == ("convey",)
    assert opening["brief"]["terms"] == ()
