"""Text that is not English gets a message that says so, wherever it is given."""

import pytest
from django.core.management import CommandError, call_command

from corpus_text.errors import InputError
from documents.catalogue.scoring import score_document
from quality.judging import Attempt, Rules, judge
from simplify.editor.drafts import open_text
from simplify.editor.suggestions import report_on
from tests.factories import LEASE, make_document, make_user
from tests.hits.crowd import make_draft

SPANISH = [
    "Usted debe pagar el alquiler antes del primer día de cada mes.",
    "Si no paga a tiempo, el dueño puede cobrarle una multa de cincuenta dólares.",
    "Firma",
]


@pytest.mark.parametrize(
    "command",
    [
        "readability {0}",
        "simplify {0}",
        "substitutes {1}",
        "check_answers {1}",
        "evaluate --originals {0} --outputs {0} --references {0}",
    ],
)
def test_commands_name_the_file(command, tmp_path):
    (text := tmp_path / "aviso.txt").write_text("\n".join(SPANISH), "utf-8")
    (table := tmp_path / "aviso.tsv").write_text(f"{SPANISH[0]}\talquiler\n", "utf-8")
    if command.startswith("check_answers"):
        table.write_text(f"original\tanswer\n{SPANISH[0]}\tPague pronto.\n", "utf-8")

    with pytest.raises(CommandError, match=r"aviso\.t.. is not English"):
        call_command(*(part.format(text, table) for part in command.split()))


def test_an_answer_in_another_language_is_not_called_garbage():
    [[spanish, mashed]] = judge(
        [(LEASE[0], [Attempt(SPANISH[0]), Attempt("asdf jkl qwer")])], Rules()
    )

    assert (spanish.verdict, [f.check for f in spanish.findings]) == ("excluded", ["not_english"])
    assert [finding.check for finding in mashed.findings] == ["garbage"]


@pytest.mark.django_db
def test_the_scoring_page_and_endpoint_give_no_level(client):
    asked = {"text": " ".join(SPANISH)}
    page, reply = client.post("/score/", asked), client.post("/api/v1/readability/", asked)

    assert "is not English" in page.text
    assert "Reading level" not in page.text
    assert reply.status_code == 400
    assert "is not English" in reply.text


@pytest.mark.django_db
def test_the_editor_opens_no_draft_and_marks_no_word():
    with pytest.raises(InputError, match="not English"):
        open_text(make_user(), " ".join(SPANISH))
    marks, findings, level = report_on(SPANISH[0], "Pay the rent.", None, 0.2, {})
    assert (marks, [finding.check for finding in findings], level) == ([], ["not_english"], None)


@pytest.mark.django_db
def test_the_catalogue_says_so_in_place_of_a_level(client):
    document = make_document(SPANISH)
    score_document(document)

    assert not document.lines.exclude(level=None).exists()
    for address in ("/", document.get_absolute_url()):
        assert "Not English" in client.get(address).text
    [listed] = client.get("/api/v1/documents/").json()["results"]
    assert (listed["not_english"], listed["level"]) == (True, None)


@pytest.mark.django_db
def test_a_campaign_pays_for_english_lines_only():
    documents = [make_document(SPANISH), make_document([*LEASE, SPANISH[0]])]
    score_document(documents[0])
    draft = make_draft(documents=documents)

    assert sorted(draft.pool.items.values_list("text", flat=True)) == sorted(LEASE)
    assert draft.plan["not_english"] == 4
