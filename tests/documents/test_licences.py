"""No file arrives under a licence that its sender did not mean, and none gives its text away."""

import sqlite3
from contextlib import closing

import pytest

from documents.models import Document, Upload
from simplify.editor.contributing import contribute_original
from simplify.editor.drafts import open_text
from tests.corpus_text.samples import workbook
from tests.documents.sending import API, LEASE_TEXT, file, prose, upload, uploaded, zipped
from tests.factories import api_of, client_of

OTHER = " ".join(prose(1))
TWO = {"lease.txt": LEASE_TEXT, "rules.txt": OTHER}
RESTRICTING = "file,licence\nlease.txt,restricted\n"
HEADING = "Notice to Zelda Zorblat"
NOTICE = f"{HEADING}\n\n{LEASE_TEXT}"


def licences():
    return dict(Document.objects.values_list("name", "licence"))


def test_a_table_beside_a_zip_applies_and_each_licence_shows_before_submitting(contributor):
    sent = file("set.zip", zipped(TWO)), file("metadata.csv", RESTRICTING)

    results = upload(contributor, *sent, licence="CC0-1.0")

    assert [(r["document"], r["licence"]) for r in results] == [
        ("lease", "restricted"),
        ("rules", "CC0-1.0"),
    ]
    page = client_of(contributor).get(f"/upload/{Upload.objects.get().pk}/").text
    assert page.index("Not redistributable") < page.index("CC0 1.0") < page.index("Submit 2")


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    ("name", "table", "cause"),
    [
        ("metadata.csv", "file,Licence type\nlease.txt,restricted", "“Licence type” is unknown"),
        ("list.csv", "file,redistributable\nlease.txt,0", "“redistributable” is unknown"),
        ("list.csv", "file,licence,license\nlease.txt,MIT,restricted", "two columns"),
        ("list.csv", "document,terms\nlease,private", "no column named “file”"),
        ("list.csv", "title,licence\nOak Street,ours", "no column named “file”"),
        ("list.csv", "file,licence\n", "no row under its header"),
        ("list.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("metadata.json", '{"lease.txt": "restricted"}', "metadata.json"),
    ],
)
def test_a_table_that_cannot_be_applied_whole_stops_its_files(
    contributor, packed, name, table, cause
):
    sent = [file("set.zip", zipped(TWO)), file(name, table)]
    if packed:
        sent = [file("set.zip", zipped(TWO | {name: table}))]

    (result,) = upload(contributor, *sent, licence="CC0-1.0")

    assert cause in result["message"] and "None of the files" in result["message"]
    assert licences() == {}


def test_rows_on_a_second_sheet_are_not_passed_over(contributor):
    header = ["file", "licence"]
    book = workbook([header, ["rules.txt", "MIT"]], [header, ["lease.txt", "restricted"]])

    (result,) = upload(contributor, file("set.zip", zipped(TWO | {"m.xlsx": book})), licence="MIT")

    assert "“lease.txt” outside its table" in result["message"] and licences() == {}


def test_a_refused_table_in_a_zip_stops_what_it_names_elsewhere_but_no_more(contributor):
    inside = zipped({"fees.txt": OTHER, "metadata.csv": RESTRICTING})

    upload(
        contributor, file("set.zip", inside), *(file(*pair) for pair in TWO.items()), licence="MIT"
    )

    assert licences() == {"rules": "MIT"}


def test_two_tables_that_disagree_add_nothing(contributor):
    inside = zipped(TWO | {"metadata.csv": RESTRICTING})

    (result,) = upload(
        contributor, file("set.zip", inside), file("all.csv", "file,licence\nlease.txt,MIT")
    )

    assert "another licence" in result["message"] and licences() == {}


@pytest.mark.parametrize("first", ["lease.txt", "metadata.csv"])
def test_a_locked_member_is_refused_alone_unless_it_is_the_table(contributor, first):
    data = bytearray(zipped({first: ""} | TWO | {"metadata.csv": RESTRICTING}))
    data[data.index(b"PK\x01\x02") + 8] |= 1

    refused = upload(contributor, file("set.zip", bytes(data)), licence="MIT")[0]

    assert f"set.zip/{first} is protected by a password" in refused["message"]
    assert licences() == ({"rules": "MIT"} if first == "lease.txt" else {})


def test_a_curly_apostrophe_packed_by_zip_finds_its_row(contributor):
    table = "file,licence\nTenant's.txt,MIT"
    data = zipped({"Tenant###s.txt": LEASE_TEXT, "metadata.csv": table})

    upload(contributor, file("set.zip", data.replace(b"Tenant###s", "Tenant’s".encode())))

    assert licences() == {"tenants": "MIT"}


def test_the_command_applies_a_table_to_the_folders_beside_it(corpus, migrated, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    (folder / "lease.txt").write_text(NOTICE)
    (tmp_path / "set.zip").write_bytes(zipped({"rules.txt": OTHER}))
    (table := tmp_path / "list.csv").write_text(RESTRICTING.replace("licence", "terms"))
    command = "import_documents", "list.csv", "texts", "set.zip", "--licence", "MIT"

    assert corpus(*command).returncode == 1
    table.write_text(RESTRICTING)
    assert corpus(*command).returncode == 0
    table.write_text(f"{RESTRICTING}rules.txt,restricted")
    again = corpus(*command)
    assert again.returncode == 1 and "rules.txt is already in the corpus as MIT" in again.stderr

    with closing(sqlite3.connect(tmp_path / "corpus-data" / "corpus.sqlite3")) as database:
        rows = database.execute("SELECT title, licence FROM documents_document ORDER BY id")
        assert list(rows) == [("lease", "restricted"), ("rules", "MIT")]


def paste(user):
    return Document.objects.get(name=upload(user, text=NOTICE)[0]["document"])


def restricted_afterwards(user):
    draft = uploaded(user, NOTICE, f"{HEADING}.txt", licence="MIT")
    assert (draft.title, draft.name) == (HEADING, "notice-to-zelda-zorblat")
    sent = {"title": draft.title, "licence": "restricted"}
    assert (
        client_of(user).post(f"{draft.get_absolute_url()}details/", sent, follow=True).status_code
        == 200
    )
    return Document.objects.get()


@pytest.mark.parametrize(
    "start",
    [
        paste,
        restricted_afterwards,
        lambda user: uploaded(user, f"<title>{HEADING}</title><p>{LEASE_TEXT}", "letter.html"),
        lambda user: uploaded(user, NOTICE, f"{HEADING}.txt"),
        lambda user: contribute_original(open_text(user, NOTICE)),
    ],
    ids=["paste", "restricted afterwards", "stated title", "file name", "editor"],
)
def test_a_restricted_document_shows_none_of_its_text(contributor, moderator, client, start):
    path = start(contributor).get_absolute_url()
    api_of(contributor).post(f"{API}{path}submit/")
    assert api_of(moderator).post(f"{API}{path}publish/").status_code == 204

    for public in ("/", path, f"{API}/documents/", f"{API}{path}", "/search/?q=notice"):
        assert "zelda" not in client.get(public).text.lower()


def test_a_title_that_someone_typed_is_kept(contributor):
    assert uploaded(contributor, NOTICE, title=HEADING).title == HEADING
    assert contribute_original(open_text(contributor, NOTICE, "A letter")).title == "A letter"
