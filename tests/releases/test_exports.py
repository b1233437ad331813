import csv
import io
import threading
from itertools import chain, product

import pyarrow.parquet
import pytest
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpus_text.normalise import clean
from corpus_text.spreadsheet import safe_cell
from documents.models import Document, Version
from quality.checking.dealing import ask
from quality.checking.voting import Reply, cast
from quality.models import Pool
from quality.pools.items import NewItem, add_items
from releases.exports import formats, parallel_text, rows
from releases.exports.files import FILES, export
from releases.exports.selection import Selection
from releases.tables import Column, Table
from tests.factories import LEASE, SIMPLE_LEASE, make_answer, make_document, make_pool, run_jobs
from tests.releases.corpus import add_version, fetch, records, researcher_api, unzip

pytestmark = pytest.mark.django_db


def csv_records(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def parquet_records(content):
    return pyarrow.parquet.read_table(io.BytesIO(content)).to_pylist()


def answer_first_line(document, text=SIMPLE_LEASE[0], **pool):
    item = make_pool(document, **pool).items.order_by("pk").first()
    return make_answer(item, text, seconds=40.5)


def test_an_accepted_answer_is_in_the_next_download(researcher):
    answer = answer_first_line(make_document(part="train"))
    assert records(researcher, "answers")[0]["verdict"] is None
    run_jobs()

    (pair,) = records(researcher, "pairs")
    assert (pair["line"], pair["original"], pair["simplified"]) == (1, LEASE[0], SIMPLE_LEASE[0])
    assert unzip(fetch(researcher, "exports/pairs.zip")) == {
        "everyday.train.index": "lease\t1\n",
        "everyday.train.orig": LEASE[0] + "\n",
        "everyday.train.simp.0": SIMPLE_LEASE[0] + "\n",
    }
    (row,) = records(researcher, "answers")
    assert row["already_simple"] is False
    assert row["author"] == answer.author.pseudonym
    assert (row["confidence"], row["seconds"], row["verdict"]) == (4, 40.5, "accepted")
    assert records(researcher, "documents")[0]["words"] > 50


def test_an_answer_that_failed_a_check_names_it_and_is_no_pair(researcher):
    answer_first_line(make_document(), "qwfp zxcv arst hjkl")
    run_jobs()
    assert "garbage" in records(researcher, "answers")[0]["findings"]
    assert "garbage" in csv_records(fetch(researcher, "exports/answers.csv"))[0]["findings"]
    assert records(researcher, "pairs") == []


def test_every_table_has_the_same_rows_and_columns_in_every_format(researcher):
    document = make_document()
    answer = answer_first_line(document, checking=True)
    own = add_version(document, ["Pay.", "", "", ""]).own_sentences
    own.create(number=1, kind="sentence", text="Pay.", lines=[1], confidence=1)
    run_jobs()
    voter = answer.item.pool.authors.create()
    (vote,) = ask(voter, [answer.ballots.get()])
    cast(voter, {vote.pk: Reply("same")})
    for table in {file.table for file in FILES.values()}:
        as_json = records(researcher, table.name)
        for other in (
            csv_records(fetch(researcher, f"exports/{table.name}.csv")),
            parquet_records(fetch(researcher, f"exports/{table.name}.parquet")),
        ):
            assert len(other) == len(as_json) > 0
            assert list(other[0]) == list(as_json[0]) == table.names


def test_each_answer_keeps_its_own_item_where_pools_share_a_line(researcher, monkeypatch):
    monkeypatch.setattr(rows, "BATCH_ROWS", 3)
    documents = [make_document(lines, name) for name, lines in (("b", LEASE), ("a", LEASE[::-1]))]
    items = [item for d in documents * 2 for item in make_pool(d).items.exclude(line__number=2)]
    answers = [make_answer(item, f"Answer {n}") for n, item in enumerate(items * 2)]
    wanted = sorted(
        (a.item.line.document.name, a.item.line.number, a.pk, a.item.pool_id, a.item.text, a.text)
        for a in answers
    )
    names = ("document", "line", "pool", "original", "answer")
    found = [tuple(map(row.get, names)) for row in records(researcher, "answers")]
    assert found == [row[:2] + row[3:] for row in wanted]


KINDS = ("text", "integer", "number", "boolean", "texts", "integers")
OF_EACH_KIND = Table("", "", tuple(Column(kind, kind, "") for kind in KINDS))


def test_parquet_keeps_null_apart_from_empty_in_every_kind_of_column():
    some = [
        ("é 😀", -(2**40), 0.1, True, ["a", "", "ß"], [3, 0]),
        ("", 0, 0.0, False, [], []),
        (None,) * 6,
    ]
    batches = [some * 7, [], some[1:], some[2:]]
    found = parquet_records(b"".join(formats.parquet(OF_EACH_KIND, batches)))
    assert [tuple(row.values()) for row in found] == [*chain(*batches)]


def test_csv_cells_are_the_same_whether_or_not_their_column_varies():
    cells = {
        ('="é", null', -3, 0.00001, False, ("-a", "b"), (1, 2)): (
            '"\'=""é"", null",-3,0.00001,False,"\'-a b","1 2"'
        ),
        ("-5", 0, 4.0, True, (), ()): '"-5",0,4.0,True,"",""',
        (None,) * 6: '"",,,,"",""',
    }
    for batch in product(cells, repeat=3):
        _, written = formats.spreadsheet(OF_EACH_KIND, [list(batch)])
        assert written.decode() == "".join(f"{cells[row]}\r\n" for row in batch)


def test_a_document_of_megabytes_is_whole_in_parquet(researcher):
    add_version(make_document([f"{n} {'word ' * 300}" for n in range(800)]), ["Short."] * 800)
    (pair,) = parquet_records(fetch(researcher, "exports/document_pairs.parquet"))
    assert len(pair["original"]) > 1_100_000
    assert [pair] == records(researcher, "document_pairs")


def test_an_empty_corpus_gives_files_that_open(researcher):
    assert parquet_records(fetch(researcher, "exports/pairs.parquet")) == []
    assert csv_records(fetch(researcher, "exports/pairs.csv")) == []
    assert unzip(fetch(researcher, "exports/pairs.zip")) == {}


def test_no_file_quotes_what_the_researcher_may_not_read(researcher):
    for name in ("restricted", "withdrawn", "draft"):
        licence = "restricted" if name == "restricted" else "MIT"
        document = make_document(name=name, licence=licence, publish=name != "draft")
        answer_first_line(document)
    imported = Pool.objects.create(name="Imported study")
    add_items(imported, [NewItem(LEASE[0])])
    make_answer(imported.items.get(), SIMPLE_LEASE[0])
    run_jobs()
    Document.objects.filter(name="withdrawn").update(state="withdrawn")
    licensed = researcher_api(accept_licence=True)

    for table in ("pairs", "lines", "answers", "versions", "scores"):
        assert records(researcher, table) == []
        assert {row["document"] for row in records(licensed, table)} == {"restricted"}
    refused = researcher.get("/api/v1/exports/lines.txt?document=restricted")
    assert "data licence" in refused.json()["error"]["message"]


def test_a_withdrawn_version_takes_its_answers_with_it(researcher):
    answer_first_line(make_document())
    run_jobs()
    best = Version.objects.get(is_selection=False)
    picked = add_version(best.document, SIMPLE_LEASE[:1], "picked", "crowd", is_selection=True)
    best.rewrites.get().placement.answer.placements.create(rewrite=picked.rewrites.get())
    assert records(researcher, "pairs", selections="true")

    Version.objects.filter(pk=best.pk).update(state="withdrawn")
    assert records(researcher, "pairs") == records(researcher, "answers") == []
    assert records(researcher, "pairs", selections="true") == []


def test_samples_stay_out_unless_asked_for(researcher, client):
    assert "sample answers" not in client.get("/data/").text
    answer_first_line(make_document(), is_sample=True)
    run_jobs()
    for table in ("pairs", "answers", "versions"):
        assert records(researcher, table) == []
        assert {row["is_sample"] for row in records(researcher, table, samples="true")} == {True}
    assert 'href="?samples=true' in client.get("/data/").text


@pytest.mark.parametrize(
    ("filters", "versions"),
    [
        ({}, {"by-hand", "by-machine", "short"}),
        ({"document": "form"}, {"short"}),
        ({"domain": "housing"}, {"by-hand", "by-machine"}),
        ({"domain": ["Housing", "Tax"], "type": "Form"}, {"short"}),
        ({"part": "test"}, {"short"}),
        ({"licence": "CC0-1.0"}, {"by-hand", "by-machine"}),
        ({"origin": "system"}, {"by-machine"}),
        ({"target_level": 6}, {"by-hand"}),
        ({"level": [6, 7]}, {"short"}),
        ({"min_level": 10}, {"by-hand", "by-machine"}),
        ({"max_level": 10}, {"short"}),
        ({"operation": "deleted"}, {"short"}),
        ({"version": "short"}, {"short"}),
        ({"selections": "true"}, {"picked"}),
    ],
)
def test_filters(researcher, filters, versions):
    lease = make_document(domain="Housing", part="train", level=12)
    form = make_document(
        name="form", licence="MIT", domain="Tax", type="Form", part="test", level=7
    )
    add_version(lease, SIMPLE_LEASE, "by-hand", target_level=6)
    add_version(lease, SIMPLE_LEASE, "by-machine", "system")
    add_version(lease, SIMPLE_LEASE, "picked", "crowd", is_selection=True)
    add_version(lease, SIMPLE_LEASE, "waiting", state="submitted")
    add_version(form, [""], "short")
    assert {pair["version"] for pair in records(researcher, "pairs", **filters)} == versions


@pytest.mark.parametrize("query", ["part=all", "level=x", "min_level=nan", "domain=%00"])
def test_a_bad_filter_is_named(researcher, query):
    response = researcher.get(f"/api/v1/exports/pairs.jsonl?{query}")
    assert response.json()["error"]["message"].startswith(query.split("=")[0])


def test_parallel_text_holds_only_what_can_be_a_reference(researcher):
    document = make_document(part="dev")
    add_version(document, ["Pay, and change nothing.", 1, "", "Report leaks."])
    add_version(document, SIMPLE_LEASE, "machine", "system")
    files = unzip(fetch(researcher, "exports/pairs.zip"))
    assert files["everyday.dev.simp.0"] == "Report leaks.\n"
    assert len(files) == 3


TEXT = st.one_of(
    st.text(st.characters(exclude_categories=["Cs"]), max_size=20),
    st.sampled_from(["=1+1", "@x", '"a", b', "-5", "a\u2028b", "null", "\\n"]),
).map(lambda text: clean(text) or "x")
LINES = st.lists(st.tuples(TEXT, st.lists(TEXT, max_size=3)), min_size=1, max_size=7)


@settings(max_examples=8, suppress_health_check=list(HealthCheck))
@given(st.lists(LINES, min_size=1, max_size=3))
def test_any_text_comes_back_on_its_own_line_in_every_format(researcher, monkeypatch, documents):
    monkeypatch.setattr(rows, "BATCH_ROWS", 4)
    monkeypatch.setattr(parallel_text, "BATCH_LINES", 2)
    wanted = []
    with transaction.atomic():
        for index, lines in enumerate(documents):
            document = make_document([text for text, _ in lines], f"d{index}", part="train")
            for place in range(3):
                texts = [given[place] if place < len(given) else None for _, given in lines]
                add_version(document, texts, f"v{place}")
            wanted += [(text, rewrite) for text, given in lines for rewrite in given]
        as_json = records(researcher, "pairs")
        as_parquet = parquet_records(fetch(researcher, "exports/pairs.parquet"))
        as_csv = csv_records(fetch(researcher, "exports/pairs.csv"))
        files = unzip(fetch(researcher, "exports/pairs.zip"))
        transaction.set_rollback(True)

    assert [(row["original"], row["simplified"]) for row in as_json] == wanted
    assert as_parquet == as_json
    assert [(row["original"], row["simplified"]) for row in as_csv] == [
        tuple(map(safe_cell, pair)) for pair in wanted
    ]
    aligned = zip(*(text.splitlines() for text in files.values()), strict=True)
    assert [(line[1], text) for line in aligned for text in line[2:] if text] == wanted


@pytest.mark.django_db(transaction=True)
def test_a_download_sees_one_moment_and_holds_up_no_writer(monkeypatch):
    monkeypatch.setattr(rows, "BATCH_ROWS", 2)
    add_version(make_document(name="a"), SIMPLE_LEASE)
    later = make_document(name="b")
    researcher = researcher_api()

    def write():
        add_version(later, SIMPLE_LEASE)
        connection.close()

    stream = researcher.get("/api/v1/exports/pairs.jsonl").streaming_content
    first = next(stream)
    writer = threading.Thread(target=write)
    writer.start()
    writer.join(20)

    assert not writer.is_alive()
    assert (first + b"".join(stream)).count(b"\n") == 4
    assert len(records(researcher, "pairs")) == 8


@pytest.mark.django_db(transaction=True)
def test_a_download_that_is_abandoned_leaves_the_connection_fit_to_write(monkeypatch):
    monkeypatch.setattr(rows, "BATCH_ROWS", 2)
    add_version(make_document(), SIMPLE_LEASE)
    stream = export(FILES["pairs.jsonl"], Selection(Document.objects.published()))
    next(stream)
    stream.close()
    assert make_document(name="next").state == "published"
